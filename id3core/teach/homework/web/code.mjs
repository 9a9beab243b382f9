// Writes and reads a hand-in code. codes.py describes the format.

/**
 * @typedef {object} Code
 * @property {number} version
 * @property {string} id
 * @property {string} digest the end of the problem's name
 * @property {number} time of the last change, in seconds since 1970
 * @property {string[]} fields one for each question
 */

export const CODE_VERSION = 2;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/** @param {Omit<Code, "version">} code */
export function writeCode({ id, digest, time, fields }) {
  const texts = [id, digest, time.toString(36), ...fields];
  const body = new TextEncoder().encode(texts.map((text) => text.replaceAll("\t", " ")).join("\t"));
  return `ID3-${CODE_VERSION}-${toBase32([...body, ...crc32(body)])}-END`;
}

/**
 * The first whole code in some text, or null.
 * @param {string} text
 * @returns {Code | null}
 */
export function readCode(text) {
  const letters = text.replace(/[\s\u00ad\u200b\u2060]/g, "").toUpperCase();
  for (const [, version, base32] of letters.matchAll(/ID3-([12])-([A-Z2-7]+)-END/g)) {
    const bytes = fromBase32(base32);
    const body = bytes.slice(0, -4);
    const [id, digest, time, ...fields] = new TextDecoder().decode(body).split("\t");
    if (fields.length && crc32(body).join() === bytes.slice(-4).join()) {
      return { version: Number(version), id, digest, time: parseInt(time, 36), fields };
    }
  }
  return null;
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return [24, 16, 8, 0].map((shift) => (~crc >>> shift) & 255);
}

/** @param {number[]} bytes */
function toBase32(bytes) {
  const bits = bytes.map((byte) => byte.toString(2).padStart(8, "0")).join("");
  return bits.replace(/.{1,5}/g, (five) => LETTERS[parseInt(five.padEnd(5, "0"), 2)]);
}

/** @param {string} letters */
function fromBase32(letters) {
  const fives = Array.from(letters, (each) => LETTERS.indexOf(each).toString(2).padStart(5, "0"));
  return Uint8Array.from(fives.join("").match(/.{8}/g) ?? [], (eight) => parseInt(eight, 2));
}
