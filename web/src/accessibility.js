// An unseen element over each of the scene's regions, for screen readers and phone keyboards.

/** A field always holds this, so that a phone reports Backspace even when nothing was typed. */
const FIELD_PADDING = " ".repeat(64);
/** A click this soon after a pointer event came from it, and the app has had that already. */
const OWN_CLICK_MS = 700;

/** @type {Record<string, string>} */
const ROLE_DESCRIPTIONS = {
  choice: "choice, changed with left and right",
  slider: "slider, changed with left and right",
};

/** @param {Element} node @param {string} name @param {string | null} value */
function setAttribute(node, name, value) {
  if (value === null) node.removeAttribute(name);
  else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

export class AccessibleRegions {
  #stage;
  #root;
  #send;
  /** @type {Map<string, HTMLElement>} */
  #nodes = new Map();
  /** @type {HTMLElement[]} */
  #focusOrder = [];
  #focus = 0;
  #movingFocus = false;
  #pointerTime = -Infinity;

  /** @param {HTMLElement} stage @param {HTMLElement} root @param {Send} send */
  constructor(stage, root, send) {
    this.#stage = stage;
    this.#root = root;
    this.#send = send;
    for (const type of ["pointerdown", "pointerup"]) {
      stage.addEventListener(type, (event) => (this.#pointerTime = event.timeStamp));
    }
  }

  /** It goes by when the events happened, since a slow phone may get to the click much later.
   * @param {Event} click */
  #cameFromPointer(click) {
    return click.timeStamp - this.#pointerTime < OWN_CLICK_MS;
  }

  /** Whether Tab, or Shift+Tab, should now take the focus out of the app. @param {boolean} back */
  isAtEdge(back) {
    return document.activeElement === this.#focusOrder.at(back ? 0 : -1);
  }

  /** Phone keyboards send no keys, so what was typed is told from how the value changed. */
  #makeField() {
    const field = document.createElement("input");
    field.autocomplete = "off";
    field.autocapitalize = "off";
    field.spellcheck = false;
    let before = (field.value = FIELD_PADDING);
    field.addEventListener("focus", () => field.setSelectionRange(before.length, before.length));
    field.addEventListener("input", () => {
      const [old, now] = [[...before], [...field.value]];
      before = field.value;
      let same = 0;
      while (same < old.length && old[same] === now[same]) same++;
      for (let i = same; i < old.length; i++) {
        this.#send({ kind: "keyDown", key: "Backspace" });
        this.#send({ kind: "keyUp", key: "Backspace" });
      }
      if (same < now.length) this.#send({ kind: "text", data: now.slice(same).join("") });
      if (!before) before = field.value = FIELD_PADDING;
    });
    return field;
  }

  /** @param {Region} region @returns {HTMLElement} */
  #make({ id, role }) {
    if (role === "status") {
      const status = document.createElement("p");
      status.setAttribute("role", "status");
      return status;
    }
    const node = role === "field" ? this.#makeField() : document.createElement("button");
    node.tabIndex = -1;
    setAttribute(node, "role", role === "switch" ? "switch" : null);
    setAttribute(node, "aria-roledescription", ROLE_DESCRIPTIONS[role] ?? null);
    node.addEventListener("focus", () => {
      if (!this.#movingFocus && id !== this.#focus) this.#send({ kind: "focus", id });
    });
    node.addEventListener("click", (event) => {
      if (!this.#cameFromPointer(event)) this.#send({ kind: "activate", id });
    });
    return node;
  }

  /** @param {HTMLElement} node @param {Region} region */
  #describe(node, { box, role, label, disabled, selected }) {
    const { x, y, width, height } = box;
    setAttribute(node, "style", `left:${x}px;top:${y}px;width:${width}px;height:${height}px`);
    if (role === "field") setAttribute(node, "aria-label", label);
    else if (node.textContent !== label) node.textContent = label;
    if (role === "status") return;
    setAttribute(node, "aria-disabled", disabled ? "true" : null);
    if (role === "switch") setAttribute(node, "aria-checked", String(selected));
    else setAttribute(node, "aria-current", selected ? "true" : null);
  }

  /** Elements are kept from frame to frame, so that a reader keeps its place.
   * @param {Region[]} regions @param {number} focus */
  update(regions, focus) {
    const hadFocus = this.#stage.contains(document.activeElement);
    const keyed = new Map(regions.map((region) => [`${region.role} ${region.id}`, region]));
    this.#movingFocus = true;
    for (const [key, node] of this.#nodes) {
      if (keyed.has(key)) continue;
      node.remove();
      this.#nodes.delete(key);
    }
    let place = this.#root.firstElementChild;
    let focused = this.#stage;
    this.#focusOrder = [];
    for (const [key, region] of keyed) {
      const node = this.#nodes.get(key) ?? this.#make(region);
      this.#nodes.set(key, node);
      this.#describe(node, region);
      if (node === place) place = place.nextElementSibling;
      else this.#root.insertBefore(node, place);
      if (region.role === "status") continue;
      if (!region.disabled) this.#focusOrder.push(node);
      if (region.id === focus) focused = node;
    }
    this.#focus = focus;
    if (hadFocus && document.activeElement !== focused) focused.focus({ preventScroll: true });
    this.#movingFocus = false;
  }
}
