// Sends what the student points at: a gap between two words, or the corners of the table.
// pointing_tables.py draws the table, and pointing.py decides what follows from a click.

import { outbox } from "../shared/web/outbox.mjs";

/** @typedef {{ html: string, reach: string, receipt: Record<string, number>, view: string }} Data */

const GAP = "button[data-gap]";
const CELL = "td[data-column]";

/** @type {(element: Element) => number} */
const lineOf = (element) => Number(element.closest("tr")?.dataset.line);

class Pointer {
  /** @type {HTMLTableCellElement | null} the first corner, until the second is chosen */
  #corner = null;
  /** @type {string | null} the gap that Tab comes to, as a selector */
  #gap = null;
  #html = "";
  #reach = "";
  #view = "";
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("click", (event) => this.#clicked(event));
    root.addEventListener("keydown", (event) => this.#pressed(event));
    root.addEventListener("pointerdown", (event) => this.#onCell(event));
    root.addEventListener("pointerover", (event) => this.#onCell(event));
    root.addEventListener("pointerup", (event) => this.#onCell(event));
  }

  /** @param {Data} data */
  show(data) {
    this.#reach = data.reach;
    this.#view = data.view;
    if (data.html !== this.#html) this.#draw(data.html);
    const pending = outbox.pending("pointing", data.receipt);
    this.#root.ariaBusy = String(pending.length > 0);
    for (const button of this.#root.querySelectorAll(GAP)) {
      const gap = Number(/** @type {HTMLElement} */ (button).dataset.gap);
      const sent = pending.some((click) => click.line === lineOf(button) && click.gap === gap);
      button.classList.toggle("sent", sent);
    }
  }

  /** @param {string} html */
  #draw(html) {
    const { scrollTop = 0, scrollLeft = 0 } = this.#root.querySelector(".cells") ?? {};
    const hadFocus = this.#root.contains(document.activeElement);
    this.#root.innerHTML = this.#html = html;
    this.#corner = null;
    this.#root.querySelector(".cells")?.scrollTo(scrollLeft, scrollTop);
    const gap = this.#root.querySelector(this.#gap ?? GAP) ?? this.#root.querySelector(GAP);
    if (gap instanceof HTMLElement) {
      gap.tabIndex = 0;
      if (hadFocus) gap.focus({ preventScroll: true });
    }
  }

  /** @param {HTMLElement} button */
  #moveTo(button) {
    this.#root.querySelector(`${GAP}[tabindex="0"]`)?.setAttribute("tabindex", "-1");
    this.#gap = `[data-line="${lineOf(button)}"] [data-gap="${button.dataset.gap}"]`;
    button.tabIndex = 0;
    button.focus();
  }

  /** @param {MouseEvent} event */
  #clicked({ target, detail }) {
    if (detail > 1) return; // after the first click of two, another gap is under the pointer
    if (!(target instanceof HTMLElement) || !target.matches(GAP)) return;
    this.#moveTo(target);
    target.classList.add("sent");
    this.#send({
      do: "click",
      line: lineOf(target),
      gap: Number(target.dataset.gap),
      join: target.ariaPressed !== "true",
      reach: this.#reach,
    });
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const { target, key } = event;
    if (!(target instanceof HTMLElement) || !target.matches(GAP)) return;
    const row = target.closest("tr");
    const place = Number(target.dataset.gap) - 1;
    /** @type {Record<string, [Element | null | undefined, number]>} */
    const moves = {
      ArrowLeft: [row, place - 1],
      ArrowRight: [row, place + 1],
      ArrowUp: [row?.previousElementSibling, place],
      ArrowDown: [row?.nextElementSibling, place],
    };
    if (!(key in moves)) return;
    event.preventDefault();
    const [nextRow, nextPlace] = moves[key];
    const gaps = nextRow?.querySelectorAll(GAP) ?? [];
    const next = gaps[Math.min(nextPlace, gaps.length - 1)];
    if (next instanceof HTMLElement) this.#moveTo(next);
  }

  /**
   * Two clicks or one drag. A finger that drags scrolls the table, and is then never lifted here.
   * @param {PointerEvent} event
   */
  #onCell({ type, target, pointerType, button }) {
    if (!(target instanceof HTMLTableCellElement) || !target.matches(CELL) || button > 0) return;
    const starts = type === (pointerType === "mouse" ? "pointerdown" : "pointerup");
    if (starts) this.#corner ??= target;
    if (!this.#corner) return;
    this.#mark(this.#corner, target);
    if (type !== "pointerup" || target === this.#corner) return;
    const names = [this.#corner, target].map((cell) => `${cell.dataset.column}${lineOf(cell)}`);
    this.#corner = null;
    this.#send({ do: "select", range: names.join(":") });
  }

  /**
   * @param {HTMLTableCellElement} one
   * @param {HTMLTableCellElement} other
   */
  #mark(one, other) {
    /** @type {(value: number, a: number, b: number) => boolean} */
    const isBetween = (value, a, b) => Math.min(a, b) <= value && value <= Math.max(a, b);
    for (const cell of this.#root.querySelectorAll("td")) {
      const inRows = isBetween(lineOf(cell), lineOf(one), lineOf(other));
      const inColumns = isBetween(cell.cellIndex, one.cellIndex, other.cellIndex);
      cell.classList.toggle("chosen", inRows && inColumns);
    }
  }

  /** @param {object} click */
  #send(click) {
    this.#root.ariaBusy = "true";
    outbox.send("pointing", click, this.#view);
  }
}

/** @type {WeakMap<Element, Pointer>} */
const pointers = new WeakMap();

/** @param {{ parentElement: HTMLElement, data: Data }} component */
export function pointing(component) {
  const { parentElement, data } = component;
  if (!pointers.has(parentElement)) {
    const root = parentElement.appendChild(document.createElement("div"));
    root.className = "id3 pointing";
    pointers.set(parentElement, new Pointer(root));
  }
  pointers.get(parentElement)?.show(data);
}
