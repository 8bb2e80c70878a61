// The page as a screen for the tileyard program, where the app then runs: src/platform/browser.
import { AccessibleRegions } from "./accessibility.js";
import { listenToGamepads, listenToKeyboard, listenToPointer } from "./controls.js";
import { copyText, element, showNotice } from "./dom.js";
import { toText } from "./bytes.js";
import { Speaker } from "./speaker.js";
import { showSpots } from "./spots.js";

const PATH = "/program";
const PARTS_OF_A_POINT = 256;
const WIDTH_UNITS = 1000;
/** Latin, Greek and Cyrillic; punctuation, arrows and signs; shapes and symbols. */
const MEASURED_LETTERS = [[0x20, 0x45f], [0x2010, 0x2026], [0x2190, 0x2265], [0x25a0, 0x2606]];

export function isRemote() {
  return location.hostname === "127.0.0.1" && location.pathname === PATH;
}

/** @param {number[]} parts @returns {Box} */
function boxOf(parts) {
  const [x, y, width, height] = parts.map((each) => each / PARTS_OF_A_POINT);
  return { x, y, width, height };
}

export class RemoteHost {
  #painter;
  #speaker;
  #socket;
  #regions;
  #stage = element("stage", HTMLElement);

  /** @param {import("./engine.js").Engine} engine @param {import("./painter.js").Painter} painter */
  constructor(engine, painter) {
    this.#painter = painter;
    this.#speaker = new Speaker(engine);
    /** @type {Send} */
    const send = (input) => this.send(input);
    this.#regions = new AccessibleRegions(this.#stage, element("regions", HTMLElement), send);
    element("open-bot", HTMLElement).hidden = true; // the program runs bots in every language
    element("bar", HTMLElement).hidden = true;
    this.#socket = this.#connect();
    listenToKeyboard(this.#stage, this.#regions, send);
    listenToPointer(this.#stage, send);
    listenToGamepads(send);
    const redraw = () => {
      send({ kind: "redraw" });
      this.#askForFrame();
    };
    new ResizeObserver(redraw).observe(this.#stage);
    addEventListener("resize", redraw);
    addEventListener("hashchange", () => location.reload()); // another run's link, on the same port
  }

  /** The link's key works once, and then the program sends the next, which is kept for a reload. */
  #connect() {
    const key = location.hash.slice(1) || sessionStorage.getItem("key");
    history.replaceState(null, "", PATH);
    const socket = new WebSocket(`ws://${location.host}${PATH}/${key}`);
    let reason = "This link has been used, or its program has stopped. Run the command again.";
    socket.onopen = () => {
      reason = "Tileyard has stopped, or is in another tab. You can close this one.";
      this.#post({ kind: "hello", widths: this.#widths() });
      this.#askForFrame();
    };
    socket.onmessage = ({ data }) => {
      for (const message of JSON.parse(data)) this.#take(message);
    };
    socket.onclose = () => {
      this.#stage.style.visibility = "hidden";
      showNotice(reason);
    };
    return socket;
  }

  #widths() {
    const widths = [];
    for (const [first, last] of MEASURED_LETTERS) {
      for (let code = first; code <= last; code++) {
        const measure = (/** @type {boolean} */ bold) =>
          Math.round(this.#painter.measure(String.fromCodePoint(code), WIDTH_UNITS, bold));
        widths.push([code, measure(false), measure(true)]);
      }
    }
    return widths;
  }

  /** @param {object} message */
  #post(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {Input} input */
  send({ data = "", ...fields }) {
    this.#post({ ...fields, data: typeof data === "string" ? data : toText(data) });
  }

  #askForFrame() {
    this.#post({ width: this.#stage.clientWidth, height: this.#stage.clientHeight });
  }

  /** @param {RemoteMessage} message */
  #take(message) {
    if (message.kind === "frame") requestAnimationFrame(() => this.#paint(message));
    else if (message.kind === "key") sessionStorage.setItem("key", message.data);
    else if (message.kind === "title") document.title = message.data;
    else if (message.kind === "copy") void copyText(message.data);
    else if (message.kind === "sound") this.#speaker.play(message.value, message.amount);
    else if (message.kind === "fullscreen" && !!message.value !== !!document.fullscreenElement) {
      // A browser refuses it unless a key was just pressed.
      (message.value ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
    }
  }

  /** @param {RemoteShape} shape */
  #paintShape(shape) {
    const [painter, box, colour] = [this.#painter, boxOf(shape[1]), shape[2]];
    if (shape[0] === "sprite") painter.sprite(box, colour, shape[3], shape[4] / PARTS_OF_A_POINT, shape[5]);
    else if (shape[0] === "text") painter.text(box, colour, shape[3], shape[4] / PARTS_OF_A_POINT, shape[5], shape[6]);
    else if (shape[0] === "rect") painter.rect(box, colour, shape[4] / PARTS_OF_A_POINT, shape[3] / PARTS_OF_A_POINT);
    else if (shape[0] === "line") painter.line(box, colour, shape[3] / PARTS_OF_A_POINT);
    else painter.clip(box);
  }

  /** @param {RemoteFrame} frame */
  #paint(frame) {
    this.#askForFrame();
    const { width, height } = boxOf(frame.whole);
    this.#painter.frame(width, height, () => frame.shapes.forEach((shape) => this.#paintShape(shape)));
    const regions = frame.regions.map((region) => ({ ...region, box: boxOf(region.box) }));
    showSpots(element("spots", HTMLElement), regions.filter(({ role }) => role === "spot"));
    this.#regions.update(regions.filter(({ role }) => role !== "spot"), frame.focus);
  }
}
