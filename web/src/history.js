// Keeps the browser's history in step with the app's screens, an entry each, so that Back goes one
// screen back. A link stays in the address only for as long as a reload should follow it again.

/** The number of screens above the first that the current entry stands for. */
function entryDepth() {
  return Number(history.state?.depth ?? 0);
}

export class ScreenHistory {
  #address = location.href;
  #followedHash = location.hash;
  #depth = 0;
  #hasLeftMenu = false;
  /** Whether the browser has yet to arrive at an entry that we sent it to. */
  #travelling = false;
  #isOn;

  /**
   * @param {boolean} isOn an embedded page leaves the history to its embedder
   * @param {() => void} goBack @param {() => void} followAddress
   */
  constructor(isOn, goBack, followAddress) {
    this.#isOn = isOn;
    addEventListener("popstate", ({ state }) => {
      const wasOurs = this.#travelling;
      this.#travelling = false;
      if (!state || (location.hash && location.hash !== this.#followedHash)) {
        this.#address = location.href;
        this.#followedHash = location.hash;
        this.#depth = 0;
        this.#hasLeftMenu = false;
        if (this.#isOn) history.replaceState({ depth: 0 }, "");
        followAddress();
        return;
      }
      // A screen may answer with a question, and then stays.
      const steps = wasOurs ? 0 : this.#depth - entryDepth();
      this.#travelling = true;
      for (let step = 0; step < steps; step++) goBack();
      this.#travelling = false;
      this.#catchUp();
    });
    this.#catchUp();
  }

  #catchUp() {
    if (!this.#isOn || this.#travelling) return;
    const surplus = entryDepth() - this.#depth;
    if (surplus > 0) {
      this.#travelling = true;
      history.go(-surplus);
      return;
    }
    if (!history.state || location.href !== this.#address) {
      history.replaceState({ depth: entryDepth() }, "", this.#address);
    }
    for (let depth = entryDepth() + 1; depth <= this.#depth; depth++) history.pushState({ depth }, "");
  }

  /** @param {number} depth @param {boolean} isAtMainMenu */
  showScreens(depth, isAtMainMenu) {
    this.#depth = depth;
    if (isAtMainMenu && this.#hasLeftMenu) this.dropLink();
    this.#hasLeftMenu = !isAtMainMenu;
    this.#catchUp();
  }

  /** @param {string} address */
  setAddress(address) {
    this.#address = address;
    this.#catchUp();
  }

  dropLink() {
    if (this.#address.includes("#")) this.setAddress(this.#address.replace(/#.*/s, ""));
  }
}
