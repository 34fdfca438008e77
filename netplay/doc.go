// Package netplay plays a game over a network with rollback, for two to four players and
// any spectators. It imports no graphics and reads no clock, and the game needs no code to
// save, load or hash its state.
//
//   - To play: [New], then [Match.Advance] once a frame and [Match.Close] at the end.
//   - To act on a tick only once: [Config.OnConfirm] and [Match.Replaying].
//   - To show what the network does: [Match.Events] and [Match.Stats].
//   - To test with delay and loss: [Network], or [Config.Conditions] for a real transport.
//
// Player 0 is the host, and the others are its guests. A guest exchanges packets with the
// host alone. The host decides which input each tick has, so all agree even when a player drops.
//
// # Staying in step
//
// Guests run up to 10% faster or slower to follow the host's clock, and skip no tick. A peer that is
// over 200 ms behind plays up to 32 extra ticks a frame. Each packet repeats all the input that has
// not been acknowledged, so a lost one costs only the time until the next. A damaged, repeated or
// foreign packet is ignored; keeping out a forged one is the transport's job.
//
// A peer that restarts makes a match with the same [Config], gets all the input so far, and plays
// it from the first tick. Every peer keeps each change of input for this, in 8 bytes more than the
// input takes. A host that restarts gets the match from its guests.
//
// The host compares hashes of confirmed states three times a second, so a difference that is gone
// by the next comparison is not seen. A spectator's desync ends only its own match.
//
// # Input
//
// If the game's rules need to know who is there, give the input a bool that is always true: it is
// false for a player who is gone. To read players through package input, use its PlayerInput as the
// input, and Input.Mix to make a State of them.
package netplay
