// The body of a function that adds a game's recording tools to its page. It has one parameter:
//
//	game.title     names the downloaded file
//	game.button    says whether the page offers the recording by itself
//	game.alive()   returns true
//	game.ending()  returns the bytes that make the recording whole
//	game.check(b)  returns why some bytes cannot be opened, or ""
//
// The recording is kept here and not in Go, so that it outlives a program that has crashed.
"use strict";

const maxFileSize = 256 << 20; // bytes; what a viewer holds

// ask returns undefined once the Go program has exited. Its loader may throw then.
function ask(call, ...args) {
	try {
		return call(...args);
	} catch {
		return undefined;
	}
}

function whenGone(then) {
	const timer = setInterval(() => {
		if (ask(game.alive)) return;
		clearInterval(timer);
		then();
	}, 500);
}

// Without preventDefault, the browser would leave the game to show the file.
function onDrop(open) {
	addEventListener("dragover", event => event.dataTransfer.types.includes("Files") && event.preventDefault(), {capture: true});
	addEventListener("drop", event => {
		const [file] = event.dataTransfer.files;
		if (!file) return;
		event.preventDefault();
		open(file);
	}, {capture: true});
}

// A recording is watched in a frame with a second copy of the page. That copy has its own
// variables, so nothing that the recording does can reach the run under way.
const opener = window.frameElement?.evenstepViewer;
if (opener) {
	const end = failed => opener.close(failed ? "the game failed, and the browser's console says why" : "");
	opener.ready();
	focusGame(); // which Ebitengine does not do in a frame
	onDrop(opener.watch);
	whenGone(() => end(true));
	return {recording: new Uint8Array(opener.recording.buffer), end}; // Go takes only an array of its own frame
}

const root = document.body.appendChild(document.createElement("evenstep-recording")).attachShadow({mode: "open"});
root.innerHTML = `<style>
* { box-sizing: border-box }
[hidden] { display: none !important }
button, dialog, #notice { color: #eaeef6; font: 16px/1.35 system-ui, sans-serif; border: 0; border-radius: 6px }
button { min-width: 44px; min-height: 44px; padding: 0 1em; background: #2c354c; cursor: pointer }
.download { background: #4edeaa; color: #10141e }
#offer, #notice, #viewer { position: fixed; z-index: 2147483647 }
#offer { top: 0; left: 0; width: 60px; height: 44px; padding: 0; font-size: 13px; line-height: 1.1; color: #c4cce0; -webkit-user-select: none; user-select: none }
dialog, #notice { width: min(26em, 100vw - 16px); padding: 12px; background: #1b2132; box-shadow: 0 0 0 1px #64708f }
dialog[open], #notice { display: grid; gap: 8px }
dialog::backdrop { background: #000a }
p { margin: 0; overflow-wrap: anywhere }
#notice { top: 8px; left: 50%; translate: -50%; pointer-events: none }
#notice button { pointer-events: auto }
#viewer { inset: 0; background: #000 }
#viewer iframe { width: 100%; height: 100%; border: 0 }
#cancel { position: absolute; right: 8px; bottom: 8px }
</style>
<button id="offer" hidden>Report<br>a bug</button>
<dialog aria-label="Report a bug">
	<p>Send the game's author a recording of this run. It holds your save and what you pressed in the game. This page sends nothing.</p>
	<button class="download">Download the recording</button>
	<button id="choose">Watch a recording</button>
	<button id="back">Back to the game</button>
</dialog>
<input type="file" hidden>
<div id="viewer" hidden><button id="cancel">Cancel</button></div>
<div id="notice" role="alert" hidden><p></p><button class="download">Download the recording</button></div>`;
const [offer, dialog, picker, viewer, cancel, notice] = ["#offer", "dialog", "input", "#viewer", "#cancel", "#notice"].map(s => root.querySelector(s));

let bytes = new Uint8Array(64 << 10);
let length = 0;
let ended = false;
let noticeTimer;

// tell shows a text for a while, or for good if it comes with the button to download.
function tell(text, withButton = false) {
	notice.querySelector("p").textContent = text;
	notice.querySelector("button").hidden = !withButton;
	notice.hidden = false;
	clearTimeout(noticeTimer);
	if (!withButton) noticeTimer = setTimeout(() => { notice.hidden = true; }, 8000);
}

function end(failed) {
	if (ended) return;
	ended = true;
	if (length == 0) return;
	offer.hidden = !failed && !game.button;
	const hasRoom = innerHeight >= 340; // above the page's own words in the middle
	if (failed && hasRoom) tell("A recording of this run, with your save, shows the game's author what failed.", true);
}
whenGone(() => end(true));

function download() {
	const ending = ask(game.ending); // first, since it adds the latest ticks
	if (length == 0) return tell("This game cannot be recorded.");
	const link = document.createElement("a");
	link.href = URL.createObjectURL(new Blob([bytes.subarray(0, length), ending ?? ""], {type: "application/octet-stream"}));
	link.download = `${game.title} ${new Date().toISOString().slice(0, 19)}.replay`.replace(/[\s:]+/g, "-");
	link.click();
	setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function focusGame() {
	window.focus();
	document.querySelector("body > canvas")?.focus();
}

async function watch(file) {
	const refuse = why => tell(`Cannot open ${file.name}: ${why}.`);
	if (file.size > maxFileSize) return refuse(`it is over ${maxFileSize >> 20} MiB`);
	const content = await file.arrayBuffer().catch(() => null);
	if (!content) return refuse("it is a folder, or cannot be read");
	const recording = new Uint8Array(content);
	const problem = ask(game.check, recording);
	if (problem) return refuse(problem);

	const frame = document.createElement("iframe");
	const address = new URL(location);
	address.hash = "";
	address.search += address.search ? "&viewer" : "viewer"; // a browser may refuse a page within itself
	Object.assign(frame, {src: address, title: file.name, allow: "gamepad", onload: () => frame.contentWindow.focus()});
	frame.evenstepViewer = {
		recording,
		watch,
		ready: () => { cancel.hidden = true; },
		close: why => setTimeout(() => {
			if (!frame.isConnected) return;
			closeViewer();
			if (why) refuse(why);
		}),
	};
	dialog.close();
	viewer.querySelector("iframe")?.remove();
	viewer.prepend(frame);
	viewer.hidden = cancel.hidden = false;
	notice.hidden = true;
}

function closeViewer() {
	viewer.querySelector("iframe").remove();
	viewer.hidden = true;
	focusGame();
}

offer.onclick = () => dialog.showModal();
dialog.onclose = () => viewer.hidden && focusGame();
cancel.onclick = closeViewer;
root.querySelector("#back").onclick = () => {
	dialog.close();
	focusGame(); // now, since the event of the closing waits for a frame
};
root.querySelector("#choose").onclick = () => picker.click();
for (const button of root.querySelectorAll(".download")) button.onclick = download;
picker.onchange = () => {
	const [file] = picker.files;
	picker.value = ""; // so that the same file can be chosen again
	dialog.close();
	if (file) watch(file);
};

onDrop(watch);

return {
	// grow returns the next bytes of the recording, for the caller to fill.
	grow(count) {
		if (length + count > bytes.length) {
			const larger = new Uint8Array(Math.max(2 * bytes.length, length + count));
			larger.set(bytes);
			bytes = larger;
		}
		length += count;
		return bytes.subarray(length - count, length);
	},
	reset() { length = 0; },
	placeButton(shown, x, y) {
		offer.hidden = !shown;
		offer.style.translate = `clamp(0px, ${x}px, 100vw - 100%) clamp(0px, ${y}px, 100dvh - 100%)`;
	},
	coversGame: () => dialog.open || !viewer.hidden,
	download,
	end,
};
