package main

import (
	"bytes"
	"image"
	"image/png"
	"log"
	"math"

	"golang.org/x/image/vector"

	"github.com/evenstep/evenstep/motion"
)

// sheet is an image being drawn, a frame at a time, about each frame's centre.
type sheet struct {
	*image.RGBA
	origin motion.Vec
}

func draw(size, frames int, frame func(s sheet, index int)) []byte {
	s := sheet{RGBA: image.NewRGBA(image.Rect(0, 0, size*frames, size))}
	for i := range frames {
		s.origin = motion.V(float64(i)+0.5, 0.5).Scale(float64(size))
		frame(s, i)
	}
	return encodePNG(s.RGBA)
}

func encodePNG(img image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		log.Fatal(err)
	}
	return file.Bytes()
}

// polygon takes an X and a Y for each corner.
func (s sheet) polygon(ink rgb, xy ...float64) {
	pen := vector.NewRasterizer(s.Rect.Dx(), s.Rect.Dy())
	pen.MoveTo(float32(s.origin.X+xy[0]), float32(s.origin.Y+xy[1]))
	for i := 2; i < len(xy); i += 2 {
		pen.LineTo(float32(s.origin.X+xy[i]), float32(s.origin.Y+xy[i+1]))
	}
	pen.ClosePath()
	pen.Draw(s.RGBA, s.Rect, image.NewUniform(ink.nrgba()), image.Point{})
}

// stroke draws a line with round ends. With one point for both, it is a disc.
func (s sheet) stroke(ink rgb, from, to motion.Vec, radius float64) {
	var xy []float64
	for i, end := range []motion.Vec{to, from} {
		for step := range 13 {
			p := end.Add(motion.Heading(to.Sub(from).Angle() + math.Pi*(float64(i)+float64(step)/12-0.5)).Scale(radius))
			xy = append(xy, p.X, p.Y)
		}
	}
	s.polygon(ink, xy...)
}

// robot faces right. Frame 0 stands, frames 1 to 8 run, and frame 9 is tucked.
func robot() []byte {
	return draw(48, 10, func(s sheet, frame int) {
		phase, stride, tuck := float64(frame)*math.Pi/4, 1.0, 0.0
		switch frame {
		case 0:
			stride = 0.12
			phase = math.Pi / 2
		case 9:
			stride, tuck = 0, 1
		}
		bob := motion.V(0, -1.5*stride*math.Abs(math.Sin(phase)))
		limb := func(ink rgb, root motion.Vec, length, swing, bend float64) {
			joint := root.Add(motion.Heading(math.Pi/2 - swing).Scale(length))
			s.stroke(ink, root, joint, 2.4)
			s.stroke(ink, joint, joint.Add(motion.Heading(math.Pi/2-swing+bend).Scale(length)), 2.2)
		}
		side := func(ink rgb, phase float64) {
			limb(ink, bob.Add(motion.V(0, 6)), 6, 0.9*stride*math.Sin(phase)+1.6*tuck, stride*(0.7+0.7*math.Cos(phase))+2.2*tuck)
			limb(ink, bob.Add(motion.V(0, -3)), 4.5, -stride*math.Sin(phase)+0.7*tuck, -1.2)
		}
		side(0x8792ad, phase+math.Pi)
		s.stroke(0xff8a4c, bob.Add(motion.V(0, -2)), bob.Add(motion.V(0, 3)), 6)
		s.stroke(0x8792ad, bob.Add(motion.V(-2, -15)), bob.Add(motion.V(-5, -20.5)), 0.9)
		s.stroke(0xeaeef6, bob.Add(motion.V(-1, -12)), bob.Add(motion.V(3, -12)), 6.5)
		s.stroke(0x1c2333, bob.Add(motion.V(2, -12)), bob.Add(motion.V(6, -12)), 2.8)
		s.stroke(0x4edeaa, bob.Add(motion.V(5, -12)), bob.Add(motion.V(5.5, -12)), 1.4)
		side(0xeaeef6, phase)
	})
}

func spike() []byte {
	return draw(28, 1, func(s sheet, _ int) {
		s.polygon(0xff6b6b, -11, 13, 0, -13, 11, 13)
		s.polygon(0xc94a55, 2, 13, 0, -13, 11, 13)
	})
}

// gem turns through its six frames.
func gem() []byte {
	return draw(24, 6, func(s sheet, frame int) {
		edge := 9 * math.Cos(math.Pi*(float64(frame)+0.5)/6)
		s.polygon(0xffc857, -9, 0, 0, -11, 9, 0, 0, 11)
		s.polygon(0xfff1c2, -9, 0, 0, -11, -edge, 0, 0, 11)
	})
}

// tiles are earth, and earth with grass.
func tiles() []byte {
	return draw(32, 2, func(s sheet, frame int) {
		s.polygon(0x4a3f55, -16, -16, 16, -16, 16, 16, -16, 16)
		for _, p := range []motion.Vec{{X: -9, Y: 2}, {X: 6, Y: 10}, {X: 8, Y: -4}} {
			s.stroke(0x5a4d66, p, p.Add(motion.V(3, 0)), 1.6)
		}
		if frame == 1 {
			s.polygon(0x4edeaa, -16, -16, 16, -16, 16, -9, 8, -7, 0, -10, -8, -7, -16, -9)
		}
	})
}

func flake() []byte {
	return draw(24, 1, func(s sheet, _ int) {
		for arm := range 6 {
			angle := float64(arm) * math.Pi / 3
			s.stroke(0xffffff, motion.Vec{}, motion.Heading(angle).Scale(10), 1.1)
			for _, turn := range []float64{-0.9, 0.9} {
				fork := motion.Heading(angle).Scale(6)
				s.stroke(0xffffff, fork, fork.Add(motion.Heading(angle+turn).Scale(3.5)), 0.8)
			}
		}
	})
}

func ship() []byte {
	return draw(36, 1, func(s sheet, _ int) {
		for _, side := range []float64{-1, 1} {
			s.stroke(0x8792ad, motion.V(7*side, 4), motion.V(13*side, 14), 1.1)
			s.stroke(0xeaeef6, motion.V(10*side, 14.5), motion.V(16*side, 14.5), 1)
		}
		s.polygon(0x8792ad, -3, 6, 3, 6, 5, 12, -5, 12)
		s.polygon(0xeaeef6, -5, -15, 5, -15, 10, -9, 10, 0, -10, 0, -10, -9)
		s.polygon(0xffc857, -11, 0, 11, 0, 11, 7, -11, 7)
		s.stroke(0x1c6fb0, motion.V(0, -7), motion.V(0, -7), 3.8)
	})
}
