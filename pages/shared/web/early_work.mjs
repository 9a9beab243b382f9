// What a session makes before it has the stored work is based on a guess, so it cannot join the
// store. It waits in localStorage, and if the page is reloaded first, the next session joins the two.

import { drafts } from "./drafts.mjs";

/** @typedef {import("./browser_store.mjs").Update} Update */

const EARLY = "early ";

export class EarlyWork {
  /** @type {Map<string, import("./browser_store.mjs").Row>} */
  #changes = new Map();
  /** @type {Record<string, string>} */
  #contents = {};
  #stepped = false;
  #batch = 0;
  #gap = false;
  #name;
  #guess;

  /** @param {Update} first */
  constructor({ visit, guess }) {
    this.#name = EARLY + visit;
    this.#guess = guess;
  }

  /**
   * Says whether a batch before this one has just proved to be lost.
   * @param {Update} update
   */
  add({ facts, contents, whole, batches: [before, after] }) {
    const lost = !whole && before > this.#batch;
    this.#gap = lost || (this.#gap && !whole);
    this.#batch = after;
    const guessed = new Set(this.#guess?.facts.map(String));
    for (const row of facts) if (!guessed.has(String(row))) this.#changes.set(row[0], row);
    Object.assign(this.#contents, contents);
    return lost;
  }

  /**
   * Says whether all of it is kept.
   * @param {string} view
   * @param {boolean} stepped
   */
  keep(view, stepped) {
    this.#stepped ||= stepped;
    if (!this.#changes.size && !this.#stepped) return !this.#gap;
    const facts = [...this.#changes.values()];
    const named = facts.join(" ") + this.#guess?.facts.join(" ");
    const contents = Object.entries(this.#contents).filter(([key]) => named.includes(key));
    const work = { facts, view, contents: Object.fromEntries(contents), stepped: this.#stepped };
    const text = JSON.stringify({ ...work, guess: this.#guess, at: Date.now() });
    return drafts.set(this.#name, text) && !this.#gap;
  }

  /** That of other sessions, oldest first, and the names to delete once it is all in the store. */
  leftByOthers() {
    const others = drafts.names(EARLY).filter((name) => name !== this.#name);
    const works = others.flatMap((name) => JSON.parse(drafts.get(name) ?? "[]"));
    works.sort((one, other) => one.at - other.at);
    return { works, names: [...others, this.#name] };
  }
}
