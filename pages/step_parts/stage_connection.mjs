// Joins the stage to Python. The browser steps by itself: it asks only for runs of steps that it
// lacks, and says where it is with those requests, and when the student turns to anything else.

/* global ANSWER, Stage, held, rootOf */
import { address } from "../shared/web/address.mjs";
import { outbox } from "../shared/web/outbox.mjs";

/**
 * @typedef {object} StageData
 * @property {{ name: string, total: number, runLength: number, atOnce: boolean }} story
 * @property {string[]} runs
 * @property {number} step
 * @property {boolean} hidden
 * @property {boolean} predict
 * @property {string} move changes whenever Python itself changes the step
 * @property {string} visit
 * @property {string} view
 * @property {string} viewId
 * @property {import("../shared/web/outbox.mjs").Receipt} receipt
 */

const SETTLE_MS = 60; // a drag of the slider, or a burst of keys, asks once
const LOOK_AGAIN_MS = 1000;

// Until Python moves, the browser knows best. This outlasts a visit to another page.
let position = { story: "", visit: "", move: "", step: 1, reveals: 0 };

class StageConnection {
  /** @type {StageData | undefined} */
  data;
  #told = { step: 1, hidden: false }; // where Python thinks the stage is
  #due = Infinity;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.stage = new Stage(root, this);
    const stop = new AbortController();
    for (const type of ["pointerdown", "focusin", "blur", "hashchange"]) {
      addEventListener(type, (event) => (root.isConnected ? this.#turn(event) : stop.abort()), {
        capture: true,
        signal: stop.signal,
      });
    }
    const toolbar = document.querySelector(".st-key-toolbar");
    if (!toolbar) return;
    new MutationObserver((changes) => this.#keepKeys(changes)).observe(toolbar, {
      subtree: true,
      attributeFilter: ["aria-expanded"],
      attributeOldValue: true,
    });
  }

  /** @param {StageData} data */
  update(data) {
    const { stage, data: earlier } = this;
    if (data === earlier) return; // only the theme has changed
    this.data = data;
    const sameStory = position.story === data.story.name;
    // A new session, after a lost connection, starts from an older step than the one on show.
    const keepsOwn = sameStory && (position.move === data.move || position.visit !== data.visit);
    // Steps taken while Python was growing the new tree are taken again in it.
    const since = earlier && !sameStory ? stage.step - this.#told.step : 0;
    const caughtUp = Math.min(Math.max(data.step + since, 1), data.story.total);
    const pythons = { step: caughtUp, reveals: data.hidden ? 0 : ANSWER };
    const { step, reveals } = keepsOwn ? position : pythons;
    position = { story: data.story.name, visit: data.visit, move: data.move, step, reveals };
    this.#told = { step: data.step, hidden: data.hidden };
    stage.open(data.story);
    for (const run of data.runs) stage.receive(run);
    if (!earlier || !keepsOwn) Object.assign(stage, { step, reveals });
    stage.setPredict(data.predict);
    this.#showPicking(data);
  }

  moved() {
    if (!this.data) return;
    const { step, reveals, hidden } = this.stage;
    Object.assign(position, { step, reveals });
    address.keepStep(this.data.viewId, [step, this.#place ?? null, hidden]);
    this.#askSoon(this.data, SETTLE_MS);
  }

  /** @param {{ pick: string, name?: string }} button */
  pick({ pick, name }) {
    if (!this.data) return;
    this.#tell(this.data);
    const body = { pick, name, step: this.stage.step, place: this.#place };
    outbox.send("stage", body, this.data.view);
    outbox.hurry();
    this.#showPicking(this.data);
  }

  /** @param {string} name */
  openPage(name) {
    const link = document.querySelector(`a[href$="/${name}"]`);
    if (link instanceof HTMLElement) link.click();
    else location.assign(name);
  }

  get #place() {
    return held.steps.get(this.stage.step)?.place;
  }

  /** @param {StageData} data */
  #showPicking({ receipt }) {
    const picking = outbox.pending("stage", receipt).some(({ pick }) => pick);
    this.#root.classList.toggle("picking", picking);
  }

  /** @param {Event} event */
  #turn({ type, target }) {
    const inPage = target instanceof Node;
    const elsewhere = !inPage || (type !== "blur" && !this.#root.contains(target));
    const known = this.#told.step === this.stage.step && this.#told.hidden === this.stage.hidden;
    if (!elsewhere || known || !this.data) return;
    this.#tell(this.data);
    outbox.hurry();
  }

  /**
   * A drop-down keeps the focus after a choice, and would take the keys that are for stepping.
   * @param {MutationRecord[]} changes
   */
  #keepKeys(changes) {
    const list = document.activeElement;
    const closed = changes.some(({ target, oldValue }) => target === list && oldValue === "true");
    if (closed && list?.matches('[role="combobox"][aria-expanded="false"]')) {
      this.#root.focus({ preventScroll: true });
    }
  }

  /**
   * The runs to ask for: all of a small tree, or else this one and the next few steps either way.
   * @param {StageData} data
   */
  #wanted({ story: { total, runLength, atOnce } }) {
    const { step, lacking } = this.stage;
    if (held.unpacking) return [];
    let steps = lacking ? [lacking] : [step + runLength / 2, step - runLength / 4];
    if (atOnce) steps = Array.from({ length: total }, (_, index) => index + 1);
    const absent = steps.filter((each) => each >= 1 && each <= total && !held.steps.has(each));
    return [...new Set(absent.map((each) => Math.floor((each - 1) / runLength)))];
  }

  /** @type {(data: StageData, delay: number) => void} */
  #askSoon(data, delay) {
    // A key that is held down must not put the request off for ever.
    if (this.#due <= Date.now() + delay) return;
    clearTimeout(this.#timer);
    this.#due = Date.now() + delay;
    this.#timer = setTimeout(() => {
      this.#due = Infinity;
      const now = this.data ?? data;
      if (!this.#root.isConnected || !this.#wanted(now).length) return;
      // One request at a time, since a second would interrupt Python's work on the first.
      if (!outbox.pending("stage", now.receipt).length) this.#tell(now);
      this.#askSoon(now, LOOK_AGAIN_MS);
    }, delay);
  }

  /** @param {StageData} data */
  #tell(data) {
    const { step, hidden } = this.stage;
    this.#told = { step, hidden };
    outbox.tell("stage", { step, hidden, runs: this.#wanted(data), move: data.move });
  }
}

/** @param {{ parentElement: HTMLElement, data: StageData }} component */
export function stage(component) {
  const setUp = (/** @type {any} */ root) => (root.connection = new StageConnection(root));
  rootOf(component, "stage", setUp).connection.update(component.data);
}
