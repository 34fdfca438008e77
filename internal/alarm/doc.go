// Package alarm makes a Go timer fire on time.
//
// An idle Go program on Linux waits in epoll, whose timeout is in whole
// milliseconds, so its timers fire up to a millisecond late. An Alarm is a
// timerfd in that same epoll set. Set for the moment of a Go timer, it ends the
// wait then, and the runtime finds the timer due. Nothing ever blocks on the
// Alarm itself: if it fails, the timer is merely as late as it would have been.
package alarm
