// Runs a JavaScript bot in a worker. The app keeps the clock of each step and judges the answers;
// this stops a bot that has hung.
import { imitateNode } from "./node-shim.js";

const BOT_START_MS = 10000;
const BOT_HUNG_MS = 5000;
const BOT_FAREWELL_MS = 250;

/** The line as an object if it is meant for the referee, else undefined. @param {string} line */
function asAnswer(line) {
  try {
    const value = JSON.parse(line);
    return "step" in value || "type" in value ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} source a Node.js script
 * @param {string} greeting the protocol's start message
 * @param {LinkListener} listener
 * @param {{print(line: string): void, fail(reason: string): void}} report
 * @returns {Link}
 */
export function runBot(source, greeting, listener, report) {
  // As in Node, the script runs inside a function.
  const prelude = `(${imitateNode})(self);(function () {`;
  const preludeLines = prelude.split("\n").length - 1;
  const script = [prelude, source.replace(/^\uFEFF?#!/, "//"), "\n}).call({});"];
  const url = URL.createObjectURL(new Blob(script, { type: "text/javascript" }));
  const worker = new Worker(url);
  let watchdog = 0;
  let ready = false;
  let gameOver = false;
  let hungUp = false;

  const close = () => {
    clearTimeout(watchdog);
    worker.onmessage = null;
    worker.onerror = (event) => event.preventDefault(); // more may be on their way
    worker.terminate();
    URL.revokeObjectURL(url);
  };
  /** @param {string} reason */
  const end = (reason) => {
    close();
    if (!gameOver) report.fail(reason);
    if (!hungUp) listener.ended(reason);
  };
  /** @param {number} limitMs @param {string} awaited */
  const expect = (limitMs, awaited) => {
    const reason = `too slow: no ${awaited} in ${limitMs / 1000} s, so it was stopped`;
    watchdog ||= setTimeout(() => end(reason), limitMs);
  };
  /** @param {string} line */
  const hear = (line) => {
    const answer = asAnswer(line);
    if (!answer || (!ready && answer.type !== "ready")) return report.print(line);
    if (hungUp) return;
    clearTimeout(watchdog);
    watchdog = 0;
    if (ready) return listener.message(line);
    ready = true;
    listener.opened(line);
  };

  worker.onmessage = ({ data }) => {
    if (typeof data?.out === "string") hear(data.out);
    else if (typeof data?.err === "string") report.print(data.err);
    else if (data?.exit !== undefined) end(`it exited with code ${data.exit}`);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    const line = event.lineno - preludeLines;
    const message = (event.message || "it could not start").replace(/^Uncaught /, "");
    end(line > 0 ? `line ${line}: ${message}` : message);
  };
  worker.postMessage(greeting);
  expect(BOT_START_MS, '{"type":"ready"}');

  return {
    send(message) {
      const type = asAnswer(message)?.type;
      gameOver = type === "end";
      worker.postMessage(message);
      if (type === "step") expect(BOT_HUNG_MS, "answer");
    },
    close() {
      // It gets a moment to read its last message, but is no longer listened to.
      hungUp = true;
      clearTimeout(watchdog);
      setTimeout(close, BOT_FAREWELL_MS);
    },
  };
}
