// The course's parts as they arrive, the path through them, and how far the student has come.

import { unpacked } from "../../../render/web/unpacked.mjs";
import { feedbackFor } from "./look_up.mjs";

/**
 * @typedef {import("./format.mjs").Heading} Heading
 * @typedef {import("./format.mjs").Part} Part
 * @typedef {import("./format.mjs").Screen} Screen
 * @typedef {import("./format.mjs").Question} Question
 *
 * @typedef {object} Answer
 * @property {string} text what the student last checked
 * @property {boolean} shown whether they asked to see the answer
 *
 * @typedef {"open" | "solved" | "shown"} Outcome
 * @typedef {{ questions: number, finished: number, solved: number }} Tally
 *
 * @typedef {object} Progress Where a host keeps the student's work.
 * @property {(question: Question) => Answer} answerTo
 * @property {(question: Question, answer: Answer) => void} keepAnswer
 * @property {(screenId: string) => void} keepPlace
 * @property {string} warning why the work is not being kept, or ""
 * @property {string} keptWhere a sentence for the list of contents
 */

/** @type {Answer} */
export const NO_ANSWER = { text: "", shown: false };

/**
 * @param {Question} question
 * @param {Answer} answer
 * @returns {Outcome}
 */
export function outcomeOf(question, { text, shown }) {
  if (shown) return "shown";
  return feedbackFor(question, text)?.verdict === "right" ? "solved" : "open";
}

/**
 * @param {Screen[]} screens
 * @param {Pick<Progress, "answerTo">} progress
 * @returns {Tally}
 */
export function tallyOf(screens, progress) {
  const questions = screens.flatMap((screen) => screen.questions);
  const outcomes = questions.map((question) => outcomeOf(question, progress.answerTo(question)));
  return {
    questions: outcomes.length,
    finished: outcomes.filter((outcome) => outcome !== "open").length,
    solved: outcomes.filter((outcome) => outcome === "solved").length,
  };
}

export class Outline {
  /** @type {Map<string, Part>} those that have arrived */
  parts = new Map();

  /** @param {Heading[]} headings */
  constructor(headings) {
    this.headings = headings;
    this.main = headings.filter(({ kind }) => kind === "main");
  }

  /** @param {string} packed */
  async receive(packed) {
    /** @type {Part} */
    const part = await unpacked(packed);
    this.parts.set(part.id, part);
  }

  /**
   * The part of a screen's id, or of a part's own. An unknown one leads to the start.
   * @param {string} place
   */
  headingOf(place) {
    const [partId] = place.split("/");
    return this.headings.find(({ id }) => id === partId) ?? this.headings[0];
  }

  /** @param {Heading} heading */
  mainAfter(heading) {
    const later = this.headings.slice(this.headings.indexOf(heading) + 1);
    return later.find(({ kind }) => kind === "main");
  }

  /** @param {Heading} heading */
  mainBefore(heading) {
    const earlier = this.headings.slice(0, this.headings.indexOf(heading));
    return earlier.findLast(({ kind }) => kind === "main");
  }

  /** @param {Heading} heading */
  sidePathAfter(heading) {
    const next = this.headings[this.headings.indexOf(heading) + 1];
    return next?.kind === "side" ? next : undefined;
  }

  /** The screens of the main path, or null until all of them have arrived. */
  get mainScreens() {
    if (!this.main.every(({ id }) => this.parts.has(id))) return null;
    return this.main.flatMap(({ id }) => this.parts.get(id)?.screens ?? []);
  }
}
