// Text, bytes, base64 and gzip; and the files that the build packed into the page.

const utf8Encoder = new TextEncoder();
const utf8Decoder = new TextDecoder();

/** @param {Bytes | string} data @returns {Bytes} */
export function toBytes(data) {
  return typeof data === "string" ? utf8Encoder.encode(data) : data;
}

/** @param {Uint8Array} bytes */
export function toText(bytes) {
  return utf8Decoder.decode(bytes);
}

/**
 * The text of a user's file, which is UTF-8 unless its byte-order mark says that it is UTF-16.
 * @param {Blob} file
 */
export async function textOfFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const marks = new Map([
    ["255,254", "utf-16le"],
    ["254,255", "utf-16be"],
  ]);
  const encoding = marks.get(bytes.subarray(0, 2).join()) ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    const line = text.slice(0, text.indexOf("\ufffd")).split("\n").length;
    throw new Error(`line ${line} is not ${encoding.toUpperCase()} text; save the file as UTF-8`);
  }
}

/** A string with a character for each byte. @param {Bytes} bytes */
export function toBinary(bytes) {
  const pieceLength = 8192; // a call takes only so many arguments
  let binary = "";
  for (let start = 0; start < bytes.length; start += pieceLength) {
    binary += String.fromCharCode(...bytes.subarray(start, start + pieceLength));
  }
  return binary;
}

/** @param {string} binary @returns {Bytes} */
export function fromBinary(binary) {
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** @param {Bytes} bytes */
export function toBase64Url(bytes) {
  return btoa(toBinary(bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Reads either alphabet; a link's parser has turned each + into a space. @param {string} text */
export function fromBase64(text) {
  return fromBinary(atob(text.replace(/[- ]/g, "+").replaceAll("_", "/")));
}

/** @param {Bytes} bytes @returns {Promise<Bytes>} */
export async function gzip(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export const LARGEST_FILE_MB = 64;

/**
 * Bytes that aren't gzipped come back as they are.
 * @param {Bytes} bytes @returns {Promise<Bytes>}
 */
export async function gunzip(bytes) {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const pieces = [];
  let length = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    length += piece.value.length;
    if (length > LARGEST_FILE_MB * 2 ** 20) {
      await reader.cancel();
      throw new RangeError(`it unpacks to more than ${LARGEST_FILE_MB} MB`);
    }
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

/** Empty if the page has no such file. @param {string} name */
export function packedFile(name) {
  return gunzip(fromBase64(document.querySelector(`[data-file="${name}"]`)?.textContent ?? ""));
}
