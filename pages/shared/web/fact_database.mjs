// The student's work in IndexedDB.
//
// An entry's key is ["fact", key], ["contents", key] or ["last", "view"]. Any other is version 1's.

import { unlessForbidden } from "./drafts.mjs";

/**
 * @typedef {{ time: number, value: string | null }} Fact
 * @typedef {{ key: string[], value: any, time: number }} Entry
 * @typedef {object} Changes
 * @property {Map<string, Fact>} facts
 * @property {Map<string, string>} contents
 * @property {Entry[]} old version 1's entries, to delete
 * @property {string | null} view
 */

export const CLEARED = '["cleared",""]';

/**
 * Of two versions of a fact the newer stays, by the rule of Fact.beats in Python.
 * @param {Fact} fact
 * @param {Fact | undefined} other
 */
export function beats(fact, other) {
  if (!other) return true;
  if (fact.time !== other.time) return fact.time > other.time;
  return (fact.value ?? "") > (other.value ?? "");
}

/** @param {string} key */
const namesContent = (key) => key.startsWith('["content",') || key.startsWith('["version",');

/**
 * The key of the table's content that this fact needs, if it needs one.
 * @param {string} key
 * @param {string | null} value
 * @returns {string | null}
 */
export function contentNamedBy(key, value) {
  const named = namesContent(key) ? JSON.parse(value ?? "null") : null;
  return named?.content ?? named;
}

/** @param {string} kind */
const ofKind = (kind) => IDBKeyRange.bound([kind], [kind, []]);

/** @type {(request: IDBRequest) => Promise<any>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class FactDatabase {
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {Set<IDBTransaction>} */
  #transactions = new Set();

  /** @returns {Promise<{ old: Entry[], last: string | undefined }>} */
  async lastViewAndOldEntries() {
    const store = await this.#open("readonly");
    /** @type {string[][]} */
    const keys = await result(store.getAllKeys());
    const oldKeys = keys.filter(([kind]) => !["fact", "contents", "last"].includes(kind));
    const old = await Promise.all(oldKeys.map((key) => result(store.get(key))));
    const last = await result(store.get(["last", "view"]));
    return { old, last: last?.value };
  }

  /** @returns {Promise<{ facts: [string, Fact][], held: Set<string> }>} */
  async read() {
    const store = await this.#open("readonly");
    /** @type {[Entry[], string[][]]} */
    const [entries, keys] = await Promise.all([
      result(store.getAll(ofKind("fact"))),
      result(store.getAllKeys(ofKind("contents"))),
    ]);
    return {
      facts: entries.map(({ key, time, value }) => [key[1], { time, value }]),
      held: new Set(keys.map((key) => key[1])),
    };
  }

  /**
   * @param {string} key
   * @returns {Promise<string | undefined>}
   */
  async content(key) {
    const store = await this.#open("readonly");
    return (await result(store.get(["contents", key])))?.value;
  }

  /**
   * All of the changes or none. Gives the keys of the contents, if those may have changed.
   * @param {Changes} changes
   */
  async write(changes) {
    const store = await this.#open("readwrite");
    const complete = new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = reject;
    });
    const [held] = await Promise.all([put(store, changes), complete]);
    return held;
  }

  /** Says whether there was anything to stop. */
  abort() {
    for (const transaction of this.#transactions) unlessForbidden(() => transaction.abort());
    return this.#transactions.size > 0;
  }

  /** @param {IDBTransactionMode} mode */
  async #open(mode) {
    this.#database ??= await this.#connect();
    const transaction = this.#database.transaction("work", mode);
    this.#transactions.add(transaction);
    for (const end of ["complete", "abort"]) {
      transaction.addEventListener(end, () => this.#transactions.delete(transaction));
    }
    return transaction.objectStore("work");
  }

  async #connect() {
    const opening = indexedDB.open("id3lab", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("work", { keyPath: "key" });
    /** @type {IDBDatabase} */
    const database = await result(opening);
    database.onclose = () => (this.#database = null);
    return database;
  }
}

/**
 * @param {IDBObjectStore} store
 * @param {Changes} changes
 */
async function put(store, { facts, contents, old, view }) {
  if (view) store.put({ key: ["last", "view"], value: view });
  const keys = [...facts.keys()];
  const [clearing, ...stored] = await Promise.all(
    [CLEARED, ...keys].map((key) => result(store.get(["fact", key]))),
  );
  const cleared = Math.max(clearing?.time ?? 0, facts.get(CLEARED)?.time ?? 0);
  [...facts].forEach(([key, fact], index) => {
    const stands = fact.time >= cleared && beats(fact, stored[index]);
    if (stands) store.put({ key: ["fact", key], ...fact });
  });
  for (const [key, value] of contents) store.put({ key: ["contents", key], value });
  for (const { key } of old) store.delete(key);
  const tablesChanged = contents.size > 0 || facts.has(CLEARED) || keys.some(namesContent);
  return tablesChanged ? deleteUnused(store, cleared) : null;
}

/**
 * Delete for good what the student has cleared or removed. Gives the contents that stay.
 * @param {IDBObjectStore} store
 * @param {number} cleared
 */
async function deleteUnused(store, cleared) {
  const used = new Set();
  for (const { key, time, value } of await result(store.getAll(ofKind("fact")))) {
    if (time < cleared) store.delete(key);
    else used.add(contentNamedBy(key[1], value));
  }
  /** @type {string[][]} */
  const keys = await result(store.getAllKeys());
  for (const [kind, key] of keys) if (kind === "table" && !cleared) used.add(key); // version 1's
  const contents = keys.filter(([kind]) => kind === "contents").map(([, key]) => key);
  for (const key of contents) if (!used.has(key)) store.delete(["contents", key]);
  return new Set(contents.filter((key) => used.has(key)));
}
