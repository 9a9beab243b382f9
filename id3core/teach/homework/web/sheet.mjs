// Draws a problem: its table, its rules, and a control for each question.

import { isNumber } from "./answers.mjs";
import { byId, element, menu, numberBox } from "./controls.mjs";
import { treeEditor } from "./tree_editor.mjs";

/** @typedef {import("./problem.mjs").Problem} Problem */

/** @param {Problem} problem */
export function showProblem({ story, rules, table }) {
  byId("story").textContent = story;
  byId("rules").replaceChildren(...rules.map((rule) => element("li", {}, rule)));
  const rows = table.map((cells, at) =>
    element("tr", {}, ...cells.map((cell) => element(at ? "td" : "th", {}, cell))),
  );
  byId("table").replaceChildren(...rows);
}

/** The class stays in view in a wide table, so it may not be obvious that others are hidden. */
export function watchTableWidth() {
  const frame = byId("table-frame");
  const observer = new ResizeObserver(() => {
    byId("wide").hidden = frame.scrollWidth <= frame.clientWidth;
  });
  observer.observe(frame);
  observer.observe(byId("table"));
}

/**
 * @param {Problem} problem
 * @param {import("./answers.mjs").Answer[]} answers they are changed in place
 * @param {string} numberPattern
 * @param {() => void} changed
 */
export function showQuestions(problem, answers, numberPattern, changed) {
  /** @type {Record<string, Record<string, string[][]>>} */
  const menus = {
    attribute: {
      Attributes: problem.attributes.map(([name]) => [name, name]),
      "No test": [["leaf", "It is a leaf"]],
    },
    class: { Classes: problem.classes.map((name) => [name, name]) },
  };
  const isValid = (/** @type {string} */ typed) => isNumber(typed, numberPattern);

  const items = problem.questions.map(([kind, text], at) => {
    const words = element("span", {}, element("b", {}, `Q${at + 1} `), text);
    const answer = answers[at];
    if (typeof answer !== "string") {
      return element("li", {}, words, treeEditor(answer, problem, changed));
    }
    const change = (/** @type {string} */ value) => {
      answers[at] = value;
      changed();
    };
    const label = element("label", { className: "question" }, words);
    if (kind in menus) {
      label.append(menu(menus[kind], answer, change));
      return element("li", {}, label);
    }
    const { box, complaint } = numberBox(answer, change, isValid, "0.47");
    label.append(box);
    return element("li", {}, label, complaint);
  });
  byId("questions").replaceChildren(...items);
}
