// One question: its choices or its box, and the prepared feedback.

import { make, makeButton } from "./elements.mjs";
import { feedbackFor } from "./look_up.mjs";
import { outcomeOf } from "./outline.mjs";

/**
 * @typedef {import("./format.mjs").Question} Question
 * @typedef {import("./outline.mjs").Answer} Answer
 */

const EMPTY = "Type a number first.";
const UNREADABLE =
  "This box does not calculate. Type the result as a number, such as 0.25, 1/4 or 25%.";

export class QuestionCard {
  #prompt = make("div", { className: "course-prompt", id: "course-prompt", tabIndex: -1 });
  #box = make("input", { inputMode: "decimal", autocomplete: "off", maxLength: 200 });
  #check = makeButton("Check", () => this.#checkBox(), "course-onward");
  #reveal = makeButton("Show the answer", () => this.#askForAnswer(), "course-quiet");
  #feedback = make("div", { className: "course-feedback", role: "status" });
  #choices;
  #onanswer;

  /**
   * @param {Question} question
   * @param {string} count such as "Question 2 of 9"
   * @param {Answer} answer
   * @param {(answer: Answer) => void} onanswer
   */
  constructor(question, count, answer, onanswer) {
    this.question = question;
    this.answer = answer;
    this.#onanswer = onanswer;
    this.#prompt.innerHTML = question.prompt;
    this.#choices = question.choices.map((text) => makeButton(text, () => this.#give(text)));
    this.#box.placeholder = "Your answer";
    this.#box.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault(); // or this press would also reach the button that gets the focus
      this.#checkBox();
    };
    /** Where the answer is given. */
    this.field = this.#choices.length
      ? make("div", { className: "course-choices", role: "group" }, ...this.#choices)
      : make("div", { className: "course-typed" }, this.#box, this.#check);
    const labelled = this.#choices.length ? this.field : this.#box;
    labelled.setAttribute("aria-labelledby", this.#prompt.id);
    const counter = make("p", { className: "course-count" }, count);
    this.element = make("section", { className: "course-question", ariaLabel: count });
    this.element.append(counter, this.#prompt, this.field, this.#feedback, this.#reveal);
    this.#draw();
  }

  get outcome() {
    return outcomeOf(this.question, this.answer);
  }

  /** On a touch screen the box is left alone, since its keyboard would cover the picture. */
  focus() {
    const typing = !this.#choices.length && this.outcome === "open";
    const target = typing && matchMedia("(pointer: fine)").matches ? this.#box : this.#prompt;
    target.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  #checkBox() {
    const text = this.#box.value.trim();
    if (feedbackFor(this.question, text)) return this.#give(text);
    if (this.outcome !== "open") return;
    this.#say("unsure", make("p", {}, text ? UNREADABLE : EMPTY));
    this.#box.focus();
  }

  /** @param {string} text */
  #give(text) {
    if (this.outcome === "open") this.#change({ text, shown: false });
  }

  #askForAnswer() {
    this.#change({ ...this.answer, shown: true });
  }

  /** @param {Answer} answer */
  #change(answer) {
    this.answer = answer;
    this.#draw();
    this.#onanswer(answer);
    const isLong = this.#feedback.offsetHeight > innerHeight / 2;
    this.#feedback.scrollIntoView({ block: isLong ? "start" : "nearest" });
  }

  #draw() {
    const { question, answer, outcome } = this;
    const finished = outcome !== "open";
    const text = answer.shown ? question.answer : answer.text;
    const feedback = feedbackFor(question, text);
    this.element.dataset.question = question.id;
    this.element.dataset.outcome = outcome;
    this.#box.value = text;
    this.#box.readOnly = this.#check.hidden = this.#reveal.hidden = finished;
    this.#box.ariaInvalid = String(feedback?.verdict === "wrong");
    for (const [at, button] of this.#choices.entries()) {
      button.ariaPressed = String(question.choices[at] === text);
      button.ariaDisabled = String(finished);
    }

    const explanation = make("div", { innerHTML: finished ? question.explanation : "" });
    if (answer.shown) {
      this.#say("shown", make("p", {}, "The answer: ", make("b", {}, text)), explanation);
    } else if (feedback) {
      this.#say(feedback.verdict, make("div", { innerHTML: feedback.html }), explanation);
    }
  }

  /**
   * @param {string} verdict
   * @param {HTMLElement[]} content
   */
  #say(verdict, ...content) {
    this.element.dataset.verdict = verdict;
    this.#feedback.replaceChildren(...content);
  }
}
