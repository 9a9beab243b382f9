// The course file's progress, kept in the browser.

import { unlessForbidden } from "../../../render/storage_guard.mjs";
import { NO_ANSWER } from "./outline.mjs";

/**
 * @typedef {import("./format.mjs").Question} Question
 * @typedef {import("./outline.mjs").Answer} Answer
 */

const VERSION = 1;
const PREFIX = `id3lab course ${VERSION} `;
const NOT_KEPT = "This window cannot keep your progress, so it is lost when you leave.";

/** Each answer is an entry of its own, so that two tabs never undo each other's work. */
export class BrowserProgress {
  /** @type {Map<string, unknown>} what the browser has refused to store */
  #unstored = new Map();

  get warning() {
    return this.#unstored.size ? NOT_KEPT : "";
  }

  get keptWhere() {
    return this.warning ? "" : "Your progress is kept in this browser.";
  }

  /** @returns {string} */
  get place() {
    return this.#read("place") ?? "";
  }

  /** @param {string} screenId */
  keepPlace(screenId) {
    this.#write("place", screenId);
    // The address is then this tab's own place, and a link to the screen.
    unlessForbidden(() => history.replaceState(null, "", `#${encodeURI(screenId)}`));
  }

  /**
   * @param {Question} question
   * @returns {Answer}
   */
  answerTo(question) {
    return this.#read(`answer ${question.id}`) ?? NO_ANSWER;
  }

  /**
   * @param {Question} question
   * @param {Answer} answer
   */
  keepAnswer(question, answer) {
    this.#write(`answer ${question.id}`, answer);
  }

  /** @param {string} name */
  #read(name) {
    const stored = () => JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
    return this.#unstored.get(name) ?? unlessForbidden(stored);
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  #write(name, value) {
    try {
      localStorage.setItem(PREFIX + name, JSON.stringify(value));
      this.#unstored.delete(name);
    } catch {
      this.#unstored.set(name, value);
    }
  }
}
