package connect

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/evenstep/evenstep/netplay"
)

const (
	minPlayers = 2
	maxSeats   = netplay.MaxPlayers + netplay.MaxSpectators
	hostSeat   = 0
)

// Config says how to host a match. The zero value hosts two players over UDP, on this machine only.
type Config struct {
	// Players counts the host. It is from 2 to 4, and 0 means 2.
	Players int

	// Relay is the address of a relay, such as "wss://relay.example.com". With one, the host listens on nothing.
	Relay string

	// Listen is the UDP address to listen on. The default is a free port on 127.0.0.1, which no other
	// machine can reach. ":7777" is that port on every interface, and ":0" a free one.
	Listen string

	// Public is the UDP address for the invitation, such as that of a router which forwards a port. Without a port, it takes
	// Listen's. The default is Listen; if that is every interface, it is the machine's address on its local network.
	Public string

	// Invitation is that of an earlier [Host], to take over its match after it was killed. Its guests come back by
	// themselves. It stands in for Relay and Public. Listen defaults to its address, and Players must be as before.
	Invitation string
}

// Host opens a match, in which this peer is player 0. It does not wait for a relay or for guests.
// A browser needs a relay.
func Host(config Config) (*Conn, error) {
	players := cmp.Or(config.Players, minPlayers)
	if players < minPlayers || players > netplay.MaxPlayers {
		return nil, fmt.Errorf("connect: Players is %d; it must be from %d to %d", players, minPlayers, netplay.MaxPlayers)
	}
	invite, carry, err := open(config)
	if err != nil {
		return nil, err
	}
	c := newConn(invite)
	c.start(newHost(c, invite.secret, players), carry)
	return c, nil
}

// open makes a host's invitation, and what will carry its packets.
func open(config Config) (invite invitation, carry carrier, err error) {
	if config.Relay != "" && (config.Listen != "" || config.Public != "") {
		return invitation{}, nil, errors.New("connect: Listen and Public are for UDP, and cannot be set with Relay")
	}
	invite.secret = newSecret()
	if config.Invitation != "" {
		invite, err = parseInvitation(config.Invitation)
		if err != nil {
			return invitation{}, nil, err
		}
		if invite.isUDP() {
			config.Public = invite.place.Host
			config.Listen = cmp.Or(config.Listen, invite.place.Host)
		}
	} else if config.Relay != "" {
		var ok bool
		invite.place, ok = parsePlace(config.Relay)
		if !ok || invite.isUDP() {
			return invitation{}, nil, fmt.Errorf("connect: Relay is %q; it must be like ws://127.0.0.1:7780 or wss://relay.example.com", config.Relay)
		}
	}
	if invite.place != nil && !invite.isUDP() {
		return invite, throughRelay(invite, true), nil
	}
	invite.place, carry, err = listenUDP(cmp.Or(config.Listen, "127.0.0.1:0"), config.Public)
	return invite, carry, err
}

// Join asks for a player's seat. It takes an invitation, or a page's address that has one after its "#".
// It does not wait for the answer.
//
// A player whose game was killed joins again in the same way, and has the same seat within about two seconds.
// If several are away at once, they are told apart by the machine's name, or in a browser by its user agent.
func Join(invitation string) (*Conn, error) { return join(invitation, false) }

// Watch is [Join] for a spectator.
func Watch(invitation string) (*Conn, error) { return join(invitation, true) }

func join(text string, watch bool) (*Conn, error) {
	invite, err := parseInvitation(text)
	if err != nil {
		return nil, err
	}
	carry := throughRelay(invite, false)
	if invite.isUDP() {
		carry = dialUDP(invite.place.Host)
	}
	c := newConn(invite)
	c.start(newGuest(c, invite.secret, watch, deviceName()), carry)
	return c, nil
}
