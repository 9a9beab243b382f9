// What posted.py puts in the file, and how a student's id finds their problem in it.

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} story
 * @property {string[]} rules
 * @property {string[][]} table the header, then the rows
 * @property {[string, string[]][]} attributes each name and its values; a number has none
 * @property {string[]} classes
 * @property {boolean} subsets whether a branch may take several values
 * @property {[string, string][]} questions each one's kind and text
 *
 * @typedef {object} Content
 * @property {string} salt
 * @property {number} rounds
 * @property {string} stem the start of a downloaded file's name
 * @property {string} number a pattern for the answers that count as numbers
 * @property {Record<string, Problem>} problems by the hash of an id
 */

/**
 * The hash is the same as `lookup_key` in posted.py.
 * @param {Content} content
 * @param {string} id
 * @returns {Promise<Problem | undefined>}
 */
export async function problemOf(content, id) {
  const utf8 = new TextEncoder();
  const lower = id.normalize("NFKC").toLowerCase();
  const plain = utf8.encode(lower.replace(/^0+(?=[0-9]+$)/, ""));
  const secret = await crypto.subtle.importKey("raw", plain, "PBKDF2", false, ["deriveBits"]);
  const salt = utf8.encode(content.salt);
  const how = { name: "PBKDF2", hash: "SHA-256", salt, iterations: content.rounds };
  const bytes = new Uint8Array(await crypto.subtle.deriveBits(how, secret, 64));
  return content.problems[Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")];
}

/**
 * The same for every way to type one id.
 * @param {string} id
 */
export function plainId(id) {
  return id.toLowerCase().replace(/^0+/, "");
}
