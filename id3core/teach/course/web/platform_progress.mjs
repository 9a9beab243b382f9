// The course package's progress, kept by the learning platform, and so the same on every device.
//
// SCORM 1.2 keeps 4,096 characters, which is too few for the answers or even the questions' ids.
// So it holds "VERSION|MARKS|PLACE". A mark is a finished question's key, and a sign for how.

import { NO_ANSWER, outcomeOf, tallyOf } from "./outline.mjs";

/**
 * @typedef {import("./format.mjs").Question} Question
 * @typedef {import("./outline.mjs").Answer} Answer
 * @typedef {NonNullable<ReturnType<
 *   typeof import("../../../render/scorm/platform.mjs").connectToPlatform>>} Platform
 */

const VERSION = "1";
const KEY_LENGTH = 5;
const SIGNS = { solved: "+", shown: "-" };
const MARK = /(\w+)([+-])/g;
const NOT_KEPT =
  "The learning platform has not saved your latest progress. Check your connection, or open this activity again.";

/**
 * A hash (FNV-1a) of the id. Unlike a position, it stays the same when questions are added.
 * @param {Question} question
 */
export function keyOf({ id }) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(id)) hash = Math.imul(hash ^ byte, 0x01000193);
  return ((hash >>> 0) % 36 ** KEY_LENGTH).toString(36);
}

export class PlatformProgress {
  keptWhere = "Your learning platform keeps your progress, and is told your score.";
  place = "";
  /** @type {Map<string, string>} signs by key */
  #marks = new Map();
  /** @type {Map<string, Answer>} as they were typed in this visit, by id */
  #answers = new Map();
  #platform;
  #outline;

  /**
   * @param {Platform} platform
   * @param {import("./outline.mjs").Outline} outline
   */
  constructor(platform, outline) {
    this.#platform = platform;
    this.#outline = outline;
    const [version, marks, place] = platform.saved.split("|");
    if (version !== VERSION) return;
    this.place = place;
    for (const [, key, sign] of marks.matchAll(MARK)) this.#marks.set(key, sign);
  }

  get warning() {
    return this.#platform.keeping ? "" : NOT_KEPT;
  }

  /** @param {string} screenId */
  keepPlace(screenId) {
    this.place = screenId;
    this.report();
  }

  /**
   * @param {Question} question
   * @returns {Answer}
   */
  answerTo(question) {
    const sign = this.#marks.get(keyOf(question));
    const earlier = sign ? { text: question.answer, shown: sign === SIGNS.shown } : NO_ANSWER;
    return this.#answers.get(question.id) ?? earlier;
  }

  /**
   * @param {Question} question
   * @param {Answer} answer
   */
  keepAnswer(question, answer) {
    const outcome = outcomeOf(question, answer);
    this.#answers.set(question.id, answer);
    if (outcome === "open") this.#marks.delete(keyOf(question));
    else this.#marks.set(keyOf(question), SIGNS[outcome]);
    this.report();
  }

  /** The score is the percentage of the main path's questions that the student has solved. */
  report() {
    const saved = [VERSION, [...this.#marks].flat().join(""), this.place].join("|");
    const screens = this.#outline.mainScreens;
    if (!screens || !this.#marks.size) return this.#platform.report({ saved, completed: false });
    const { questions, finished, solved } = tallyOf(screens, this);
    const score = Math.floor((100 * solved) / questions);
    this.#platform.report({ saved, completed: finished === questions, score });
  }
}
