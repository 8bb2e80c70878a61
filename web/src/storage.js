// The app's files in the browser's localStorage, an item a file and a character a byte.
import { fromBinary, toBinary } from "./bytes.js";

const STORAGE_PREFIX = "tileyard/1/"; // 1 is the version of this layout

/** Null if it is missing, as everything is where the browser blocks storage.
 * @param {string} name */
function storedItem(name) {
  try {
    return localStorage.getItem(STORAGE_PREFIX + name);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} binary */
function storeItem(name, binary) {
  try {
    localStorage.setItem(STORAGE_PREFIX + name, binary);
  } catch (cause) {
    const isBlocked = cause instanceof DOMException && cause.name === "SecurityError";
    const reason = isBlocked
      ? "This browser doesn't let the page store anything."
      : "The browser's storage is full. To make room, delete something under Replays or Saves in the main menu.";
    throw new Error(reason, { cause });
  }
}

function storedNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(STORAGE_PREFIX));
    return keys.map((key) => key.slice(STORAGE_PREFIX.length));
  } catch {
    return [];
  }
}

/** @param {string} name */
export function readFile(name) {
  const item = storedItem(name);
  return item === null ? undefined : fromBinary(item);
}

/** @param {string} name @param {Bytes} bytes */
export function writeFile(name, bytes) {
  storeItem(name, toBinary(bytes));
}

/** @param {string} name */
export function hasFile(name) {
  return storedItem(name) !== null;
}

/** Tells the listener the name of each file that another tab writes. @param {(name: string) => void} listener */
export function listenToOtherTabs(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(STORAGE_PREFIX) && newValue !== null) listener(key.slice(STORAGE_PREFIX.length));
  });
}

/** @param {string} name @param {Bytes} bytes */
export function appendToFile(name, bytes) {
  storeItem(name, (storedItem(name) ?? "") + toBinary(bytes));
}

/** @param {string} name */
export function removeFile(name) {
  if (hasFile(name)) localStorage.removeItem(STORAGE_PREFIX + name);
}

/** The names directly in a folder, sorted. @param {string} folder */
export function listFolder(folder) {
  const start = /[:/]$/.test(folder) ? folder : folder + "/";
  const inside = storedNames().filter((name) => name.startsWith(start));
  return [...new Set(inside.map((name) => name.slice(start.length).split("/")[0]))].sort();
}

/** Returns the file's new name, or undefined if it is missing. @param {string} name */
export function setFileAside(name) {
  const item = storedItem(name);
  if (item === null) return undefined;
  let unused = `${name}.damaged`;
  for (let number = 2; storedItem(unused) !== null; number++) unused = `${name}-${number}.damaged`;
  storeItem(unused, item);
  removeFile(name);
  return unused;
}
