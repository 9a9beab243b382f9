// The course's one component, for the file and for the Lessons page. It shows one screen at a time.

import { Contents } from "./contents.mjs";
import { find, make, makeButton } from "./elements.mjs";
import { figureElements, fitToWidth, pictureElement } from "./figure.mjs";
import { feedbackFor } from "./look_up.mjs";
import { NO_ANSWER, outcomeOf, tallyOf } from "./outline.mjs";
import { QuestionCard } from "./question.mjs";

/**
 * @typedef {import("./format.mjs").Screen} Screen
 *
 * @typedef {object} Host
 * @property {import("./outline.mjs").Progress} progress
 * @property {() => void} [fetchParts] called when `lacking` may have changed
 * @property {(page: string, table: string) => void} [openPage] only the app has other pages
 */

const LAYOUT = `
  <div class="course-top">
    <p class="course-where"></p>
    <button type="button" class="course-menu"></button>
    <div class="course-dots" role="img"></div>
  </div>
  <p class="course-warning" role="status"></p>
  <h2 class="course-title" tabindex="-1"></h2>
  <div class="course-body"></div>
  <div class="course-bottom">
    <button type="button" class="course-back">Back</button>
    <button type="button" class="course-next"></button>
    <button type="button" class="course-onward course-down" hidden>Go to the question</button>
  </div>`;
const BAR_HEIGHT = 60; // pixels at the foot of the window that the buttons cover
const IN_VIEW = 0.9; // of a question's choices or box

export class Player {
  /** The screen's id, or a part's id until that part has arrived. */
  place = "";
  #lastLesson = ""; // the screen to return to from a page of reference
  #fromTheEnd = false; // whether a part is being entered by Back
  #moved = false; // whether the student has asked for this place, and so expects the focus there
  /** @type {Screen | null} */
  #screen = null;
  /** @type {QuestionCard | null} */
  #card = null;
  /** @type {Contents | null} */
  #contents = null;
  /** @type {HTMLElement[]} the screen's own, which a question's picture may replace for a time */
  #figure = [];
  #figureBox = make("div", { className: "course-figure" });
  #cardBox = make("div");
  #links = make("div", { className: "course-links" });
  #fieldWatcher = new IntersectionObserver((entries) => this.#pointToQuestion(entries), {
    rootMargin: `0px 0px -${BAR_HEIGHT}px`,
    threshold: IN_VIEW,
  });
  #root;
  #outline;
  #host;

  /**
   * @param {HTMLElement} root
   * @param {import("./outline.mjs").Outline} outline
   * @param {Host} host
   */
  constructor(root, outline, host) {
    this.#root = root;
    this.#outline = outline;
    this.#host = host;
    root.classList.add("id3", "course");
    root.innerHTML = LAYOUT;
    this.#part("menu").onclick = () => (this.#contents ? this.#go(this.place) : this.#list());
    this.#part("back").onclick = () => this.#back();
    this.#part("next").onclick = () => this.#next();
    this.#part("down").onclick = () => this.#card?.focus();
  }

  /** The parts that it needs now or next, and that have not arrived. */
  get lacking() {
    const { headings, parts } = this.#outline;
    const here = this.#heading;
    let needed = [here];
    if (this.#contents) needed = headings;
    else if (this.#screen) needed = [this.#outline.mainAfter(here) ?? here];
    return needed.map(({ id }) => id).filter((id) => !parts.has(id));
  }

  /**
   * Show a place that the host has chosen, such as the one from last time.
   * @param {string} place
   */
  open(place) {
    if (this.#contents || place !== this.#screen?.id) this.#turnTo(place, false, false);
  }

  /** A part has arrived, or the progress has changed elsewhere. */
  refresh() {
    this.#part("warning").textContent = this.#host.progress.warning;
    if (this.#contents) {
      this.#contents.fill();
      this.#drawButtons();
    } else if (!this.#screen) {
      this.#showPlace();
    } else if (this.#card) {
      const { question, answer } = this.#card;
      const { text, shown } = this.#host.progress.answerTo(question);
      const isSame = feedbackFor(question, text) === feedbackFor(question, answer.text);
      if (!isSame || shown !== answer.shown) this.#showQuestion(this.#questionNumber);
    }
  }

  /** @param {string} name */
  #part(name) {
    return find(this.#root, `.course-${name}`);
  }

  get #heading() {
    return this.#outline.headingOf(this.place);
  }

  get #screens() {
    return this.#outline.parts.get(this.#heading.id)?.screens ?? [];
  }

  get #screenNumber() {
    return this.#screen ? this.#screens.indexOf(this.#screen) : -1;
  }

  get #questionNumber() {
    return this.#card && this.#screen ? this.#screen.questions.indexOf(this.#card.question) : -1;
  }

  get #isLastQuestion() {
    return this.#questionNumber + 1 === this.#screen?.questions.length;
  }

  /** Where the student has left a question open, if anywhere. */
  get #firstUnfinished() {
    return this.#outline.mainScreens?.find((screen) => {
      const { questions, finished } = tallyOf([screen], this.#host.progress);
      return finished < questions;
    });
  }

  /** @type {(place: string, fromTheEnd?: boolean) => void} */
  #go(place, fromTheEnd = false) {
    this.#turnTo(place, fromTheEnd, true);
    // Until the part has arrived, its screens' names are not known.
    if (!this.#screen) this.#host.progress.keepPlace(`${this.#heading.id}/`);
  }

  /** @type {(place: string, fromTheEnd: boolean, moved: boolean) => void} */
  #turnTo(place, fromTheEnd, moved) {
    this.place = place;
    this.#fromTheEnd = fromTheEnd;
    this.#moved = moved;
    this.#screen = this.#card = this.#contents = null;
    this.refresh();
  }

  #showPlace() {
    const named = this.#screens.find(({ id }) => id === this.place);
    const screen = named ?? this.#screens.at(this.#fromTheEnd ? -1 : 0);
    if (screen) this.#showScreen(screen);
    else this.#showPage("Loading…", "loading");
    this.#host.fetchParts?.();
  }

  /** @param {Screen} screen */
  #showScreen(screen) {
    const { progress } = this.#host;
    this.#screen = screen;
    if (this.#heading.kind !== "reference") this.#lastLesson = screen.id;
    if (this.#moved) {
      this.place = screen.id;
      progress.keepPlace(screen.id);
    }
    this.#figure = screen.figure.states.some(Boolean) ? figureElements(screen.figure) : [];
    const open = screen.questions.findIndex(
      (question) => outcomeOf(question, progress.answerTo(question)) === "open",
    );
    this.#showQuestion(open < 0 || this.#fromTheEnd ? screen.questions.length - 1 : open);
    const text = make("div", { className: "course-text", innerHTML: screen.text });
    const words = make("div", { className: "course-words" }, text, this.#cardBox, this.#links);
    this.#showPage(screen.title, this.#heading.kind, this.#figureBox, words);
    this.#fitPicture();
  }

  #list() {
    this.#moved = true;
    this.#card = null;
    const current = this.#screen?.id ?? this.place;
    const go = (/** @type {string} */ place) => this.#go(place);
    this.#contents = new Contents(this.#outline, this.#host.progress, current, go);
    this.#showPage("Contents", "contents", this.#contents.element);
    this.#host.fetchParts?.();
  }

  /**
   * @param {string} title
   * @param {string} look
   * @param {HTMLElement[]} content
   */
  #showPage(title, look, ...content) {
    this.#root.dataset.look = look;
    this.#root.dataset.screen = this.#screen?.id ?? "";
    this.#part("title").textContent = title;
    this.#part("body").replaceChildren(...content);
    this.#drawTop();
    this.#drawButtons();
    if (!this.#moved) return;
    this.#root.scrollIntoView({ block: "start" });
    this.#part("title").focus({ preventScroll: true });
  }

  /** @param {number} number -1 if the screen has none */
  #showQuestion(number) {
    const { progress } = this.#host;
    const questions = this.#screen?.questions ?? [];
    const question = questions[number];
    this.#card = null;
    if (question) {
      const kind = this.#screen?.is_problem ? "Exam-style question" : "Question";
      const count = questions.length > 1 ? `${kind} ${number + 1} of ${questions.length}` : kind;
      this.#card = new QuestionCard(question, count, progress.answerTo(question), (answer) => {
        progress.keepAnswer(question, answer);
        this.#answered();
      });
    }
    this.#cardBox.replaceChildren(this.#card?.element ?? "");
    this.#drawFigure();
    this.#drawLinks(true);
    this.#drawButtons();
  }

  #answered() {
    this.#part("warning").textContent = this.#host.progress.warning;
    if (this.#card?.outcome === "open") return;
    if (this.#isLastQuestion) this.#drawFigure();
    this.#drawLinks(this.#card?.outcome === "shown");
    this.#drawButtons();
    this.#part("next").focus({ preventScroll: true });
  }

  #next() {
    if (this.#contents) return this.#go(this.#placeToContinue);
    if (this.#card && !this.#isLastQuestion) return this.#moveToQuestion(this.#questionNumber + 1);
    const following = this.#screens[this.#screenNumber + 1] ?? this.#nextPart;
    if (following) this.#go(following.id);
    else if (this.#heading.kind === "reference" && this.#lastLesson) this.#go(this.#lastLesson);
    else this.#list();
  }

  #back() {
    if (this.#questionNumber > 0) return this.#moveToQuestion(this.#questionNumber - 1);
    const earlier = this.#screens[this.#screenNumber - 1] ?? this.#earlierPart;
    if (earlier) this.#go(earlier.id, true);
  }

  get #nextPart() {
    return this.#heading.kind === "reference" ? undefined : this.#outline.mainAfter(this.#heading);
  }

  get #earlierPart() {
    return this.#heading.kind === "reference" ? undefined : this.#outline.mainBefore(this.#heading);
  }

  /** From the contents: the same screen, unless there is nothing after it. */
  get #placeToContinue() {
    if (this.#heading.kind === "reference" && this.#lastLesson) return this.#lastLesson;
    const isDeadEnd = this.#screenNumber + 1 === this.#screens.length && !this.#nextPart;
    return (isDeadEnd ? this.#firstUnfinished?.id : undefined) ?? this.place;
  }

  /** @param {number} number */
  #moveToQuestion(number) {
    this.#showQuestion(number);
    this.#card?.focus();
  }

  #startScreenAgain() {
    for (const question of this.#screen?.questions ?? []) {
      this.#host.progress.keepAnswer(question, NO_ANSWER);
    }
    this.#moveToQuestion(0);
  }

  #drawTop() {
    const heading = this.#heading;
    const number = this.#outline.main.indexOf(heading) + 1;
    const where = number ? `Part ${number} of ${this.#outline.main.length}` : heading.group;
    const onScreen = !this.#contents;
    const words = onScreen ? [`${where} · `, make("b", {}, heading.title)] : [];
    this.#part("where").replaceChildren(...words);
    this.#part("menu").textContent = onScreen ? "Contents" : "Close";
    const dots = this.#screens.map((_, at) =>
      make("i", { className: at <= this.#screenNumber ? "course-reached" : "" }),
    );
    this.#part("dots").replaceChildren(...(onScreen ? dots : []));
    this.#part("dots").ariaLabel = `Screen ${this.#screenNumber + 1} of ${dots.length}`;
    this.#part("dots").ariaHidden = String(!onScreen || !this.#screen);
  }

  /** The screen's own figure comes back after its last question, as the finished tree does. */
  #drawFigure() {
    const picture = this.#card?.question.picture;
    const isOver = this.#isLastQuestion && this.#card?.outcome !== "open" && this.#figure.length;
    const elements = picture && !isOver ? [pictureElement(picture)] : this.#figure;
    if (elements[0] !== this.#figureBox.firstChild) this.#figureBox.replaceChildren(...elements);
    this.#fitPicture();
  }

  #fitPicture() {
    const picture = this.#figureBox.lastElementChild;
    if (picture instanceof HTMLElement) fitToWidth(picture);
  }

  /**
   * Other things to do, which appear only once the screen's work is done.
   * @param {boolean} mayRepeat
   */
  #drawLinks(mayRepeat) {
    /** @type {[string, () => void][]} */
    const links = [];
    const screen = this.#screen;
    if (screen && this.#isLastQuestion && this.#card?.outcome !== "open") {
      const { openPage } = this.#host;
      const side = this.#outline.sidePathAfter(this.#heading);
      if (this.#card && mayRepeat)
        links.push(["Do this screen again", () => this.#startScreenAgain()]);
      if (openPage && screen.table) {
        links.push(["See its tree step by step", () => openPage("step", screen.table)]);
        links.push(["Build its tree in Practice", () => openPage("practice", screen.table)]);
      }
      if (side && screen === this.#screens.at(-1)) {
        links.push([`Optional: ${side.title}`, () => this.#go(side.id)]);
      }
    }
    const buttons = links.map(([label, action]) => makeButton(label, action, "course-quiet"));
    this.#links.replaceChildren(...buttons);
  }

  #drawButtons() {
    const asking = this.#card?.outcome === "open";
    const next = this.#part("next");
    next.textContent = asking ? "Skip" : this.#nextLabel;
    next.classList.toggle("course-onward", !asking);
    next.hidden = !this.#screen && !this.#contents;
    const hasEarlier = this.#questionNumber > 0 || this.#screenNumber > 0 || this.#earlierPart;
    this.#part("back").hidden = Boolean(this.#contents) || !hasEarlier;
    this.#part("down").hidden = true;
    this.#fieldWatcher.disconnect();
    if (this.#card && asking) this.#fieldWatcher.observe(this.#card.field);
  }

  get #nextLabel() {
    if (this.#contents) return "Continue";
    if (!this.#isLastQuestion) return "Next question";
    if (this.#screenNumber + 1 < this.#screens.length) return "Next";
    if (this.#nextPart) return "Next part";
    return this.#heading.kind === "main" ? "Finish" : "Return to the course";
  }

  /**
   * While the question is below the window, the highlighted button leads to it.
   * @param {IntersectionObserverEntry[]} entries
   */
  #pointToQuestion(entries) {
    const { intersectionRatio, boundingClientRect, target } = entries[entries.length - 1];
    if (target !== this.#card?.field || this.#card.outcome !== "open") return;
    this.#part("down").hidden = intersectionRatio >= IN_VIEW || boundingClientRect.top <= 0;
  }
}
