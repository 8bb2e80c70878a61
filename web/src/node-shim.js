// As much of Node.js as a bot needs, for a worker.

/**
 * The worker gets this function as text, so it may use nothing outside itself. Each message in is
 * a line of standard input; each one out is {out}, {err} or {exit}.
 * @param {any} scope the worker's global object
 */
export function imitateNode(scope) {
  const mostLinesAStep = 200; // so that a bot that prints in a loop can't swamp the page
  const printed = { chatter: 0, messages: 0 };

  class Emitter {
    /** @type {{name: string, listener: Function, once: boolean}[]} */
    listeners = [];
    /** @param {string} name @param {Function} listener */
    on(name, listener, once = false) {
      this.listeners.push({ name, listener, once });
      return this;
    }
    /** @param {string} name @param {Function} listener */
    once(name, listener) {
      return this.on(name, listener, true);
    }
    /** @param {string} name @param {unknown} [value] */
    emit(name, value) {
      const called = this.listeners.filter((each) => each.name === name);
      this.listeners = this.listeners.filter((each) => !(each.once && each.name === name));
      for (const { listener } of called) listener(value);
    }
    /** What `for await` reads: each value of an event. @param {string} name */
    values(name) {
      /** @type {unknown[]} */
      const queue = [];
      let wake = () => {};
      this.on(name, (/** @type {unknown} */ value) => {
        queue.push(value);
        wake();
      });
      return (async function* () {
        for (;;) {
          if (queue.length === 0) await new Promise((resolve) => (wake = () => resolve(null)));
          yield queue.shift();
        }
      })();
    }
  }

  /** @param {"out" | "err"} channel */
  function outputStream(channel) {
    let unfinished = "";
    return {
      write(/** @type {unknown} */ text) {
        const lines = (unfinished + String(text)).split("\n");
        unfinished = lines.pop() ?? "";
        for (const line of lines) {
          const kind = channel === "out" && /"(ready|what-if|actions)"/.test(line) ? "messages" : "chatter";
          if (printed[kind]++ < mostLinesAStep) scope.postMessage({ [channel]: line });
        }
        return true;
      },
    };
  }

  /** @param {unknown} value */
  function show(value) {
    if (typeof value !== "object" || value instanceof Error) return String(value);
    try {
      // Node doesn't quote keys either, so printing an object is no answer here or there.
      return JSON.stringify(value).replace(/([{,])"(\w+)":/g, "$1 $2: ");
    } catch {
      return String(value);
    }
  }

  const nothing = () => {};
  const stdin = Object.assign(new Emitter(), {
    setEncoding: () => stdin,
    resume: () => stdin,
    pause: () => stdin,
    [Symbol.asyncIterator]: () => stdin.values("data"),
  });
  const process = Object.assign(new Emitter(), {
    stdin,
    stdout: outputStream("out"),
    stderr: outputStream("err"),
    argv: ["node", "bot.js"],
    env: {},
    nextTick: (/** @type {() => void} */ callback) => queueMicrotask(callback),
    exit: (code = 0) => scope.postMessage({ exit: code }),
  });
  const readline = {
    createInterface() {
      const lines = new Emitter();
      stdin.on("data", (/** @type {string} */ line) => lines.emit("line", line.slice(0, -1)));
      return Object.assign(lines, { close: nothing, [Symbol.asyncIterator]: () => lines.values("line") });
    },
  };

  /** @type {Record<string, unknown>} */
  const modules = { readline, process, perf_hooks: { performance } };
  scope.require = (/** @type {string} */ name) => {
    const module = modules[name.replace(/^node:/, "")];
    if (!module) throw new Error(`the page has no module "${name}"; it offers only readline`);
    return module;
  };
  scope.module = scope.require.main = { exports: {} };
  scope.exports = scope.module.exports;
  scope.global = scope;
  scope.process = process;
  scope.setImmediate = (/** @type {() => void} */ callback) => setTimeout(callback);
  for (const method of ["log", "info", "debug", "warn", "error"]) {
    const stream = method === "warn" || method === "error" ? process.stderr : process.stdout;
    scope.console[method] = (/** @type {unknown[]} */ ...values) =>
      stream.write(values.map(show).join(" ") + "\n");
  }
  scope.addEventListener("message", (/** @type {MessageEvent} */ event) => {
    printed.messages = 0;
    if (!event.data.startsWith('{"type":"would"')) printed.chatter = 0;
    stdin.emit("data", event.data + "\n");
  });
  scope.addEventListener("unhandledrejection", (/** @type {PromiseRejectionEvent} */ event) =>
    scope.reportError(event.reason),
  );
}
