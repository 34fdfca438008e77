package ui

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/evenstep/evenstep/app/internal/enlarge"
	"github.com/evenstep/evenstep/motion"
)

// item is a widget's place in an enlarged menu, or that of a panel's backing.
type item struct {
	widget  Widget     // nil for a backing
	backing color.RGBA // of a panel
	area    motion.Rect
	target  motion.Rect // what a finger works, which may be larger; empty unless it is a control
}

// draw lends the widget the item's area, since a Custom draws in its Area.
func (it *item) draw(p Painter, u *UI) {
	if it.widget == nil {
		p.Rect(it.area, it.backing)
		return
	}
	b := it.widget.box()
	own := b.area
	defer func() { b.area = own }()
	b.area = it.area
	it.widget.draw(p, u)
}

// These find a kind of widget, also inside a type of the game's that embeds it.
type (
	panelLike  interface{ asPanel() Panel }
	labelLike  interface{ asLabel() Label }
	customLike interface{ isCustom() }
	sliderLike interface{ isSlider() }
	keysOnly   interface{ needsKeys() } // it is of no use with no keyboard or gamepad
)

func (p *Panel) asPanel() Panel { return *p }
func (l *List) asPanel() Panel  { return Panel{Children: l.Children, Gap: l.Gap} } // the whole menu scrolls instead
func (l *Label) asLabel() Label { return *l }
func (*Custom) isCustom()       {}
func (*Slider) isSlider()       {}
func (*Rebind) needsKeys()      {}
func (*ResetKeys) needsKeys()   {}

func panelOf(w Widget) (p Panel, ok bool) {
	if c, ok := w.(panelLike); ok {
		return c.asPanel(), true
	}
	return Panel{}, false
}

// shows reports whether a widget has a place in the menu.
func (e *enlarged) shows(w Widget) bool {
	_, forKeys := w.(keysOnly)
	return shown(w) && (e.showsKeys || !forKeys)
}

func (e *enlarged) leastTarget() float64 { return math.Ceil(enlarge.LeastTarget / e.grid.Zoom) }

// readable returns a copy of a label, with text that is large enough and that fits a width.
func (e *enlarged) readable(l Label, width float64) (_ *Label, size motion.Vec) {
	if textSize := l.textSize(e.ui); textSize > 0 {
		l.TextSize = max(textSize, math.Ceil(enlarge.LeastText/e.grid.Zoom))
	}
	if l.preferredSize(e.ui).X > width {
		l.Wrap = max(width, 1)
	}
	size = l.preferredSize(e.ui)
	return &l, motion.V(math.Ceil(size.X), math.Ceil(size.Y))
}

// width returns the width that a widget would like.
func (e *enlarged) width(w Widget) float64 {
	var width float64
	if p, ok := panelOf(w); ok {
		for _, child := range p.Children {
			switch {
			case !e.shows(child):
			case p.Flow == Row && width > 0:
				width += math.Ceil(p.Gap) + e.width(child)
			default:
				width = max(width, e.width(child))
			}
		}
		width += 2 * p.Padding
	} else if l, ok := w.(labelLike); ok {
		_, size := e.readable(l.asLabel(), math.Inf(1))
		width = size.X
	} else if isControl(w) {
		width = e.leastTarget()
	}
	return math.Ceil(max(width, w.box().size.X))
}

// leastWidth returns the width that a widget needs, with its rows and labels wrapped.
func (e *enlarged) leastWidth(w Widget) (width float64) {
	if !e.shows(w) {
		return 0
	}
	if p, ok := panelOf(w); ok {
		for _, child := range p.Children {
			width = max(width, e.leastWidth(child))
		}
		return width + 2*p.Padding
	}
	_, isLabel := w.(labelLike)
	_, isCustom := w.(customLike)
	switch {
	case isLabel:
		return 0
	case isControl(w) && !isCustom:
		return w.preferredSize(e.ui).X
	}
	return w.box().Size.X
}

// place adds the items of a widget, and returns its height.
func (e *enlarged) place(w Widget, corner motion.Vec, width float64) (height float64) {
	if p, ok := panelOf(w); ok {
		return e.placePanel(&p, corner, width)
	}
	b, it := w.box(), item{widget: w}
	height = math.Ceil(b.size.Y)
	if l, ok := w.(labelLike); ok {
		label, size := e.readable(l.asLabel(), width)
		it.widget = label
		height = max(height, size.Y)
	}
	if isControl(w) {
		height = max(height, e.leastTarget())
		it.target = motion.Rect{Min: corner, Max: corner.Add(motion.V(width, height))}
	}
	size := motion.V(width, height)
	if _, ok := w.(customLike); ok { // the game's drawing may count on its shape
		own := motion.V(min(b.area.Size().X, width), b.size.Y)
		corner = corner.Add(motion.V(math.Floor((width-own.X)/2), math.Floor((height-own.Y)/2)))
		size = own
	}
	it.area = motion.Rect{Min: corner, Max: corner.Add(size)}
	e.items = append(e.items, it)
	return height
}

func (e *enlarged) placePanel(p *Panel, corner motion.Vec, width float64) (height float64) {
	children := slices.DeleteFunc(slices.Clone(p.Children), func(w Widget) bool { return !e.shows(w) })
	if p.Flow == Anchored {
		slices.SortStableFunc(children, func(a, b Widget) int {
			from, to := a.box().area, b.box().area
			return cmp.Or(cmp.Compare(from.Center().Y, to.Center().Y), cmp.Compare(from.Min.X, to.Min.X))
		})
	}
	backing := len(e.items)
	e.items = append(e.items, item{backing: p.Color})

	inner := width - 2*p.Padding
	height = p.Padding
	for len(children) > 0 {
		count, used := e.nextLine(p, children, inner)
		left := p.Padding
		if p.Flow == Anchored {
			left += math.Floor((inner - used) / 2)
		}
		height += e.placeLine(p, children[:count], corner.Add(motion.V(left, height)), inner)
		children = children[count:]
		if len(children) > 0 {
			height += p.Gap
		}
	}
	height += p.Padding
	e.items[backing].area = motion.Rect{Min: corner, Max: corner.Add(motion.V(width, height))}
	return height
}

// nextLine returns how many of a panel's children go side by side in a width, and how much of it they use.
func (e *enlarged) nextLine(p *Panel, children []Widget, width float64) (count int, used float64) {
	used = min(e.width(children[0]), width)
	for i, child := range children[1:] {
		wider := used + p.Gap + e.width(child)
		below := p.Flow == Anchored && child.box().area.Center().Y >= children[0].box().area.Max.Y
		if p.Flow == Column || below || wider > width {
			return i + 1, used
		}
		used = wider
	}
	return len(children), used
}

// placeLine puts widgets side by side with their middles level, and returns the greatest height.
func (e *enlarged) placeLine(p *Panel, line []Widget, corner motion.Vec, room float64) (tallest float64) {
	first := len(e.items)
	for _, w := range line {
		width := room
		if p.Flow != Column {
			width = min(e.width(w), room)
		}
		own := len(e.items)
		height := e.place(w, corner, width)
		e.move(own, motion.V(0, -math.Floor(height/2)))
		tallest = max(tallest, height)
		corner.X += width + p.Gap
	}
	e.move(first, motion.V(0, math.Floor(tallest/2)))
	return tallest
}

// move shifts the items from an index on.
func (e *enlarged) move(first int, by motion.Vec) {
	for i := range e.items[first:] {
		it := &e.items[first+i]
		it.area = moved(it.area, by)
		it.target = moved(it.target, by)
	}
}
