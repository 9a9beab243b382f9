// A student's answers: which are still open, and how they go into a code and come out of one.

import { CODE_VERSION } from "./code.mjs";
import { isFinished, treeFromRecord, treeRecord } from "./menu_tree.mjs";

/**
 * @typedef {import("./problem.mjs").Problem} Problem
 * @typedef {string | import("./menu_tree.mjs").MenuNode} Answer
 */

/**
 * @param {Problem} problem
 * @returns {Answer[]}
 */
export function blankAnswers(problem) {
  return problem.questions.map(([kind]) => (kind === "tree" ? {} : ""));
}

/**
 * @param {string} typed
 * @param {string} pattern
 */
export function isNumber(typed, pattern) {
  return new RegExp(`^(?:${pattern})$`).test(typed.trim());
}

/**
 * The names, such as Q3, of the questions that have no answer that can be marked.
 * @param {Answer[]} answers
 * @param {Problem} problem
 * @param {string} numberPattern
 */
export function openQuestions(answers, problem, numberPattern) {
  return answers.flatMap((answer, at) => {
    const isChosen = ["attribute", "class"].includes(problem.questions[at][0]);
    let isDone;
    if (typeof answer !== "string") isDone = isFinished(answer, problem);
    else isDone = isChosen ? answer !== "" : isNumber(answer, numberPattern);
    return isDone ? [] : [`Q${at + 1}`];
  });
}

/**
 * @param {Answer} answer
 * @param {Problem} problem
 */
export function fieldOf(answer, problem) {
  if (typeof answer === "string") return answer.trim();
  return answer.choice ? JSON.stringify(treeRecord(answer, problem)) : "";
}

/**
 * A code's answers over those that are here. Where the code has none, these stay.
 * @param {Answer[]} here
 * @param {import("./code.mjs").Code} code
 * @param {Problem} problem
 */
export function withCode(here, code, problem) {
  const answers = [...here];
  /** @type {string[]} */
  const replaced = [];
  let lostTree = false;
  for (const [at, field] of code.fields.entries()) {
    const isTree = typeof here[at] !== "string";
    const present = fieldOf(here[at], problem);
    if (!field || field === present) continue;
    if (isTree && code.version !== CODE_VERSION) {
      lostTree = true; // it is text, which only the marker reads
      continue;
    }
    answers[at] = isTree ? treeFromRecord(JSON.parse(field)) : field;
    if (present) replaced.push(`Q${at + 1}`);
  }
  return { answers, replaced, lostTree };
}
