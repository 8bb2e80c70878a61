// Carries out the app's requests, as src/platform/native does on a desktop.
import { linkTo } from "./address.js";
import { toText } from "./bytes.js";
import { copyText, download, element, reasonOf } from "./dom.js";
import { connect } from "./socket.js";
import {
  appendToFile, hasFile, listFolder, listenToOtherTabs, readFile, removeFile, setFileAside, writeFile,
} from "./storage.js";

/** The answer's data; null for a missing file; nothing if it has none.
 * @typedef {Bytes | string | null | void} Outcome */

export class Requests {
  #send;
  #speaker;
  #botEditor;
  #history;
  #quit;
  #watched = { name: "", id: 0 };
  /** @type {Map<number, Link>} */
  #links = new Map();

  /**
   * @param {Send} send @param {import("./speaker.js").Speaker} speaker
   * @param {import("./bot-editor.js").BotEditor} botEditor
   * @param {import("./history.js").ScreenHistory} history @param {() => void} quit
   */
  constructor(send, speaker, botEditor, history, quit) {
    this.#send = send;
    this.#speaker = speaker;
    this.#botEditor = botEditor;
    this.#history = history;
    this.#quit = quit;
    listenToOtherTabs((name) => {
      if (name === this.#watched.name) send({ kind: "changed", id: this.#watched.id, data: readFile(name) });
    });
  }

  /** @type {Record<string, (request: AppRequest) => Outcome | Promise<Outcome>>} */
  #handlers = {
    read: ({ name }) => readFile(name) ?? null,
    list: ({ name }) => listFolder(name).map((each) => each + "\n").join("") || null,
    write: ({ name, data }) => {
      // A page can't write to the disk, so a file from there is saved by downloading it.
      if (name.startsWith("file:")) return download(name.replace(/.*[:/]/, ""), data);
      writeFile(name, data);
      // From here on a reload should offer to continue, rather than start the linked game again.
      if (name.startsWith("data:saves/")) this.#history.dropLink();
    },
    append: ({ name, data, value }) => (value && !hasFile(name) ? null : appendToFile(name, data)),
    watch: ({ name, id }) => void (this.#watched = { name, id }),
    setAside: ({ name }) => setFileAside(name) ?? null,
    remove: ({ name }) => removeFile(name),
    pickFile: () => element("picker", HTMLInputElement).click(),
    download: ({ name, data }) => {
      download(name, data);
      return "your downloads";
    },
    share: async ({ name, data }) => copyText(await linkTo(name, data)),
    copy: ({ data }) => copyText(toText(data)),
    sound: ({ value, amount }) => this.#speaker.play(value, amount),
    fullscreen: async ({ value }) => {
      if (value) await document.documentElement.requestFullscreen();
      else if (document.fullscreenElement) await document.exitFullscreen();
    },
    title: ({ name, data }) => {
      document.title = toText(data);
      if (name) this.#history.setAddress(name); // a room's address, for reloading
    },
    depth: ({ value, amount }) => this.#history.showScreens(value, !!amount),
    send: ({ id, data }) => void this.#links.get(id)?.send(toText(data)),
    hangUp: ({ id }) => this.#hangUp(id),
    quit: () => this.#quit(),
  };

  /** @param {AppRequest} request */
  perform(request) {
    const { kind, id } = request;
    const wantsAnswer = id !== 0 && kind !== "send" && kind !== "hangUp" && kind !== "watch";
    /** @param {Answer} answer */
    const reply = (answer) => wantsAnswer && this.#send({ kind: "answer", id, ...answer });
    /** @param {Outcome} data */
    const succeed = (data) => reply({ status: data === null ? "missing" : "ok", data: data ?? "" });
    /** @param {unknown} error */
    const fail = (error) => reply({ status: "failed", data: reasonOf(error) });
    try {
      if (kind === "connect" || kind === "startBot") return this.#openLink(request);
      const outcome = this.#handlers[kind]?.(request);
      if (outcome instanceof Promise) outcome.then(succeed, fail);
      else succeed(outcome);
    } catch (error) {
      fail(error);
    }
  }

  /** @param {AppRequest} request */
  #openLink({ kind, id, name, data }) {
    let open = false;
    /** @type {LinkListener} */
    const listener = {
      opened: (greeting) => {
        open = true;
        this.#send({ kind: "answer", id, status: "ok", data: greeting });
      },
      message: (text) => this.#send({ kind: "message", id, data: text }),
      ended: (reason) => {
        this.#links.delete(id);
        this.#send({ kind: open ? "ended" : "answer", id, status: "failed", data: reason });
      },
    };
    this.#hangUp(id);
    const link = kind === "connect" ? connect(name, listener) : this.#botEditor.run(toText(data), listener);
    this.#links.set(id, link);
  }

  /** @param {number} id */
  #hangUp(id) {
    this.#links.get(id)?.close();
    this.#links.delete(id);
  }

  hangUpAll() {
    this.#watched = { name: "", id: 0 };
    for (const id of this.#links.keys()) this.#hangUp(id);
  }
}
