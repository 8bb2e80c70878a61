// Runs a JavaScript bot in a worker. The app speaks the protocol with it and keeps its clock;
// this stops a bot that has hung.
import { imitateNode } from "./node-shim.js";

const BOT_START_MS = 10000;
const BOT_HUNG_MS = 5000;
const BOT_FAREWELL_MS = 250;

const IS_PLAIN_MESSAGE = /^\s*\{.*"(ready|what-if|actions)".*\}\s*$/;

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
  let awaited = /"ready"/;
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
  /** @param {number} limitMs @param {string} what */
  const expect = (limitMs, what) => {
    const reason = `too slow: no ${what} in ${limitMs / 1000} s, so it was stopped`;
    watchdog ||= setTimeout(() => end(reason), limitMs);
  };
  /** @param {string} line */
  const hear = (line) => {
    if (!IS_PLAIN_MESSAGE.test(line)) report.print(line);
    if (hungUp || !line.includes("{")) return;
    if (awaited.test(line)) {
      clearTimeout(watchdog);
      watchdog = 0;
    }
    listener.message(line);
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
  listener.opened("");
  expect(BOT_START_MS, '{"type":"ready"}');

  return {
    send(message) {
      gameOver = message.startsWith('{"type":"end"');
      worker.postMessage(message);
      if (!message.startsWith('{"type":"step"')) return;
      awaited = /"actions"/;
      expect(BOT_HUNG_MS, "answer");
    },
    close() {
      // It gets a moment to read its last message, but is no longer listened to.
      hungUp = true;
      clearTimeout(watchdog);
      setTimeout(close, BOT_FAREWELL_MS);
    },
  };
}
