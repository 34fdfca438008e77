package main

import "math"

const outline rgb = 0x221a33

func sprite(text string) pixels {
	return fromText(map[byte]rgb{
		'o': 0xf58a3c, 'd': 0xc4562f, 'w': 0xfff4e0, 'k': outline, 'n': 0x5c3340, // fur
		's': 0x3fc5d8, 'b': 0x2a7fb8, 'r': 0xf0486a, 'R': 0xa82a5c, // cloth
		'y': 0xffd94a, 'Y': 0xe09a28, 'g': 0xc9d2e8, 'G': 0x7d86ab, // metal
		'v': 0x9a6be0, 'V': 0x62409e, 't': 0xc98f56, 'T': 0x8a5a3c, // bats and wood
	}, text)
}

// foxFrames faces right: two frames that stand, four that run, one that rises and one that falls.
func foxFrames() (frames []pixels) {
	head := sprite(`
		.n.....n...
		.od...od...
		.ooooooo...
		ooooooooo..
		doookoook..
		doookoookw.
		dowwwwwwwwk
		.dwwwwwww..
		.bsssssss..`).moved(4, 1)
	body := sprite(`doowwo doowwo .dooo.`).moved(6, 10)
	tails := []pixels{
		sprite(`ww... wwo.. .oood ..ddd`).moved(1, 9),
		sprite(`..... ww... woood .oddd`).moved(1, 9),
		sprite(`..... ..ood wwodd ww...`).moved(1, 10),
	}
	for _, pose := range []struct {
		tail, bob int
		legs      string
	}{
		{0, 0, `..d..o.. ..n..nn.`}, {1, 1, `..d..o.. ..n..nn.`},
		{1, 0, `nd....o. .......n`}, {0, 1, `..d.o... ..n.nn..`}, {1, 0, `.no..d.. ......n.`}, {2, 1, `...od... ...nnn..`},
		{2, 0, `..d..on. .n......`}, {0, 0, `.d....o. .n....n.`},
	} {
		fox := stacked(tails[pose.tail], body, sprite(pose.legs).moved(5, 13), head.moved(0, pose.bob))
		frames = append(frames, fox.outlined(outline))
	}
	return frames
}

func slime(width, height float64) pixels {
	blob := ball(8, 17-height, width, height, 0xa82a5c, 0xf0486a, 0xf0486a, 0xff8fa0, 0xffe0e0)
	face := sprite(`ww.ww kw.kw`).moved(4, 16-int(height)-1)
	return stacked(blob, face).where(func(_, y int) bool { return y <= 14 }).outlined(outline)
}

func bat(wing string, top int) pixels {
	half := stacked(sprite(wing).moved(1, top), sprite(`v.. vvv vyv vvv Vvw .VV`).moved(5, 5))
	return stacked(half, half.mirrored()).outlined(outline)
}

func coin(frame int) pixels {
	width := 1 + 3*math.Abs(math.Cos(float64(frame)*math.Pi/4))
	return ball(8, 8, width, 4.5, 0xe09a28, 0xffd94a, 0xffd94a, 0xfffbd0).outlined(0x7a4020)
}

func flag(cloth string, top int) pixels {
	pole := sprite(`yy gG gG gG gG gG gG gG gG gG gG gG gG gG gG`).moved(3, 1)
	return stacked(pole, sprite(cloth).moved(5, top)).outlined(outline)
}

func hourglass(stream string) pixels {
	half := sprite(`yyyyy YYYYY .Ywww .Yrrr .Ywrr ..Ywr ...Yw ...Yw ..Yww .Ywww .Ywrr .Yrrr yyyyy YYYYY`).moved(3, 1)
	return stacked(half, half.mirrored(), sprite(stream).moved(7, 7)).outlined(outline)
}

// platformerSprites is the sheet that sprites.tsx describes.
func platformerSprites() []byte {
	spike := sprite(`..w.. ..g.. .wgG. .ggG. wggGG gggGG`)
	return pixelSheet(16, 16, 8, append(foxFrames(),
		slime(6, 6), slime(7, 5), bat(`V.... VV... VVV.. .VVVV ..VVV`, 3), bat(`..VVV .VVVV VVVV. VV... V....`, 7),
		coin(0), coin(1), coin(2), coin(3),
		flag(`GG.. GGG. GGGG GGG. GG..`, 9),
		flag(`sss..... ssssss.. swsssssb sssbbb.. bbb.....`, 2), flag(`ssss.... sssssssb swsssbb. ssbbb... bb......`, 2),
		hourglass(`r. .r r. .r`), hourglass(`.r r. .r r.`),
		stacked(spike, spike.moved(5, 0), spike.moved(10, 0)).moved(0, 10).outlined(outline),
		sprite(`.rrrrrrrrrr. rrwwrrrrrrrR RRRRRRRRRRRR ...gggggg... ....GGGG.... ...gggggg... .TTTTTTTTTT.`).moved(2, 9).outlined(outline),
		sprite(`tttttttttt.. ttttttwtttt. ttwwwwwwtttt ttttttwtttT. TTTTTTTTTT.. ....tT...... ....tT...... ....tT...... ....tT......`).moved(2, 7).outlined(outline),
	)...)
}

// lift is a moving platform of 48 by 8.
func lift() []byte {
	end := sprite(`.ggttttt gwgGtttt ggGGTtTT gGGGTTTT .GG..... ..y.....`).moved(1, 1)
	deck := func(x, y int) rgb {
		x = min(x, 47-x)
		if x > 8 {
			x = 5 + x%4
		}
		return end(x, y)
	}
	return pixelSheet(48, 8, 1, pixels(deck).outlined(outline))
}
