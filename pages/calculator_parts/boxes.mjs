// The Calculator's grid. Row 0 names the classes, and column 0 the branches.

import { outbox } from "../shared/web/outbox.mjs";

/**
 * @typedef {"row" | "column"} Side
 * @typedef {{ cells: string[][], undecided: Side[] }} Grid
 * @typedef {{ receipt: any, view: string }} Stamp
 * @typedef {Grid & Stamp & { doubt: Side | null, offers: Side[], most: number[] }} Data
 */

const FEWEST = 2; // branches, and classes, that have boxes
const LONGEST_PASTE = 10_000; // characters; enough for Python to say that it is too long
const TYPING_DELAY = 250; // ms

const LAYOUT = `<p>Type how many rows of each class are in each branch, or paste a table.
    Names are optional.</p>
  <div class="boxes"><table><thead><tr></tr></thead><tbody></tbody></table></div>
  <div class="choices" role="status"></div>
  <button type="button" data-do="clear">Clear</button>`;

class CountBoxes {
  /** @type {Grid} */
  grid = { cells: [], undecided: [] };
  most = [FEWEST, FEWEST];
  /** Python is laying out a paste or moving names, which typing would undo. */
  locked = false;
  choicesShown = "";
  view = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.innerHTML = LAYOUT;
    this.removers = /** @type {HTMLTableRowElement} */ (root.querySelector("thead tr"));
    this.body = /** @type {HTMLTableSectionElement} */ (root.querySelector("tbody"));
    this.choices = /** @type {HTMLElement} */ (root.querySelector(".choices"));
    root.addEventListener("input", () => this.typed());
    root.addEventListener("paste", (event) => this.pasted(event));
    root.addEventListener("keydown", (event) => this.pressed(event));
    root.addEventListener("click", (event) => this.clicked(event));
  }

  /** @param {Data} data */
  update(data) {
    const pending = outbox.pending("calculator", data.receipt);
    const { cells, undecided, paste, side } = pending.at(-1) ?? data;
    this.grid = { cells, undecided };
    this.most = data.most;
    this.view = data.view;
    this.locked = Boolean(paste ?? side);
    this.root.ariaBusy = String(pending.length > 0);
    this.root.dataset.doubt = data.doubt ?? "";
    this.draw();
    this.drawChoices(data);
  }

  /** The boxes, by row and then by column. The corner has a hidden one, so that numbers agree. */
  boxes() {
    return [...this.body.rows].map((row) => [...row.querySelectorAll("input")]);
  }

  /** How many branches and classes are in use. */
  used() {
    const { cells } = this.grid;
    const branches = cells.findLastIndex((row) => row.some(Boolean));
    const classes = Math.max(...cells.map((row) => row.findLastIndex(Boolean)));
    return [Math.max(branches, FEWEST), Math.max(classes, FEWEST)];
  }

  /** One spare row and one spare column follow those in use. Boxes that stay keep the cursor. */
  draw() {
    const used = this.used();
    const active = placeOf(document.activeElement, this.root) ?? [0, 0];
    const [branches, classes] = used.map((count, axis) =>
      Math.min(Math.max(count + 1, active[axis]), this.most[axis]),
    );
    resize(this.body, branches + 1, (row) => newRow(row));
    resize(this.removers, classes + 2, (at) => newRemover("class", at - 1));
    for (const [row, line] of [...this.body.rows].entries()) {
      resize(line, classes + 2, (at) => newBox(row, at - 1));
      line.classList.toggle("spare", row > used[0]);
    }
    for (const line of [this.removers, ...this.body.rows]) {
      for (const cell of line.cells) cell.classList.toggle("spare", cell.cellIndex > used[1] + 1);
    }
    for (const [row, boxes] of this.boxes().entries()) {
      for (const [column, box] of boxes.entries()) {
        const text = this.grid.cells[row]?.[column] ?? "";
        if (box.value !== text) box.value = text;
        box.readOnly = this.locked;
      }
    }
  }

  /** @param {Data} data */
  drawChoices({ doubt, offers }) {
    /** @type {(side: Side, names: boolean, words: string) => string} */
    const button = (side, names, words) =>
      `<button type="button" data-side="${side}" data-names="${names}">${words}</button>`;
    const html = doubt
      ? `<p>Are the numbers in the first ${doubt} names or counts?</p>
        ${button(doubt, true, "Names")} ${button(doubt, false, "Counts")}`
      : offers.map((side) => button(side, true, `Use the first ${side} as names`)).join(" ");
    if (html !== this.choicesShown) this.choices.innerHTML = this.choicesShown = html;
  }

  /**
   * @param {string[][]} cells
   * @param {Side[]} undecided
   */
  change(cells, undecided = this.grid.undecided) {
    this.grid = { cells, undecided };
    outbox.send("calculator", this.grid, this.view, { delay: TYPING_DELAY, replaces: "cells" });
    this.root.ariaBusy = "true";
    this.draw();
  }

  /** @param {object} request */
  ask(request) {
    outbox.send("calculator", { ...this.grid, ...request }, this.view);
    this.locked = true;
    this.root.ariaBusy = "true";
    this.draw();
  }

  typed() {
    this.change(this.boxes().map((row) => row.map((box) => box.value)));
  }

  /** @param {ClipboardEvent} event */
  pasted(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const at = placeOf(event.target, this.root);
    if (!at || this.locked || fitsOneBox(text, at)) return;
    event.preventDefault();
    this.ask({ paste: text.slice(0, LONGEST_PASTE), at });
  }

  /**
   * Enter goes along the counts and on to the next branch. The arrows go up and down.
   * @param {KeyboardEvent} event
   */
  pressed(event) {
    const at = placeOf(event.target, this.root);
    if (!at || event.isComposing) return;
    const [row, column] = at;
    /** @type {Record<string, number[]>} */
    const moves = {
      Enter: column < this.used()[1] ? [row, column + 1] : [row + 1, 1],
      ArrowDown: [row + 1, column],
      ArrowUp: [row - 1, column],
    };
    if (!Object.hasOwn(moves, event.key)) return;
    event.preventDefault();
    this.focus(moves[event.key]);
  }

  /** @param {number[]} at */
  focus([row, column]) {
    const box = this.boxes()[row]?.[column];
    box?.focus();
    box?.select();
  }

  /** @param {MouseEvent} event */
  clicked(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    // The second click of a double click would land on the next row, or the next question.
    if (!button || this.locked || event.detail > 1) return;
    const { side, names, remove, number } = button.dataset;
    const { cells } = this.grid;
    if (side) {
      this.ask({ side, names: names === "true" });
    } else if (remove === "branch") {
      this.change(cells.filter((_, row) => row !== Number(number)));
    } else if (remove === "class") {
      this.change(cells.map((row) => row.filter((_, column) => column !== Number(number))));
    } else {
      this.change([], []);
      this.focus([1, 1]);
    }
  }
}

/**
 * A name may have spaces in it, and a count may be 1,200.
 * @param {string} text
 * @param {number[]} at
 */
export function fitsOneBox(text, [row, column]) {
  const line = text.trim();
  if (/[\t\n]/.test(line)) return false;
  const severalNumbers = /\d[+−-]?(,?\s+|;\s*)\d/.test(line);
  if (row === 0 || column === 0) return !severalNumbers;
  return !severalNumbers && !/[[(]|,.*,(?!\d{3})|,\d{1,2},/.test(line);
}

/**
 * @param {EventTarget | null} element
 * @param {HTMLElement} root
 */
function placeOf(element, root) {
  if (!(element instanceof HTMLInputElement) || !root.contains(element)) return null;
  return [Number(element.dataset.row), Number(element.dataset.column)];
}

/**
 * @param {Element} parent
 * @param {number} size
 * @param {(index: number) => Element} make
 */
function resize(parent, size, make) {
  while (parent.children.length < size) parent.append(make(parent.children.length));
  while (parent.children.length > size) parent.lastElementChild?.remove();
}

/** @param {number} row */
function newRow(row) {
  const line = document.createElement("tr");
  line.append(newRemover("branch", row));
  return line;
}

/**
 * @param {"branch" | "class"} what
 * @param {number} number
 */
function newRemover(what, number) {
  const cell = document.createElement("td");
  if (number > 0) {
    cell.innerHTML = `<button type="button" data-remove="${what}" data-number="${number}"
      tabindex="-1" title="Remove" aria-label="Remove ${what} ${number}">×</button>`;
  }
  return cell;
}

/**
 * @param {number} row
 * @param {number} column
 */
function newBox(row, column) {
  const cell = document.createElement("td");
  const box = cell.appendChild(document.createElement("input"));
  Object.assign(box, { autocomplete: "off", spellcheck: false, enterKeyHint: "next" });
  Object.assign(box.dataset, { row, column });
  if (row && column) {
    Object.assign(box, { ariaLabel: `Branch ${row}, class ${column}`, inputMode: "decimal" });
  } else if (row || column) {
    const what = row ? `Branch ${row}` : `Class ${column}`;
    Object.assign(box, { ariaLabel: `Name of ${what.toLowerCase()}`, placeholder: what });
    box.className = "name";
  } else {
    box.hidden = true;
  }
  return cell;
}

/** @type {WeakMap<Element, CountBoxes>} */
const mounted = new WeakMap();

/** @param {{ parentElement: HTMLElement, data: Data }} component */
export function calculator(component) {
  const { parentElement, data } = component;
  let boxes = mounted.get(parentElement);
  if (!boxes) {
    const root = parentElement.appendChild(document.createElement("div"));
    root.className = "id3 calculator";
    mounted.set(parentElement, (boxes = new CountBoxes(root)));
  }
  boxes.update(data);
}
