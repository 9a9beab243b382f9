// The list of parts and their screens, with what the student has finished.

import { make, makeButton } from "./elements.mjs";
import { tallyOf } from "./outline.mjs";

/**
 * @typedef {import("./format.mjs").Heading} Heading
 * @typedef {import("./outline.mjs").Tally} Tally
 */

export class Contents {
  #summary = make("p", { className: "course-summary" });
  /** @type {Map<Heading, HTMLDetailsElement>} the parts whose screens are not listed yet */
  #waiting = new Map();
  #outline;
  #progress;
  #current;
  #go;

  /**
   * @param {import("./outline.mjs").Outline} outline
   * @param {import("./outline.mjs").Progress} progress
   * @param {string} current the screen that the student came from
   * @param {(place: string) => void} go
   */
  constructor(outline, progress, current, go) {
    this.#outline = outline;
    this.#progress = progress;
    this.#current = current;
    this.#go = go;
    const groups = new Set(outline.headings.map(({ group }) => group));
    const lists = make("div", { className: "course-groups" });
    for (const group of groups) {
      const headings = outline.headings.filter((heading) => heading.group === group);
      const entries = headings.map((heading) => this.#entry(heading));
      lists.append(make("section", {}, make("h3", {}, group), ...entries));
    }
    this.element = make("div", { className: "course-contents" }, this.#summary, lists);
    this.fill();
  }

  /** Add what is known of the parts that have arrived since. */
  fill() {
    for (const [heading, entry] of this.#waiting) {
      const screens = this.#outline.parts.get(heading.id)?.screens;
      if (!screens) continue;
      this.#waiting.delete(heading);
      entry.firstElementChild?.append(tallyElement(tallyOf(screens, this.#progress)));
      entry.lastElementChild?.replaceChildren(...screens.map((each) => this.#screenButton(each)));
    }
    const screens = this.#outline.mainScreens;
    const words = screens ? summaryOf(tallyOf(screens, this.#progress)) : "";
    this.#summary.textContent = `${words} ${this.#progress.keptWhere}`;
  }

  /** @param {Heading} heading */
  #entry(heading) {
    if (heading.kind === "reference") {
      return makeButton(heading.title, () => this.#go(heading.id), "course-entry");
    }
    const number = this.#outline.main.indexOf(heading) + 1;
    const title = number ? `${number}. ${heading.title}` : `Optional: ${heading.title}`;
    const open = heading === this.#outline.headingOf(this.#current);
    const summary = make("summary", { className: "course-entry" }, make("span", {}, title));
    const entry = make("details", { open }, summary, make("div", {}, "Loading…"));
    this.#waiting.set(heading, entry);
    return entry;
  }

  /** @param {import("./format.mjs").Screen} screen */
  #screenButton(screen) {
    const button = makeButton("", () => this.#go(screen.id), "course-entry");
    button.append(make("span", {}, screen.title), tallyElement(tallyOf([screen], this.#progress)));
    if (screen.id === this.#current) button.ariaCurrent = "page";
    return button;
  }
}

/** @param {Tally} tally */
function tallyElement({ questions, finished }) {
  if (!finished) return "";
  if (finished < questions) return make("small", {}, `${finished} of ${questions}`);
  return make("small", { className: "course-done", role: "img", ariaLabel: "finished" }, "✓");
}

/** @param {Tally} tally */
function summaryOf({ questions, finished, solved }) {
  if (!finished) return `The course has ${questions} questions.`;
  const shown = finished - solved;
  const opening = finished === questions ? "You have finished the course. " : "";
  const helped = shown ? `, and asked for the answer to ${shown}` : "";
  return `${opening}You have solved ${solved} of the ${questions} questions${helped}.`;
}
