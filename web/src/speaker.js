// Plays the sounds that the engine synthesises.

/** @typedef {import("./engine.js").Engine} Engine */

export class Speaker {
  #engine;
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {Map<number, AudioBuffer>} */
  #sounds = new Map();

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** @param {number} sound @param {number} volume */
  play(sound, volume) {
    // Browsers stay silent until the first key or tap, and would then play all that had queued.
    if (volume <= 0 || navigator.userActivation?.hasBeenActive === false) return;
    const audio = (this.#audio ??= new AudioContext());
    if (audio.state === "suspended") void audio.resume();
    let buffer = this.#sounds.get(sound);
    if (!buffer) {
      const { samples, rate } = this.#engine.sound(sound);
      if (samples.length === 0) return;
      buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
      buffer.copyToChannel(samples, 0);
      this.#sounds.set(sound, buffer);
    }
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(new GainNode(audio, { gain: this.#engine.loudness(volume) })).connect(audio.destination);
    source.start();
  }
}
