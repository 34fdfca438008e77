//go:build !js

// Command relayload measures a relay under load on loopback: its delay, its memory and its CPU time.
// The relay is a process of its own, and this one is all of its players, two to a room. A delay
// runs from when a packet was due to be sent, so it includes each process's wait for a core.
//
//	go run ./netplay/internal/relayload -rooms 500 -for 5s
package main

import (
	"bufio"
	"context"
	"crypto/ed25519"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/evenstep/evenstep/netplay/internal/relaywire"
	"github.com/evenstep/evenstep/netplay/relay"
)

const (
	packetsPerSecond = 60
	packetSize       = 32 // about that of a tick's input, once it is sealed
)

func main() {
	rooms := flag.Int("rooms", 500, "rooms of two players")
	length := flag.Duration("for", 5*time.Second, "how long they send")
	isRelay := flag.Bool("relay", false, "be the relay, until standard input ends")
	flag.Parse()
	run := measure
	if *isRelay {
		run = serve
	}
	if err := run(*rooms, *length); err != nil {
		log.Fatal(err)
	}
}

// serve prints the relay's address, and at the end its memory.
func serve(rooms int, _ time.Duration) error {
	server, err := relay.New(relay.Limits{Rooms: rooms})
	if err != nil {
		return err
	}
	fmt.Println(httptest.NewServer(server).URL)
	_, err = io.Copy(io.Discard, os.Stdin)
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	fmt.Printf("relay's memory: %.0f MB from the system\n", float64(memory.Sys)/1e6)
	return err
}

func measure(rooms int, length time.Duration) error {
	server := exec.Command(os.Args[0], "-relay", "-rooms", fmt.Sprint(rooms))
	server.Stderr = os.Stderr
	stdin, inErr := server.StdinPipe()
	stdout, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return err
	}
	output := bufio.NewReader(stdout)
	url, err := output.ReadString('\n')
	if err != nil {
		return err
	}
	players, err := enterRooms(strings.TrimSpace(url), rooms)
	if err != nil {
		return err
	}
	play(players, length)
	if err := stdin.Close(); err != nil {
		return err
	}
	_, err = io.Copy(os.Stdout, output)
	if err := errors.Join(err, server.Wait()); err != nil {
		return err
	}
	cpu := server.ProcessState.UserTime() + server.ProcessState.SystemTime()
	fmt.Printf("relay's CPU time: %.2f s, with that of letting the players in\n", cpu.Seconds())
	return nil
}

type player struct {
	conn    *websocket.Conn
	partner relaywire.Member
	delays  []time.Duration
}

func enterRooms(url string, rooms int) ([]*player, error) {
	var players []*player
	for range rooms {
		_, key, err := ed25519.GenerateKey(nil)
		if err != nil {
			return nil, err
		}
		for _, partner := range []relaywire.Member{1, relaywire.Host} {
			conn, err := enter(url, key, partner != relaywire.Host)
			if err != nil {
				return nil, err
			}
			players = append(players, &player{conn: conn, partner: partner})
		}
	}
	return players, nil
}

func enter(url string, key ed25519.PrivateKey, host bool) (*websocket.Conn, error) {
	ctx := context.Background()
	conn, _, err := websocket.Dial(ctx, url, nil)
	if err != nil {
		return nil, err
	}
	_, challenge, err := conn.Read(ctx)
	if err != nil {
		return nil, err
	}
	if err := conn.Write(ctx, websocket.MessageBinary, relaywire.Entry(key, host, challenge)); err != nil {
		return nil, err
	}
	_, _, err = conn.Read(ctx)
	return conn, err
}

// play has the players send in turn, evenly through each frame. A delay runs from when its packet was due,
// so it includes any time that this process waited for a core.
func play(players []*player, length time.Duration) {
	ctx, start := context.Background(), time.Now()
	frames := int(length.Seconds() * packetsPerSecond)
	var readers sync.WaitGroup
	for _, p := range players {
		readers.Go(func() { p.read(start, frames) })
	}
	packet := make([]byte, packetSize)
	for i := range frames * len(players) {
		due := time.Duration(i) * time.Second / time.Duration(packetsPerSecond*len(players))
		time.Sleep(due - time.Since(start))
		binary.BigEndian.PutUint64(packet, uint64(due))
		p := players[i%len(players)]
		_ = p.conn.Write(ctx, websocket.MessageBinary, relaywire.Frame(p.partner, packet)) // a failure shows as a loss
	}
	sending := time.Since(start)
	giveUp := time.AfterFunc(3*time.Second, func() {
		for _, p := range players {
			_ = p.conn.CloseNow() // ends its read
		}
	})
	readers.Wait()
	giveUp.Stop()

	var delays []time.Duration
	for _, p := range players {
		delays = append(delays, p.delays...)
	}
	fmt.Printf("%d players sent %d packets in %.2f s, and %d arrived\n", len(players), frames*len(players), sending.Seconds(), len(delays))
	if n := len(delays); n > 0 {
		slices.Sort(delays)
		fmt.Printf("delay: median %v, 99th percentile %v, most %v\n", delays[n/2], delays[n*99/100], delays[n-1])
	}
}

func (p *player) read(start time.Time, packets int) {
	for range packets {
		_, frame, err := p.conn.Read(context.Background())
		if err != nil {
			return
		}
		due := time.Duration(binary.BigEndian.Uint64(frame[relaywire.HeaderSize:]))
		p.delays = append(p.delays, time.Since(start)-due)
	}
}
