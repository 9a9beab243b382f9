// A screen's picture and its controls. Every state of the picture is ready-made.

import { make, makeButton } from "./elements.mjs";

/**
 * @typedef {import("./format.mjs").Control} Control
 * @typedef {(control: Control, choose: (option: number) => void) => HTMLElement} ControlMaker
 */

const SMALLEST_TYPE = 0.75; // of the usual size

/**
 * The controls come first, so that they stay still when the picture's height changes.
 * @param {import("./format.mjs").Figure} figure
 */
export function figureElements({ controls, states }) {
  const chosen = controls.map(({ start }) => start);
  const picture = pictureElement("");

  function draw() {
    let state = 0;
    for (const [at, { options }] of controls.entries()) state = state * options.length + chosen[at];
    picture.innerHTML = states[state] ?? "";
    fitToWidth(picture);
  }

  const elements = controls.map((control, at) =>
    MAKERS[control.kind](control, (option) => {
      chosen[at] = option;
      draw();
    }),
  );
  draw();
  if (!controls.length) return [picture];
  return [make("div", { className: "course-controls" }, ...elements), picture];
}

/** @param {string} innerHTML */
export function pictureElement(innerHTML) {
  // It takes the focus so that a keyboard can scroll a wide one.
  const properties = { tabIndex: 0, role: "group", ariaLabel: "Picture" };
  return make("div", { className: "course-picture", innerHTML, ...properties });
}

/**
 * A table that is a little too wide is set smaller. One that is far too wide also scrolls.
 * @param {HTMLElement} picture
 */
export function fitToWidth(picture) {
  picture.style.fontSize = "";
  if (picture.scrollWidth <= picture.clientWidth) return;
  const size = picture.clientWidth / picture.scrollWidth - 0.01;
  picture.style.fontSize = `${Math.max(size, SMALLEST_TYPE)}em`;
}

/** @type {ControlMaker} */
function buttons({ label, options, start }, choose) {
  const all = options.map((option, at) =>
    makeButton(option, () => {
      press(at);
      choose(at);
    }),
  );

  /** @param {number} pressed */
  function press(pressed) {
    for (const [at, button] of all.entries()) button.ariaPressed = String(at === pressed);
  }

  press(start);
  const row = make("div", { className: "course-options" }, ...all);
  return group(label, make("span", { ariaHidden: "true" }, label), row);
}

/** @type {ControlMaker} */
function slider({ label, options, start }, choose) {
  const input = make("input", { type: "range", ariaLabel: label, max: String(options.length - 1) });
  const value = make("b");

  function say() {
    const option = options[input.valueAsNumber];
    value.textContent = option;
    input.ariaValueText = option;
  }

  input.valueAsNumber = start;
  input.oninput = () => {
    say();
    choose(input.valueAsNumber);
  };
  say();
  const caption = make("span", { ariaHidden: "true" }, `${label}: `, value);
  return make("div", { className: "course-control course-slider" }, caption, input);
}

/** @type {ControlMaker} */
function steps({ label, options, start }, choose) {
  let step = start;
  const value = make("span", { role: "status" });
  const earlier = makeButton("Step back", () => move(-1));
  const later = makeButton("Step forward", () => move(1));

  /** @param {number} by */
  function move(by) {
    step = Math.max(0, Math.min(options.length - 1, step + by));
    say();
    choose(step);
  }

  function say() {
    value.textContent = `${label}: ${options[step]}`;
    // A button that was really disabled would drop the keyboard's focus.
    earlier.ariaDisabled = String(step === 0);
    later.ariaDisabled = String(step === options.length - 1);
  }

  say();
  return group(label, make("div", { className: "course-options" }, earlier, later), value);
}

/**
 * @param {string} label
 * @param {HTMLElement[]} children
 */
function group(label, ...children) {
  return make("div", { className: "course-control", role: "group", ariaLabel: label }, ...children);
}

const MAKERS = { buttons, slider, steps };
