// The boxes and buttons of one node's worksheet: what is in each, and its mark.

import { drafts } from "../shared/web/drafts.mjs";

const AFTER_STEPS = '.chosen .field:not([data-verdict="right"]) input, input[data-kind="score"]';
const LONG_ANSWER = 9; // characters; the box then widens, so that arithmetic can be read
const ZERO = /^0([.,]0*)?$/;

export class AnswerBoxes {
  place = "";
  /** @type {Record<string, string[]>} by box: the text that was sent, and its verdict */
  answers = {};
  /** @type {WeakSet<HTMLInputElement>} those typed in since they were last left */
  typing = new WeakSet();

  /** @param {HTMLElement} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    sheet.addEventListener("input", ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      // A box is marked only once it is left, and until then its text is kept as a draft.
      this.typing.add(target);
      drafts.set(this.draftOf(target), target.value);
      this.showMark(target);
    });
  }

  all() {
    return [...this.sheet.querySelectorAll("input")];
  }

  /** @param {HTMLInputElement} input */
  draftOf(input) {
    return `${this.place} ${input.dataset.box}`;
  }

  /** @param {Element} element */
  answerIn(element) {
    return this.answers[element.getAttribute("data-box") ?? ""] ?? ["", ""];
  }

  /** @param {HTMLInputElement} input */
  isChanged(input) {
    return input.value.trim() !== this.answerIn(input)[0].trim();
  }

  /**
   * The student has left this box. Returns whether it holds a new answer.
   * @param {HTMLInputElement} input
   */
  finish(input) {
    if (this.typing.delete(input) || this.isChanged(input)) drafts.set(this.draftOf(input), null);
    return this.isChanged(input);
  }

  /**
   * Where Enter leads. After an impurity of 0 that is a leaf, since no score is needed.
   * @param {HTMLInputElement} input
   */
  after(input) {
    const steps = input.closest(".working");
    if (!steps && input.dataset.kind === "impurity" && ZERO.test(input.value.trim())) {
      return this.sheet.querySelector('[data-choice^="leaf"]');
    }
    const run = this.all().filter((each) => each.closest(".working") === steps);
    const next = run[run.indexOf(input) + 1] ?? steps?.parentElement?.querySelector(AFTER_STEPS);
    return next ?? this.sheet.querySelector("[data-choice]");
  }

  /**
   * At the same place, the old boxes go back in, with whatever is being typed in them.
   * @param {string} html
   * @param {string} place
   */
  replace(html, place) {
    const { sheet } = this;
    const staying = place === this.place;
    const old = new Map(this.all().map((input) => [input.dataset.box, input]));
    const active = sheet.contains(document.activeElement) ? document.activeElement : null;
    const scroll = sheet.firstElementChild?.scrollTop ?? 0;
    this.place = place;
    sheet.innerHTML = html;
    if (!staying) return;
    for (const input of this.all()) {
      const kept = old.get(input.dataset.box);
      if (kept) input.replaceWith(kept);
    }
    sheet.firstElementChild?.scrollTo(0, scroll);
    const choice = active?.getAttribute("data-choice");
    const again = this.choices().find((button) => button.dataset.choice === choice) ?? active;
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }

  choices() {
    return [...this.sheet.querySelectorAll("button")].filter((button) => button.dataset.choice);
  }

  /** @param {Record<string, string[]>} answers */
  show(answers) {
    this.answers = answers;
    for (const input of this.all()) {
      const text = drafts.get(this.draftOf(input)) ?? this.answerIn(input)[0];
      if (!this.typing.has(input) && input.value !== text) input.value = text;
      this.showMark(input);
    }
    for (const button of this.choices()) {
      const [choice, verdict] = this.answerIn(button.closest("[data-box]") ?? button);
      button.dataset.verdict = button.dataset.choice === choice ? verdict : "";
    }
  }

  /** @param {HTMLInputElement} input */
  showMark(input) {
    const verdict = this.isChanged(input) ? "" : this.answerIn(input)[1];
    input.parentElement?.setAttribute("data-verdict", verdict);
    input.ariaInvalid = String(verdict === "wrong" || verdict === "unreadable");
    input.classList.toggle("long", input.value.length > LONG_ANSWER);
  }
}

/**
 * @param {Element | null | undefined} element
 * @param {FocusOptions} [options]
 */
export function putCursorIn(element, options) {
  if (element instanceof HTMLElement) element.focus(options);
  if (element instanceof HTMLInputElement) element.select();
}
