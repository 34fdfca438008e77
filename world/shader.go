package world

import (
	"fmt"
	"image/color"
	"iter"
	"slices"
	"strings"

	"github.com/evenstep/evenstep/internal/stored"
	"github.com/evenstep/evenstep/internal/walk"
)

// Shader is a Kage program and the values of its uniforms, for [Look.Shader]. It never changes,
// so any number of entities can share one, and a snapshot copies one pointer. The zero Shader
// is none.
//
// Image 0 is the sprite's own frame, as trimmed and before any flip; a box or a ramp is one white
// pixel. Look.Color is the third argument of Fragment, and a flash goes over the result. The sprite
// is drawn with no shader while the asset loads, or if it does not compile or a uniform does not fit.
type Shader struct {
	// ShaderState is exported only for encoding/json and encoding/gob.
	ShaderState shaderState `evenstep:"inline"`
}

type shaderState struct {
	shader *shader `walk:"optional"`
}

type shader struct {
	_ walk.IsConstant

	digest uint64 // of all the rest, which hashes and snapshots pass over

	path     string    `evenstep:"-"`
	uniforms []uniform `evenstep:"-"` // in order of name
}

type uniform struct {
	name   string
	values []float64
}

// NewShader returns the shader in an asset, whose path ends in ".kage". Its uniforms are 0 until
// they are set, except that a float named Time is [World.Elapsed], in seconds.
func NewShader(path string) Shader { return newShader(path, nil) }

func newShader(path string, uniforms []uniform) Shader {
	if path == "" {
		return Shader{}
	}
	var digest hasher
	digest.text(path)
	for _, u := range uniforms {
		digest.text(u.name)
		digest.word(uint64(len(u.values)))
		digest.floats(u.values...)
	}
	return Shader{shaderState{&shader{digest: uint64(digest), path: path, uniforms: uniforms}}}
}

// With returns a copy of the shader in which a uniform has a value: one number for a float, an
// int or a bool, two for a vec2, and so on. It allocates only if that is a change. The zero
// Shader stays zero.
func (s Shader) With(name string, values ...float64) Shader {
	old := s.ShaderState.shader
	if old == nil {
		return s
	}
	place, found := slices.BinarySearchFunc(old.uniforms, name, func(u uniform, name string) int { return strings.Compare(u.name, name) })
	after := old.uniforms[place:]
	if found {
		if slices.Equal(after[0].values, values) {
			return s
		}
		after = after[1:]
	}
	return newShader(old.path, slices.Concat(old.uniforms[:place], []uniform{{name, slices.Clone(values)}}, after))
}

// WithColor is [Shader.With] for a vec4 whose channels go from 0 to 1.
func (s Shader) WithColor(name string, c color.RGBA) Shader {
	return s.With(name, float64(c.R)/255, float64(c.G)/255, float64(c.B)/255, float64(c.A)/255)
}

// Path returns the asset's name, or "" for the zero Shader.
func (s Shader) Path() string {
	if s.ShaderState.shader == nil {
		return ""
	}
	return s.ShaderState.shader.path
}

// Uniforms yields those that have been set, in order of name. Do not change the values.
func (s Shader) Uniforms() iter.Seq2[string, []float64] {
	return func(yield func(string, []float64) bool) {
		if s.ShaderState.shader == nil {
			return
		}
		for _, u := range s.ShaderState.shader.uniforms {
			if !yield(u.name, u.values) {
				return
			}
		}
	}
}

type storedShader struct {
	stored.Header
	Path     stored.Text     `json:",omitzero"`
	Uniforms []storedUniform `json:",omitempty"` // in order of name
}

type storedUniform struct {
	Name   stored.Text
	Values []stored.Float
}

func convertFloats[To, From ~float64](from []From) []To {
	to := make([]To, len(from))
	for i, x := range from {
		to[i] = To(x)
	}
	return to
}

func (s shaderState) MarshalJSON() ([]byte, error) {
	whole := Shader{s}
	form := storedShader{Path: stored.Text(whole.Path())}
	for name, values := range whole.Uniforms() {
		form.Uniforms = append(form.Uniforms, storedUniform{stored.Text(name), convertFloats[stored.Float](values)})
	}
	return stored.Marshal("world.Shader", &form)
}

func (s *shaderState) UnmarshalJSON(data []byte) error {
	return stored.Unmarshal("world.Shader", data, func(form *storedShader) error {
		var uniforms []uniform
		for i, u := range form.Uniforms {
			if i > 0 && u.Name <= form.Uniforms[i-1].Name {
				return fmt.Errorf("the uniform %.40q is repeated or out of order", u.Name)
			}
			uniforms = append(uniforms, uniform{string(u.Name), convertFloats[float64](u.Values)})
		}
		*s = newShader(string(form.Path), uniforms).ShaderState
		return nil
	})
}

func (s shaderState) GobEncode() ([]byte, error)   { return s.MarshalJSON() }
func (s *shaderState) GobDecode(data []byte) error { return s.UnmarshalJSON(data) }
