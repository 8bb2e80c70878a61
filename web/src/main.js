// Unpacks the engine and the fonts, starts the app, and takes in files and links.
import { fileOfAddress, isEmbedded, startOfAddress } from "./address.js";
import { LARGEST_FILE_MB, packedFile, textOfFile, toBytes } from "./bytes.js";
import { element, reasonOf, showNotice } from "./dom.js";
import { Engine } from "./engine.js";
import { Host } from "./host.js";
import { Painter } from "./painter.js";
import { RemoteHost, isRemote } from "./remote.js";

/** A page built without fonts uses the system's. @param {string} name @param {string} weight */
async function loadFont(name, weight) {
  const bytes = await packedFile(name);
  if (bytes.length > 0) document.fonts.add(await new FontFace("Tileyard", bytes, { weight }).load());
}

/** @param {Host | RemoteHost} host @param {File | undefined} file */
async function openFile(host, file) {
  if (!file) return;
  showNotice("");
  try {
    if (file.size > LARGEST_FILE_MB * 2 ** 20) throw new Error(`it is over ${LARGEST_FILE_MB} MB`);
    if (host instanceof Host && /\.[cm]?js$/i.test(file.name)) return host.botEditor.load(await textOfFile(file));
    const isWeights = host instanceof Host && /\.weights$/i.test(file.name);
    const data = isWeights ? new Uint8Array(await file.arrayBuffer()) : toBytes(await textOfFile(file));
    host.send({ kind: "open", name: file.name, data });
    element("stage", HTMLElement).focus();
  } catch (error) {
    showNotice(`${file.name} can't be opened: ${reasonOf(error)}`);
  }
}

/** @param {Host | RemoteHost} host */
function listenForFiles(host) {
  const picker = element("picker", HTMLInputElement);
  element("open-file", HTMLElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    void openFile(host, picker.files?.[0]);
    picker.value = ""; // so that the same file can be picked again
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    void openFile(host, file);
  });
}

/** Calls back each time that a replay reaches its last step, which the timeline's label tells.
 * @param {() => void} callback */
function onReplayEnd(callback) {
  const regions = element("regions", HTMLElement);
  let wasAtEnd = false;
  new MutationObserver(() => {
    const atEnd = [...regions.children].some((node) => /^Step (\d+) of \1$/.test(node.textContent ?? ""));
    if (atEnd && !wasAtEnd) callback();
    wasAtEnd = atEnd;
  }).observe(regions, { childList: true, subtree: true, characterData: true });
}

/** A report on the disk has no origin to check, so only the page that opened this one is heard.
 * @param {Host} host */
function listenToEmbedder(host) {
  const embedder = window.opener ?? window.parent;
  addEventListener("message", ({ source, data }) => {
    if (source !== embedder || data?.tileyard !== "open" || typeof data.text !== "string") return;
    host.start({});
    host.send({ kind: "open", name: String(data.name ?? "sent.replay"), data: data.text });
  });
  element("bar", HTMLElement).hidden = true;
  onReplayEnd(() => embedder.postMessage({ tileyard: "ended" }, "*"));
  embedder.postMessage({ tileyard: "ready" }, "*");
}

/** @param {Host} host */
async function followAddress(host) {
  host.start(startOfAddress());
  try {
    const file = await fileOfAddress();
    if (file) host.send({ kind: "open", ...file });
  } catch (error) {
    showNotice(reasonOf(error));
  }
}

async function main() {
  const painter = new Painter(element("canvas", HTMLCanvasElement));
  const engine = new Engine(painter);
  await Promise.all([
    packedFile("engine")
      .then((module) => engine.load(module))
      .then(() => painter.loadSprites(engine.sprites())),
    loadFont("regular", "normal"),
    loadFont("bold", "bold"),
  ]);
  /** @type {Host | RemoteHost} */
  const host = isRemote()
    ? new RemoteHost(engine, painter)
    : new Host(engine, painter, () => void followAddress(/** @type {Host} */ (host)));
  if (!isEmbedded()) element("stage", HTMLElement).focus();
  listenForFiles(host);
  if (host instanceof Host) {
    await followAddress(host);
    if (isEmbedded()) listenToEmbedder(host);
  }
  window.tileyard = { verify: (replay) => engine.verify(replay) };
}

addEventListener("error", (event) => showNotice(`Tileyard stopped; reload the page. ${event.message}`));
main().catch((error) => showNotice(`Tileyard can't start in this browser: ${reasonOf(error)}`));
