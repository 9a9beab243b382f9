// The Practice page's panels and keys. Every mark comes from the server.

/* global Diagram, rootOf */
import { outbox } from "../shared/web/outbox.mjs";
import { AnswerBoxes, putCursorIn } from "./answer_boxes.mjs";

/**
 * @typedef {object} Data
 * @property {any} receipt
 * @property {string} view
 * @property {string} stage
 * @property {string[][]} at the node's path
 * @property {string} place names the table, the settings, the stage and the node
 * @property {string} question
 * @property {number[]} hints how many have been read, and how many there are
 * @property {boolean} finished
 * @property {Record<string, string>} panels
 * @property {Record<string, string[]>} answers by box: the text, and its verdict
 * @property {object} drawing
 * @property {string | null} current the node to light in the drawing
 */

const LAYOUT = `<div class="ask"><p></p><button type="button" data-do="hint"></button></div>
  <nav data-panel="trail" aria-label="Where you are"></nav>
  <div data-panel="rows" tabindex="0" role="group" aria-label="The rows at this node"></div>
  <div data-panel="sheet"></div>
  <div data-panel="coach" tabindex="0" role="status" aria-label="Feedback"></div>
  <div class="so-far"></div>`;

class PracticePage {
  /** @type {Record<string, string>} what each panel holds */
  html = {};
  /** @type {string | undefined} the box that Enter left, to come back to if it is wrong */
  entered;
  /** @type {string | undefined} the attribute whose steps were opened or closed */
  toggled;
  /** A box has just been answered, so the next one that is entered must not replace its feedback. */
  answering = false;
  /** The script is moving the cursor, and not the student. */
  drawing = false;

  /**
   * @param {HTMLElement} root
   * @param {Data} data
   */
  constructor(root, data) {
    this.root = root;
    this.data = data;
    root.innerHTML = LAYOUT;
    this.sheet = this.part('[data-panel="sheet"]');
    this.boxes = new AnswerBoxes(this.sheet);
    /** @param {{ path?: string[][] }} [node] */
    const goTo = (node) => node?.path && this.tell("go", { path: node.path });
    this.diagram = new Diagram(this.part(".so-far"), goTo);
    this.listen();
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  listen() {
    const { root, sheet } = this;
    // Asking for a hint should leave the cursor in the box that it is for.
    this.part(".ask button").onmousedown = (event) => event.preventDefault();
    root.onpointerdown = root.oninput = () => (this.entered = undefined);
    root.addEventListener("click", (event) => this.clicked(event));
    root.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLSelectElement) || !target.value) return;
      this.tell("go", { path: JSON.parse(target.value) });
      target.value = "";
    });
    sheet.addEventListener("focusout", ({ target }) => {
      if (target instanceof HTMLInputElement && !this.drawing) this.submit(target);
    });
    sheet.addEventListener("focusin", ({ target }) => {
      const box = boxOf(target);
      if (box && !this.drawing) this.tell(this.answering ? "focus" : "review", { box });
    });
    // The cursor may be in a box already, where a click is no new focus.
    sheet.addEventListener("pointerdown", ({ target }) => {
      if (target === document.activeElement) this.tell("review", { box: boxOf(target) });
    });
    sheet.addEventListener("keydown", (event) => this.pressed(event));
  }

  /**
   * A request that matters only now.
   * @param {string} action
   */
  tell(action, details = {}) {
    const { stage, at } = this.data;
    outbox.tell("practice", { do: action, stage, at, ...details });
    this.root.ariaBusy = "true";
  }

  /**
   * An answer is kept until it has been marked, however long the server is away.
   * @param {string | undefined} box
   * @param {string} text
   */
  answer(box, text) {
    const { stage, at, place, view } = this.data;
    outbox.send("practice", { do: "answer", stage, at, place, box, text }, view);
    this.root.ariaBusy = "true";
    this.showAnswers();
  }

  /** @param {HTMLInputElement} input */
  submit(input) {
    if (!this.boxes.finish(input)) return;
    this.answer(input.dataset.box, input.value);
    this.answering = true;
    setTimeout(() => (this.answering = false));
  }

  /** @param {MouseEvent} event */
  clicked(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    const { do: action, go, open, choice } = button?.dataset ?? {};
    // By the second click of a double click, the next node's buttons may be under the pointer.
    if (event.detail > 1 && action !== "hint") return;
    if (action) this.tell(action);
    if (go) this.tell("go", { path: JSON.parse(go) });
    if (open !== undefined) this.toggle(open);
    if (choice) this.answer(boxOf(button), choice);
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    if (event.isComposing || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    const target = /** @type {HTMLElement} */ (event.target);
    const key = event.key.toLowerCase();
    const steps = target.closest(".score")?.querySelector("button")?.dataset.open;
    if (event.repeat && ["enter", "?"].includes(key)) {
      // A held key would answer node after node, or show every hint.
    } else if (key === "?") {
      this.tell("hint");
    } else if (key === "w" && steps !== undefined && target.dataset.kind !== "choice") {
      this.toggle(steps);
    } else if (key === "enter" && target instanceof HTMLInputElement) {
      // Move on at once, so that quick typing lands in the right box.
      this.entered = this.boxes.isChanged(target) ? target.dataset.box : undefined;
      putCursorIn(this.boxes.after(target));
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {string} attribute */
  toggle(attribute) {
    this.toggled = attribute;
    this.tell("open", { attribute });
  }

  /** @param {Data} data */
  update(data) {
    const first = !this.html.sheet;
    const moved = first || data.place !== this.data.place;
    this.data = data;
    this.showQuestion();
    for (const name of ["trail", "rows", "coach"]) this.fill(name);
    this.fillSheet(moved);
    this.paintTree();
    // On a phone, the next node's rows are above the button that led to it.
    if (moved && !first) this.part("nav").scrollIntoView({ block: "nearest" });
    const busy = outbox.pending("practice", data.receipt).length > 0;
    if (!busy) this.settle();
    this.root.ariaBusy = String(busy);
  }

  showQuestion() {
    const [taken, most] = this.data.hints;
    const hint = this.part(".ask button");
    this.part(".ask p").textContent = this.data.question;
    hint.textContent = taken < most - 1 ? `Hint ${taken + 1} of ${most}` : "Show the answer";
    hint.ariaDisabled = String(taken === most);
    hint.hidden = this.data.finished;
  }

  /** @param {string} name */
  fill(name) {
    const panel = this.part(`[data-panel="${name}"]`);
    if (this.html[name] === this.data.panels[name]) return;
    panel.innerHTML = this.html[name] = this.data.panels[name];
    // Of several hints, the newest is the one to see: its end if it all fits, or else its start.
    const hint = panel.querySelector(".hints:first-child > :last-child");
    const [top, height] =
      hint instanceof HTMLElement ? [hint.offsetTop, hint.offsetHeight] : [0, 0];
    panel.scrollTop = Math.min(top, top + height + 8 - panel.clientHeight);
  }

  /** @param {boolean} moved whether this is another node */
  fillSheet(moved) {
    const { data } = this;
    const active = document.activeElement;
    const cursorIsFree = active === document.body || this.root.contains(active);
    this.drawing = true;
    if (moved || this.html.sheet !== data.panels.sheet) {
      this.html.sheet = data.panels.sheet;
      this.boxes.replace(this.html.sheet, data.place);
    }
    this.showAnswers();
    // On a phone, focusing a box would throw the keyboard over the rows.
    if (moved && cursorIsFree && !data.finished && matchMedia("(pointer: fine)").matches) {
      putCursorIn(this.sheet.querySelector("input, [data-choice]"), { preventScroll: true });
    }
    this.drawing = false;
    if (moved) this.entered = this.toggled = undefined;
  }

  /** The marked answers, and over them any that the server has yet to mark. */
  showAnswers() {
    const answers = { ...this.data.answers };
    for (const { place, box, text } of outbox.pending("practice", this.data.receipt)) {
      if (place === this.data.place) answers[box] = [text, text ? "waiting" : ""];
    }
    this.boxes.show(answers);
  }

  /** Once the server has caught up: back to a wrong answer, or into the steps that were opened. */
  settle() {
    const { entered, toggled } = this;
    this.entered = this.toggled = undefined;
    const wrong = this.boxes
      .all()
      .find((input) => input.dataset.box === entered && input.ariaInvalid === "true");
    const opener = [...this.sheet.querySelectorAll("button")].find(
      (button) => toggled !== undefined && button.dataset.open === toggled,
    );
    const score = (opener ?? wrong)?.closest(".score");
    score?.querySelector(".working")?.scrollIntoView({ block: "nearest" });
    const opened = score?.querySelector(".working input") ?? score?.querySelector("input");
    putCursorIn(opener ? opened : wrong);
  }

  paintTree() {
    const { diagram, data } = this;
    diagram.load(data.drawing);
    for (const node of diagram.nodes.values()) {
      const light = node.id === data.current ? "lit current" : "";
      diagram.paint(node, node.open ? "uncounted" : "decided", light);
    }
    diagram.follow(diagram.nodes.get(data.current));
    if (data.finished) diagram.zoom(Math.min(1, diagram.fitScale() / diagram.scale)); // all of it
  }
}

/** @param {EventTarget | null} element */
function boxOf(element) {
  const holder = element instanceof Element ? element.closest("[data-box]") : null;
  return holder?.getAttribute("data-box") ?? undefined;
}

/** @param {{ parentElement: HTMLElement, data: Data }} component */
export function practice(component) {
  const setUp = (/** @type {any} */ root) => (root.page = new PracticePage(root, component.data));
  rootOf(component, "practice", setUp).page.update(component.data);
}
