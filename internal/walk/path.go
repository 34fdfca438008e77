package walk

import (
	"cmp"
	"fmt"
	"slices"
)

// pathEnd is how many steps are shown at each end of a path that is cut short, as one far
// down a linked list is. Whole paths would take room that grows as the square of the list.
const pathEnd = 16

// path is the way to a value. The zero path is the root.
type path struct {
	parent *path
	label  string // ".hp" or "[2]"
	order  int    // among its parent's parts
	depth  int    // the steps before this one
	head   *path  // its first pathEnd steps, if it has more
}

func (p *path) child(label string, order int) *path {
	c := &path{parent: p, label: label, order: order, depth: p.depth + 1, head: p.head}
	if c.depth == pathEnd {
		c.head = p
	}
	return c
}

func (p *path) String() string {
	if p.depth < 3*pathEnd {
		return displayPath(p.lastSteps(3 * pathEnd))
	}
	return displayPath(fmt.Sprintf("%s.(%d more)%s", p.head.lastSteps(pathEnd), p.depth+1-2*pathEnd, p.lastSteps(pathEnd)))
}

func (p *path) lastSteps(count int) string {
	if p == nil || count == 0 {
		return ""
	}
	return p.parent.lastSteps(count-1) + p.label
}

// rankPaths numbers the paths of findings in the order of their fields.
func rankPaths(found []finding) map[*path]int {
	ranks := map[*path]int{}
	children := map[*path][]*path{}
	for _, f := range found {
		for p := f.path; p != nil && ranks[p] == 0; p = p.parent {
			ranks[p] = -1
			children[p.parent] = append(children[p.parent], p)
		}
	}
	stack := []*path{nil}
	for rank := 1; len(stack) > 0; rank++ {
		p := stack[len(stack)-1]
		ranks[p] = rank
		next := children[p]
		slices.SortStableFunc(next, func(a, b *path) int { return cmp.Compare(a.order, b.order) })
		slices.Reverse(next)
		stack = append(stack[:len(stack)-1], next...)
	}
	return ranks
}
