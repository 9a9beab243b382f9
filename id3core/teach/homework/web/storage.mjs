// Keeps a student's work in the browser. A platform's frame may forbid that, which is no error.

import { blankAnswers } from "./answers.mjs";
import { plainId } from "./problem.mjs";

/**
 * @typedef {import("./problem.mjs").Problem} Problem
 * @typedef {"localStorage" | "sessionStorage"} Store
 *
 * @typedef {object} Work
 * @property {number} version
 * @property {number} time of the last change, in seconds since 1970
 * @property {number} [after] the time in a code that it continues, by another device's clock
 * @property {import("./answers.mjs").Answer[]} answers
 *
 * @typedef {{ choice?: string, threshold?: string, left?: string[], children?: OldNode[] }} OldNode
 */

const VERSION = 2;
const PREFIX = "id3lab homework";
let allowed = true;

export function canKeep() {
  return allowed;
}

/**
 * @param {Store} store
 * @param {string} key
 */
function read(store, key) {
  try {
    return JSON.parse(window[store].getItem(`${PREFIX} ${key}`) ?? "null");
  } catch {
    allowed = false;
    return null;
  }
}

/**
 * @param {Store} store
 * @param {string} key
 * @param {unknown} value null removes it
 */
function write(store, key, value) {
  try {
    if (value === null) window[store].removeItem(`${PREFIX} ${key}`);
    else window[store].setItem(`${PREFIX} ${key}`, JSON.stringify(value));
  } catch {
    allowed = false;
  }
}

/**
 * The id that this tab has open, so that a reload does not ask for it again.
 * @param {string} salt
 * @returns {string | null}
 */
export function openId(salt) {
  return read("sessionStorage", `id ${salt}`);
}

/**
 * @param {string} salt
 * @param {string | null} id
 */
export function setOpenId(salt, id) {
  write("sessionStorage", `id ${salt}`, id);
}

/** One student's work on one set. */
export class Shelf {
  /**
   * @param {string} title two sets may have the same problem
   * @param {Problem} problem
   * @param {string} id
   */
  constructor(title, problem, id) {
    this.problem = problem;
    // Not by the id's hash, which changes when the file is posted again for a new student.
    this.oldKey = `${problem.code} ${plainId(id)}`;
    this.key = `${this.oldKey} in ${title}`;
  }

  /** @returns {Work} */
  load() {
    const work = read("localStorage", this.key);
    if (work) return work;
    const old = read("localStorage", this.oldKey);
    const answers = old ? upgraded(old.answers, this.problem) : blankAnswers(this.problem);
    return { version: VERSION, time: old?.time ?? 0, answers };
  }

  /** @param {Work} work */
  save(work) {
    write("localStorage", this.key, work);
  }

  erase() {
    write("localStorage", this.oldKey, null);
    write("localStorage", this.key, null);
  }

  /** @param {StorageEvent} event */
  isChangedBy(event) {
    return event.key === `${PREFIX} ${this.key}`;
  }
}

/**
 * Version 1 kept only the chosen test of each node.
 * @param {(string | OldNode)[]} answers
 * @param {Problem} problem
 */
function upgraded(answers, problem) {
  /**
   * @param {OldNode} old
   * @returns {import("./menu_tree.mjs").MenuNode}
   */
  function node({ choice, threshold = "", left = [], children = [] }) {
    if (!choice?.startsWith("test")) return { choice };
    const [, domain] = problem.attributes[Number(choice.slice(5))];
    const ticked = left.map((value) => domain.indexOf(value));
    return { choice, tests: { [choice]: { threshold, ticked, children: children.map(node) } } };
  }
  return answers.map((answer) => (typeof answer === "string" ? answer : node(answer)));
}
