// Package relay forwards packets between the players of a match over WebSocket, for browsers
// and for players who cannot reach each other. It is the server behind "evenstep relay", and
// package connect is its client.
//
// A packet goes only to a member of its sender's room. The relay never learns an invitation's
// secret, so it can drop or delay packets, and read them, but cannot forge one.
package relay

import (
	"bytes"
	"cmp"
	"container/list"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/evenstep/evenstep/netplay/internal/relaywire"
)

const (
	// entryTimeout is how long a new connection has to answer its challenge.
	entryTimeout = 10 * time.Second
	// maxEntering bounds the connections that have yet to answer.
	maxEntering = 1024
	// maxMembers leaves most member numbers free, so that one is not soon used again.
	maxMembers = 1024
)

// Limits bound what clients can use. A client that passes one is disconnected, and told which.
// A field that is zero takes its default.
type Limits struct {
	Rooms      int           // default 1,000
	Members    int           // in one room; default 24, which is a full match and a few who are coming back
	PacketSize int           // in bytes; default 1,280, which holds netplay's largest packet
	Rate       int           // packets a second from one member, averaged over two seconds; default 2,000
	Idle       time.Duration // how long a member may send nothing; default 30 s, and a running game sends every 2 s
}

// Server is a relay. It answers WebSocket requests on any path, and is safe for concurrent use.
type Server struct {
	limits Limits
	open   context.Context // ends at Close
	close  context.CancelFunc

	mu       sync.Mutex
	rooms    map[relaywire.Room]*room
	entering list.List // of *websocket.Conn, oldest first
}

// New returns a relay with no rooms.
func New(limits Limits) (*Server, error) {
	if min(limits.Rooms, limits.Members, limits.PacketSize, limits.Rate) < 0 || limits.Idle < 0 {
		return nil, fmt.Errorf("relay: the limits are %+v; none may be negative", limits)
	}
	if limits.Members > maxMembers {
		return nil, fmt.Errorf("relay: Members is %d; it must be at most %d", limits.Members, maxMembers)
	}
	limits.Rooms = cmp.Or(limits.Rooms, 1000)
	limits.Members = cmp.Or(limits.Members, 24)
	limits.PacketSize = cmp.Or(limits.PacketSize, 1280)
	limits.Rate = cmp.Or(limits.Rate, 2000)
	limits.Idle = cmp.Or(limits.Idle, 30*time.Second)
	s := &Server{limits: limits, rooms: map[relaywire.Room]*room{}}
	s.open, s.close = context.WithCancel(context.Background())
	return s, nil
}

// ServeHTTP serves one member until it leaves.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A game's page may have any origin. No cookie grants anything here, so there is no request to forge.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return // Accept has answered
	}
	defer disconnect(conn)
	detach := context.AfterFunc(s.open, func() { disconnect(conn) })
	defer detach()
	if reason := s.serve(conn); reason != nil {
		refuse(conn, reason)
	}
}

// Close disconnects every client, which closing an [http.Server] does not do for WebSockets.
// Games try to connect again, so a match outlasts a restart of its relay.
func (s *Server) Close() { s.close() }

// serve returns the reason to refuse the client, or nil if the connection just ended.
func (s *Server) serve(conn *websocket.Conn) error {
	challenge := make([]byte, relaywire.ChallengeSize)
	_, _ = rand.Read(challenge) // never fails
	entry, ok := s.readEntry(conn, challenge)
	if !ok {
		return nil
	}
	name, host, err := relaywire.CheckEntry(entry, challenge)
	if err != nil {
		return err
	}
	m := &member{conn: conn, queue: make(chan []byte, queueLength)}
	r, err := s.enter(name, m, host)
	if err != nil {
		return err
	}
	defer s.leave(name, r, m)
	return m.forward(r, s.limits)
}

// readEntry sends the challenge and waits for the answer. When too many are waiting, the oldest
// is dropped, so connections that say nothing cannot keep a player out.
func (s *Server) readEntry(conn *websocket.Conn, challenge []byte) (entry []byte, ok bool) {
	s.mu.Lock()
	if s.entering.Len() >= maxEntering {
		go disconnect(s.entering.Remove(s.entering.Front()).(*websocket.Conn))
	}
	place := s.entering.PushBack(conn)
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.entering.Remove(place)
	}()

	ctx, cancel := context.WithTimeout(context.Background(), entryTimeout)
	defer cancel()
	if err := conn.Write(ctx, websocket.MessageBinary, challenge); err != nil {
		return nil, false
	}
	entry, err := readMessage(ctx, conn, new(bytes.Buffer), relaywire.EntrySize)
	return entry, err == nil
}

func (s *Server) enter(name relaywire.Room, m *member, host bool) (*room, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[name]
	if r == nil {
		if len(s.rooms) >= s.limits.Rooms {
			return nil, fmt.Errorf("the relay is full: its limit on rooms is %d", s.limits.Rooms)
		}
		r = &room{members: map[relaywire.Member]*member{}}
		s.rooms[name] = r
	}
	return r, r.add(m, host, s.limits.Members)
}

func (s *Server) leave(name relaywire.Room, r *room, m *member) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if empty := r.remove(m); empty && s.rooms[name] == r {
		delete(s.rooms, name)
	}
}

// refuse closes a connection with a reason. It waits some seconds at most for the client to hear it.
func refuse(conn *websocket.Conn, reason error) {
	_ = conn.Close(relaywire.StatusRefused, reason.Error()) // fails only if the client has gone
}

func disconnect(conn *websocket.Conn) {
	_ = conn.CloseNow() // fails only if it is closed already
}
