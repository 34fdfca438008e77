package relay

import (
	"errors"
	"fmt"
	"sync"

	"github.com/evenstep/evenstep/netplay/internal/relaywire"
)

// room holds the members of one match.
type room struct {
	mu      sync.Mutex
	members map[relaywire.Member]*member
	latest  relaywire.Member // the last number given to a guest
}

// add gives a member its number. A host replaces the one before, whose connection may be dead.
func (r *room) add(m *member, host bool, limit int) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if previous := r.members[relaywire.Host]; host && previous != nil {
		go refuse(previous.conn, errors.New("the match is now hosted from somewhere else"))
	} else if len(r.members) >= limit {
		return fmt.Errorf("the room is full: the limit on members is %d", limit)
	}
	m.number = relaywire.Host
	if !host {
		m.number = r.nextGuest()
	}
	m.send(relaywire.Echo, nil) // the admission, which must come before any packet
	r.members[m.number] = m
	return nil
}

func (r *room) nextGuest() relaywire.Member {
	for {
		r.latest++
		if r.latest != relaywire.Host && r.latest != relaywire.Echo && r.members[r.latest] == nil {
			return r.latest
		}
	}
}

func (r *room) remove(m *member) (empty bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.members[m.number] == m {
		delete(r.members, m.number)
	}
	return len(r.members) == 0
}

// find returns nil if no member has that number.
func (r *room) find(number relaywire.Member) *member {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.members[number]
}
