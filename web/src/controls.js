// The keyboard, the mouse, touch and gamepads, as the app's inputs.

/** @typedef {import("./accessibility.js").AccessibleRegions} AccessibleRegions */

const BROWSER_KEYS = ["F5", "F6", "F11", "F12"];
const APP_SHORTCUTS = ["s", "y", "z"]; // with Ctrl; the browser keeps the others
const WHEEL_PIXELS_A_LINE = 50;

/** @param {KeyboardEvent | PointerEvent} event */
function modifiersOf(event) {
  const typing = event.getModifierState("AltGraph"); // Windows reports it as Ctrl and Alt
  return { shift: event.shiftKey, control: (event.ctrlKey || event.metaKey) && !typing };
}

/** @param {HTMLElement} stage @param {AccessibleRegions} regions @param {Send} send */
export function listenToKeyboard(stage, regions, send) {
  /** By physical key, because Shift may change a key's name while it is down.
   * @type {Map<string, string>} */
  const held = new Map();
  stage.addEventListener("keydown", (event) => {
    const isCharacter = [...event.key].length === 1;
    const key = isCharacter ? event.key.toLowerCase() : event.key;
    const modifiers = modifiersOf(event);
    const isComposed = event.isComposing || ["Dead", "Process", "Unidentified"].includes(key);
    if (isComposed || BROWSER_KEYS.includes(key) || (event.altKey && !isCharacter)) return;
    if (modifiers.control && !APP_SHORTCUTS.includes(key)) return;
    if (key === "Tab" && regions.isAtEdge(event.shiftKey)) return;
    event.preventDefault();
    if (!event.repeat) {
      held.set(event.code, key);
      send({ kind: "keyDown", key, ...modifiers });
    }
    if (isCharacter && !modifiers.control) send({ kind: "text", data: event.key });
  });
  addEventListener("keyup", (event) => {
    const key = held.get(event.code);
    if (!key) return;
    event.preventDefault(); // or Space would click the unseen button as well
    held.delete(event.code);
    send({ kind: "keyUp", key });
    // macOS never reports the release of a key that was pressed with Command.
    if (key === "Meta") send({ kind: "blur" });
  });
  stage.addEventListener("paste", (event) => {
    event.preventDefault();
    send({ kind: "text", data: event.clipboardData?.getData("text/plain") ?? "" });
  });
  addEventListener("blur", () => send({ kind: "blur" }));
}

/** @param {HTMLElement} stage @param {Send} send */
export function listenToPointer(stage, send) {
  /** 0 for the mouse. A browser may number its touches from 0. @param {PointerEvent} event */
  const fingerOf = (event) => (event.pointerType === "mouse" ? 0 : 1 + (event.pointerId % 2 ** 30));
  /** @param {Input["kind"]} kind @param {PointerEvent} event */
  const pass = (kind, event) => {
    const { left, top } = stage.getBoundingClientRect();
    const [x, y] = [Math.floor(event.clientX - left), Math.floor(event.clientY - top)];
    const age = Math.round(performance.now() - event.timeStamp);
    const secondary = event.button === 2;
    send({ kind, x, y, finger: fingerOf(event), age, secondary, ...modifiersOf(event) });
  };
  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 && event.button !== 2) return;
    if (!stage.contains(document.activeElement)) stage.focus();
    stage.setPointerCapture(event.pointerId);
    pass("pointerDown", event);
  });
  stage.addEventListener("pointermove", (event) => pass("pointerMove", event));
  stage.addEventListener("pointerup", (event) => pass("pointerUp", event));
  // The browser took the touch for a zoom: let go of it where it presses nothing.
  stage.addEventListener("pointercancel", (event) =>
    send({ kind: "pointerUp", x: -1, y: -1, finger: fingerOf(event) }),
  );
  stage.addEventListener("mousedown", (event) => event.preventDefault()); // the app moves the focus
  stage.addEventListener("contextmenu", (event) => event.preventDefault());

  let rolled = 0;
  /** @param {WheelEvent} event */
  const roll = (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const delta = event.deltaY || (event.shiftKey ? event.deltaX : 0); // Shift may turn it sideways
    rolled += inPixels ? delta / WHEEL_PIXELS_A_LINE : Math.sign(delta);
    const lines = Math.trunc(rolled);
    rolled -= lines;
    if (lines) send({ kind: "wheel", y: lines, shift: event.shiftKey });
  };
  stage.addEventListener("wheel", roll, { passive: false });
}

/** The buttons of the standard layout, by their numbers. */
const PAD_BUTTONS = {
  PadA: 0, PadB: 1, PadX: 2, PadY: 3, PadL: 4, PadR: 5, PadBack: 8, PadStart: 9,
  PadUp: 12, PadDown: 13, PadLeft: 14, PadRight: 15,
};
const STICK_TAKES_HOLD = 0.5;

/** @param {Gamepad | null | undefined} pad */
function keysHeldOn(pad) {
  if (!pad) return new Set();
  const pressed = Object.entries(PAD_BUTTONS).filter(([, number]) => pad.buttons[number]?.pressed);
  const keys = new Set(pressed.map(([key]) => key));
  const [x = 0, y = 0] = pad.axes;
  if (Math.max(Math.abs(x), Math.abs(y)) < STICK_TAKES_HOLD) return keys;
  if (Math.abs(x) > Math.abs(y)) return keys.add(x < 0 ? "PadLeft" : "PadRight");
  return keys.add(y < 0 ? "PadUp" : "PadDown");
}

/** Gamepads have no events, and are looked at each frame while one is plugged in.
 * @param {Send} send */
export function listenToGamepads(send) {
  /** @type {Set<string>[]} */
  const held = [];
  let polling = false;
  const poll = () => {
    const pads = navigator.getGamepads();
    for (let pad = 0; pad < Math.max(pads.length, held.length); pad++) {
      const [before, now] = [held[pad] ?? new Set(), keysHeldOn(pads[pad])];
      for (const key of before) if (!now.has(key)) send({ kind: "keyUp", key, pad });
      for (const key of now) if (!before.has(key)) send({ kind: "keyDown", key, pad });
      held[pad] = now;
    }
    polling = pads.some(Boolean);
    if (polling) requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", () => polling || poll());
}
