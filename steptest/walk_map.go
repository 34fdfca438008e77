package steptest

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"strconv"
)

func (w *walker) walkMap(n *node, v reflect.Value) {
	if w.set(n, length, float64(v.Len())); v.Len() == 0 || !w.firstVisit(n, v) {
		return
	}
	if w.trackedOnly && !slices.ContainsFunc(n.wanted, func(entry *node) bool { return !entry.key.IsValid() }) {
		for _, entry := range n.wanted {
			if value := v.MapIndex(entry.key); value.IsValid() {
				w.walk(entry, value)
			}
		}
		return
	}
	type entry struct {
		label      string
		key, value reflect.Value
	}
	entries, keys := make([]entry, 0, v.Len()), 0.0
	for key, value := range v.Seq2() {
		e := entry{w.labelOf(key), key, value}
		entries, keys = append(entries, e), keys+float64(crc32.ChecksumIEEE([]byte(e.label)))
	}
	w.set(w.named(n, "keys", nil), digest, keys)
	// In order, so that what two entries share is always met by the same path.
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.label, b.label) })
	var pool []entry
	for _, e := range entries {
		if e.label == pooled {
			pool = append(pool, e)
			continue
		}
		child := w.entry(n, e.label, v.Type().Elem())
		if !keyedByAddress(e.key) {
			child.key = e.key
		}
		w.walk(child, e.value)
	}
	// What has no name but its address is summed, and every key is claimed before
	// any is followed, so that the map's order cannot matter.
	for _, e := range pool {
		if e.key.Kind() == reflect.Pointer {
			w.seen[address{e.key.Pointer(), e.key.Type()}] = n
		}
	}
	for _, e := range pool {
		if e.key.Kind() == reflect.Pointer && !e.key.IsNil() {
			w.walk(w.entry(n, "[key]", e.key.Type().Elem()), e.key.Elem())
		}
		w.walk(w.entry(n, pooled, v.Type().Elem()), e.value)
	}
}

// pooled labels the entries of a map that cannot be told apart between runs.
const pooled = "[*]"

func (w *walker) labelOf(key reflect.Value) string {
	switch {
	case key.Kind() == reflect.String:
		return "[" + strconv.Quote(key.String()) + "]"
	case key.CanInt():
		return "[" + strconv.FormatInt(key.Int(), 10) + "]"
	case !keyedByAddress(key):
		return fmt.Sprintf("[%v]", key)
	case key.Kind() == reflect.Pointer && w.seen[address{key.Pointer(), key.Type()}] != nil:
		return "[" + w.seen[address{key.Pointer(), key.Type()}].path() + "]"
	}
	return pooled
}

func (w *walker) entry(n *node, label string, typ reflect.Type) *node {
	if child := n.keyed[label]; child != nil {
		return child
	}
	return w.keep(n, label, w.add(n, label, n.group.part("[]", typ)))
}

// keyedByAddress reports whether a map's key could differ between two equal runs.
func keyedByAddress(key reflect.Value) bool {
	switch key.Kind() {
	case reflect.Pointer, reflect.Chan, reflect.UnsafePointer:
		return true
	case reflect.Interface:
		return keyedByAddress(key.Elem())
	case reflect.Struct:
		for i := range key.NumField() {
			if keyedByAddress(key.Field(i)) {
				return true
			}
		}
	case reflect.Array:
		return key.Len() > 0 && keyedByAddress(key.Index(0))
	}
	return false
}
