package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

type xmlParser struct{ decoder *xml.Decoder }

// parseXML returns the root of a TMX, TSX or TX file.
func parseXML(f *file, text []byte) (*element, error) {
	// The decoder reads a whole tag before its attributes can be counted.
	for tag := range bytes.SplitSeq(text, []byte("<")) {
		if count := bytes.Count(tag, []byte("=")); count > maxValues {
			return nil, fmt.Errorf("%s: %w", f.path, f.loader.budget.values.spend(int64(count)))
		}
	}
	p := xmlParser{xml.NewDecoder(bytes.NewReader(text))}
	// The text is UTF-8 by now, whatever the file declares.
	p.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	document := element{file: f}
	err := p.content(&document, 0)
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%d: bad XML: %.200s", f.path, syntax.Line, syntax.Msg)
	}
	if err != nil {
		line, _ := p.decoder.InputPos()
		return nil, fmt.Errorf("%s:%d: %w", f.path, line, err)
	}
	return document.children[0], nil
}

// content reads what is in an element, up to its end tag. At the depth 0, e stands for the whole file.
func (p *xmlParser) content(e *element, depth int) error {
	var text strings.Builder
	for {
		token, err := p.decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && len(e.children) > 0: // inside an element, the end is a syntax error
			return nil
		case errors.Is(err, io.EOF):
			return errors.New("bad XML: it has no element")
		case err != nil:
			return err
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.EndElement:
			e.text = text.String()
			return nil
		case xml.StartElement:
			switch {
			case depth == 0 && len(e.children) > 0:
				err = errors.New("bad XML: it goes on after the end of its root element")
			case token.Name.Local == "tile" && (e.name == "data" || e.name == "chunk"):
				// Cells are kept as CSV, since a layer can have millions.
				text.WriteString(gidOf(token) + ",")
				err = p.endCell()
			default:
				err = p.addChild(e, token, depth+1)
			}
			if err != nil {
				return err
			}
		}
	}
}

// addChild reads from a start tag to its end tag.
func (p *xmlParser) addChild(parent *element, start xml.StartElement, depth int) error {
	if err := cmp.Or(checkDepth(depth), parent.file.loader.budget.values.spend(int64(1+len(start.Attr)))); err != nil {
		return err
	}
	e := parent.add(start.Name.Local)
	e.line, _ = p.decoder.InputPos()
	for _, a := range start.Attr {
		e.attrs = append(e.attrs, attr{a.Name.Local, a.Value})
	}
	return p.content(e, depth)
}

// endCell reads to the end tag of a cell.
func (p *xmlParser) endCell() error {
	for {
		token, err := p.decoder.Token()
		if err != nil {
			return err
		}
		switch token.(type) {
		case xml.EndElement:
			return nil
		case xml.StartElement:
			return errors.New("a tile in a layer's data has an element in it")
		}
	}
}

func gidOf(tile xml.StartElement) string {
	i := slices.IndexFunc(tile.Attr, func(a xml.Attr) bool { return a.Name.Local == "gid" })
	if i < 0 {
		return "0"
	}
	return tile.Attr[i].Value
}
