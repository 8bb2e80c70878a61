// The app's loop: inputs in, requests carried out, frames painted.
import { isEmbedded } from "./address.js";
import { BotEditor } from "./bot-editor.js";
import { listenToGamepads, listenToKeyboard, listenToPointer } from "./controls.js";
import { element, reasonOf, showNotice } from "./dom.js";
import { AccessibleRegions } from "./accessibility.js";
import { ScreenHistory } from "./history.js";
import { Requests } from "./requests.js";
import { Speaker } from "./speaker.js";
import { showSpots } from "./spots.js";

/** How long bots may think at a stretch before the browser gets a turn. */
const THINKING_MS = 10;

export class Host {
  #engine;
  #painter;
  #stage = element("stage", HTMLElement);
  #regions;
  #requests;
  /** @type {Input[]} */
  #inputs = [];
  #busy = false;
  #timer = 0;
  #frame = 0;

  /** @param {import("./engine.js").Engine} engine @param {import("./painter.js").Painter} painter
   * @param {() => void} followAddress */
  constructor(engine, painter, followAddress) {
    this.#engine = engine;
    this.#painter = painter;
    /** @type {Send} */
    const send = (input) => this.send(input);
    this.botEditor = new BotEditor(engine.games(), (options) => this.start(options));
    this.#regions = new AccessibleRegions(this.#stage, element("regions", HTMLElement), send);
    const history = new ScreenHistory(!isEmbedded(), () => send({ kind: "back" }), followAddress);
    const backToMenu = () => void setTimeout(() => this.start({}));
    this.#requests = new Requests(send, new Speaker(engine), this.botEditor, history, backToMenu);
    listenToKeyboard(this.#stage, this.#regions, send);
    listenToPointer(this.#stage, send);
    listenToGamepads(send);
    new ResizeObserver(() => send({ kind: "redraw" })).observe(this.#stage);
    addEventListener("resize", () => send({ kind: "redraw" })); // also when the pixel ratio changes
  }

  /** Starts the app afresh. What can't be started is reported, at the menu.
   * @param {Start} options */
  start(options) {
    const device = {
      touch: matchMedia("(pointer: coarse)").matches,
      entropy: String(crypto.getRandomValues(new BigUint64Array(1))[0]),
    };
    this.#requests.hangUpAll();
    showNotice("");
    try {
      this.#engine.start({ ...options, ...device });
    } catch (error) {
      showNotice(`That link can't be played: ${reasonOf(error)}`);
      this.#engine.start(device);
    }
    this.#run();
    this.#draw();
  }

  /** Inputs that come while the app is running wait their turn. @param {Input} input */
  send(input) {
    this.#inputs.push(input);
    this.#run();
    // A phone only brings up its keyboard for a field that takes the focus during the tap.
    if (input.kind === "pointerUp") this.#draw();
  }

  #takeInputsAndRequests() {
    const engine = this.#engine;
    for (;;) {
      for (let request; (request = engine.nextRequest()); ) this.#requests.perform(request);
      const input = this.#inputs.shift();
      if (!input) return;
      engine.input(input);
    }
  }

  /** It doesn't wait for frames, so a room goes on in a hidden tab. */
  #run() {
    if (this.#busy) return;
    this.#busy = true;
    const engine = this.#engine;
    const until = performance.now() + THINKING_MS;
    this.#takeInputsAndRequests();
    do {
      engine.advance();
      this.#takeInputsAndRequests();
    } while (engine.patience === 0 && !engine.needsDrawing && performance.now() < until);
    this.#busy = false;
    this.#schedule();
  }

  #schedule() {
    const patience = this.#engine.patience;
    clearTimeout(this.#timer);
    if (patience < Infinity) this.#timer = setTimeout(() => this.#run(), Math.ceil(patience));
    if (this.#frame || !this.#engine.needsDrawing) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#stage;
    if (!this.#engine.needsDrawing || width === 0 || height === 0) return;
    const scene = this.#painter.frame(width, height, () => this.#engine.draw(width, height));
    const isSpot = (/** @type {Region} */ region) => region.role === "spot";
    showSpots(element("spots", HTMLElement), scene.regions.filter(isSpot));
    this.#regions.update(scene.regions.filter((region) => !isSpot(region)), scene.focus);
    this.#schedule();
  }
}
