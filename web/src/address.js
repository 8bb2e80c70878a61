// What the page's address asks for, and links that carry a level or a replay.
import { fromBase64, gunzip, gzip, toBase64Url } from "./bytes.js";

const ROOM_PATH = /\/rooms(\/[^/]*)?\/?$/;
const LONGEST_LINK = 2e6; // browsers take little more

function linkFields() {
  return new URLSearchParams(location.hash.slice(1));
}

/** Whether the page is inside another, which sends it files. */
export function isEmbedded() {
  return linkFields().has("embedded");
}

function matchRoomPath() {
  return location.protocol.startsWith("http") ? ROOM_PATH.exec(location.pathname) : null;
}

/** The address names a room for as long as the page is in one. */
export function isInRoom() {
  return Boolean(matchRoomPath()?.[1]?.slice("/".length));
}

/** The kind of file that the link carries, if any. */
function linkedKind() {
  const fields = linkFields();
  return fields.has("play") ? undefined : ["replay", "level"].find((kind) => fields.has(kind));
}

/** @returns {Start} */
export function startOfAddress() {
  const fields = linkFields();
  const [game, level, seed] = ["play", "level", "seed"].map((key) => fields.get(key) ?? undefined);
  if (game) return { game, level, seed, set: fields.getAll("set"), seats: fields.getAll("seat") };
  return matchRoomPath() && !linkedKind() ? { room: location.href } : {};
}

export async function fileOfAddress() {
  const kind = linkedKind();
  if (!kind) return undefined;
  const fields = linkFields();
  try {
    return { name: fields.get("name") ?? `linked.${kind}`, data: await gunzip(fromBase64(fields.get(kind) ?? "")) };
  } catch (cause) {
    const isTooLarge = cause instanceof RangeError;
    const reason = isTooLarge ? `can't be opened: ${cause.message}` : "is damaged, perhaps cut short. Ask for it again";
    throw new Error(`This link ${reason}.`, { cause });
  }
}

/** @param {string} name @param {Bytes} data */
export async function linkTo(name, data) {
  const kind = name.endsWith(".replay") ? "replay" : "level";
  const link = new URL(location.href);
  link.pathname = link.pathname.replace(ROOM_PATH, "/rooms"); // a room's token is its key
  link.hash = new URLSearchParams({ name, [kind]: toBase64Url(await gzip(data)) }).toString();
  if (link.href.length > LONGEST_LINK) throw new Error("it is too long for a link; download it");
  return link.href;
}
