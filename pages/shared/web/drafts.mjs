// Text that must outlive even a sudden reload. Unlike IndexedDB, localStorage is written at once.

const PREFIX = "id3lab draft ";

/**
 * A browser may forbid storage, and then throws at any use of it.
 * @template T
 * @param {() => T} action
 * @returns {T | null}
 */
export function unlessForbidden(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export const drafts = {
  /** @param {string} name */
  get: (name) => unlessForbidden(() => localStorage.getItem(PREFIX + name)),

  /**
   * @param {string} name
   * @param {string | null} text null deletes the draft
   * @returns {boolean} false if storage is full or forbidden
   */
  set(name, text) {
    const write = () =>
      text === null
        ? localStorage.removeItem(PREFIX + name)
        : localStorage.setItem(PREFIX + name, text);
    return unlessForbidden(write) !== null;
  },

  /** @param {string} start */
  names(start) {
    const keys = unlessForbidden(() => Object.keys(localStorage)) ?? [];
    return keys
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length));
  },

  clear() {
    for (const name of drafts.names("")) drafts.set(name, null);
  },
};
