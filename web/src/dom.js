// Small things that the page's parts share.

/**
 * @template {HTMLElement} T
 * @param {string} id @param {new () => T} kind @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a problem of the page's own in the bar; "" clears it. @param {string} text */
export function showNotice(text) {
  const notice = element("notice", HTMLElement);
  notice.textContent = text;
  notice.title = text;
  if (text) element("bar", HTMLElement).hidden = false;
}

/** @param {string} name @param {Bytes | string} data */
export function download(name, data) {
  const keepMs = 60000; // the browser may still be asking where to put it
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), keepMs);
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A room on a local network is plain http, where only the old way exists.
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!copied) prompt("Copy this:", text);
  }
}
