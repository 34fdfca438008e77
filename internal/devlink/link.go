package devlink

import (
	"encoding/json"
	"io"
	"sync"
)

// The environment variables that dev gives a game.
const (
	PipesVar   = "EVENSTEP_DEV_PIPES"   // the game's ends of the pipes, as "READ,WRITE" in file descriptors or handles
	ScratchVar = "EVENSTEP_DEV_SCRATCH" // a folder for this process alone
	ReadsVar   = "EVENSTEP_DEV_READS"   // a file that lists the files to watch, one a line
)

// Link is one end of the two pipes. It is safe for concurrent use.
type Link struct {
	mu  sync.Mutex
	out *json.Encoder
	in  *json.Decoder
}

// New returns a link over two pipes.
func New(in io.Reader, out io.Writer) *Link {
	return &Link{in: json.NewDecoder(in), out: json.NewEncoder(out)}
}

// Send writes a message. If the other end has gone, [Link.Receive] says so.
func (l *Link) Send(m Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.out.Encode(m)
}

// Receive waits for a message. It returns false once the other end has gone. Only one goroutine may call it.
func (l *Link) Receive() (m Message, ok bool) {
	err := l.in.Decode(&m)
	return m, err == nil
}
