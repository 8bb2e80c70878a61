// The WebAssembly module, with JavaScript's values in place of pointers.
import { toBytes, toText } from "./bytes.js";

/** @typedef {import("./painter.js").Painter} Painter */

/** The C library asks for a few system calls that the engine never makes. */
function noSystemCall() {
  throw new Error("the engine stopped");
}

export class Engine {
  #wasm = /** @type {Exports} */ ({});
  #painter;
  /** @type {Pointer} */
  #app = 0;
  /** @type {Bytes} */
  #reply = new Uint8Array();
  /** @type {AppRequest | undefined} */
  #request;
  /** @type {Region[]} */
  #regions = [];

  /** @param {Painter} painter */
  constructor(painter) {
    this.#painter = painter;
  }

  /** @param {Bytes} module */
  async load(module) {
    const { instance } = await WebAssembly.instantiate(module, {
      page: this.#imports(),
      wasi_snapshot_preview1: new Proxy({}, { get: () => noSystemCall }),
    });
    this.#wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    this.#wasm._initialize();
  }

  /** @returns {Record<string, (...values: number[]) => unknown>} */
  #imports() {
    const painter = this.#painter;
    return {
      measure: (text, size, bold) => painter.measure(this.#string(text), size, !!bold),
      rect: (box, colour, radius, stroke) => painter.rect(this.#box(box), colour, radius, stroke),
      line: (box, colour, stroke) => painter.line(this.#box(box), colour, stroke),
      sprite: (box, colour, sprite, angle, flip) =>
        painter.sprite(this.#box(box), colour, sprite, angle, !!flip),
      text: (box, colour, text, size, bold, align) =>
        painter.text(this.#box(box), colour, this.#string(text), size, !!bold, this.#string(align)),
      clip: (box) => painter.clip(this.#box(box)),
      region: (box, id, role, label, disabled, selected) =>
        this.#regions.push({
          box: this.#box(box),
          id,
          role: this.#string(role),
          label: this.#string(label),
          disabled: !!disabled,
          selected: !!selected,
        }),
      request: (kind, id, name, data, length, value, amount) => {
        const names = { kind: this.#string(kind), name: this.#string(name) };
        this.#request = { ...names, id, data: this.#view(data, length).slice(), value, amount };
      },
      dateMs: () => Date.now(),
      describeDate: (dateMs, out, size) => {
        const words = new Date(dateMs).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
        this.#view(out, size).fill(0).set(toBytes(words).subarray(0, size - 1));
      },
      reply: (bytes, length) => {
        this.#reply = this.#view(bytes, length).slice();
      },
    };
  }

  // Memory may grow during any call, which leaves older views of it empty.
  /** @param {Pointer} start @param {number} [length] */
  #view(start, length) {
    return new Uint8Array(this.#wasm.memory.buffer, start >>> 0, length);
  }

  /** @param {Pointer} start */
  #string(start) {
    const rest = this.#view(start);
    return toText(rest.subarray(0, rest.indexOf(0)));
  }

  /** @param {Pointer} start @returns {Box} */
  #box(start) {
    const floats = new Float32Array(this.#wasm.memory.buffer, start >>> 0, 4);
    return { x: floats[0], y: floats[1], width: floats[2], height: floats[3] };
  }

  /**
   * Lends the module a copy of the data, ended by a NUL.
   * @template T
   * @param {Bytes | string} data @param {(start: Pointer, length: number) => T} use @returns {T}
   */
  #lend(data, use) {
    const bytes = toBytes(data);
    const start = this.#wasm.allocate(bytes.length + 1);
    if (!start) throw new Error("out of memory");
    this.#view(start).set(bytes);
    this.#view(start)[bytes.length] = 0;
    const result = use(start, bytes.length);
    this.#wasm.release(start);
    return result;
  }

  /** Replaces the running app; or throws the reason, and leaves it. @param {Start} options */
  start(options) {
    const app = this.#lend(JSON.stringify(options), (json) => this.#wasm.start(json));
    if (!app) throw new Error(toText(this.#reply));
    if (this.#app) this.#wasm.stop(this.#app);
    this.#app = app;
  }

  /** @param {Input} input */
  input({ data = "", ...fields }) {
    this.#lend(JSON.stringify(fields), (json) =>
      this.#lend(data, (start, length) =>
        this.#wasm.input(this.#app, json, start, length, performance.now()),
      ),
    );
  }

  advance() {
    this.#wasm.advance(this.#app, performance.now());
  }

  /** Milliseconds until the app wants to advance, which may be Infinity. */
  get patience() {
    const wake = this.#wasm.wakeTime(this.#app);
    return wake < 0 ? Infinity : Math.max(wake - performance.now(), 0);
  }

  nextRequest() {
    return this.#wasm.nextRequest(this.#app) ? this.#request : undefined;
  }

  get needsDrawing() {
    return !!this.#wasm.needsDrawing(this.#app);
  }

  /** Paints a frame. @param {number} width @param {number} height */
  draw(width, height) {
    this.#regions = [];
    const focus = this.#wasm.draw(this.#app, width, height, performance.now());
    return { regions: this.#regions, focus };
  }

  /** Every sprite's SVG, by its number. */
  sprites() {
    const all = [];
    for (;;) {
      this.#wasm.sprite(all.length);
      if (this.#reply.length === 0) return all;
      all.push(toText(this.#reply));
    }
  }

  /** @param {number} sound */
  sound(sound) {
    this.#wasm.sound(sound);
    return { samples: new Float32Array(this.#reply.buffer), rate: this.#wasm.sampleRate() };
  }

  /** @param {number} volume */
  loudness(volume) {
    return this.#wasm.loudness(volume);
  }

  /** @returns {Game[]} */
  games() {
    this.#wasm.games();
    return JSON.parse(toText(this.#reply));
  }

  /** @param {string} replay @returns {Verdict} */
  verify(replay) {
    this.#lend(replay, (start, length) => this.#wasm.verify(start, length));
    return JSON.parse(toText(this.#reply));
  }
}
