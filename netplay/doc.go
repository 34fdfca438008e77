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
package netplay
