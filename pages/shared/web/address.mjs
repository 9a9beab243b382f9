// Keeps the address bar up to date. Each history entry holds its own view, for reload and Back.

import { unlessForbidden } from "./drafts.mjs";

/**
 * @typedef {[number, unknown, boolean]} Position a step's number and place, and if it is hidden
 * @typedef {object} Place
 * @property {string} page
 * @property {string} view
 * @property {string} viewId changes when the step on show is no longer the one to keep
 * @property {string} positionKey the key of the fact that holds the step
 * @property {Record<string, string>} query
 * @property {boolean} waiting
 * @property {[string, ...unknown[]][]} facts
 */

// Streamlit Community Cloud shows the app in a frame, under this path. The address is outside it.
const FRAME_PATH = "/~/+/";
// WebKit throws past 100 changes in 10 seconds, and its older versions in 30.
const QUICK_WRITES = 30;
const WRITES_WINDOW_MS = 30_000;
const SLOW_WRITE_MS = 600;
const PARTING = "id3lab parting"; // in the tab's own storage

/** @returns {Window[]} */
function windows() {
  const framed = location.pathname.includes(FRAME_PATH) && parent !== window;
  return framed && unlessForbidden(() => parent.location.href) ? [parent, window] : [window];
}

function currentLink() {
  return windows()
    .map(({ location }) => location.hash.match(/^#work=(.*)/)?.[1])
    .find(Boolean);
}

/**
 * The address that the tab's last page had when it began to leave, and its view when it had left.
 * @returns {{ from?: string, view?: string }}
 */
function takeParting() {
  const text = unlessForbidden(() => sessionStorage.getItem(PARTING));
  unlessForbidden(() => sessionStorage.removeItem(PARTING));
  return JSON.parse(text ?? "{}");
}

class Address {
  /** @type {Place | null} the server's last word, once it has the stored work */
  data = null;
  /** @type {(view: string, position: { key: string, value: string } | null) => void} */
  onchange = () => {};
  onearlystep = () => {};
  /** @type {{ position?: Position }} */
  #view = {};
  #serversPosition = "";
  /** @type {{ viewId: string, position: Position, moved: boolean } | null} as the stage has it */
  #step = null;
  #stepped = false;
  /** @type {string | undefined} */
  #followed;
  /** @type {number[]} */
  #writes = [];
  #writeDue = false;
  #lastPage = takeParting();
  /** @type {ReturnType<typeof takeParting>} */
  #parting = {};

  constructor() {
    addEventListener("beforeunload", () => (this.#parting.from = location.href));
    addEventListener("pagehide", () => {
      unlessForbidden(() => sessionStorage.setItem(PARTING, JSON.stringify(this.#parting)));
    });
  }

  arrival() {
    const link = (this.#followed = currentLink());
    for (const each of windows()) {
      each.onhashchange = () => each.location.hash.startsWith("#work=") && each.location.reload();
    }
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const reloaded = navigation?.type !== "navigate";
    if (this.data) return { link, reloaded, view: JSON.stringify(this.#view), stepped: false };
    // A reload loads the address that it began with, though the old page may have gone on since.
    const resumes = navigation?.type === "reload" && navigation.name === this.#lastPage.from;
    const latest = resumes ? this.#lastPage.view : null;
    // A frame has the history of its page, and a page's entry may be newer than its address.
    /** @type {string | null} */
    const view = link ? null : (latest ?? windows()[0].history.state?.id3lab);
    return { link, reloaded, view, stepped: this.#stepped };
  }

  /**
   * The view of a session that does not have the stored work yet.
   * @param {Place} data
   */
  early({ view, viewId }) {
    if (this.data || !this.#stepped || this.#step?.viewId !== viewId) {
      return { view, stepped: false };
    }
    const stepped = { ...JSON.parse(view), position: this.#step.position };
    return { view: JSON.stringify(stepped), stepped: true };
  }

  /** @param {Place} data */
  update(data) {
    document.body.dataset.page = data.page; // for the styles
    const view = JSON.parse(data.view);
    const position = JSON.stringify(view.position);
    // The stage steps without waiting for Python, so it knows the step best.
    const stageKnows = data.page === "step" || position === this.#serversPosition;
    if (this.#step?.viewId === data.viewId && stageKnows) view.position = this.#step.position;
    else this.#step = null;
    this.data = data;
    this.#view = view;
    this.#serversPosition = position;
    // Python may store a step that it heard of late, which must not outlast the newer one.
    const stored = data.facts.some(([key]) => key === data.positionKey);
    this.#changed(data, stored && Boolean(this.#step?.moved));
  }

  /**
   * The stage calls this with every scene that it shows.
   * @param {string} viewId
   * @param {Position} position
   */
  keepStep(viewId, position) {
    const earlier = this.#step?.viewId === viewId ? this.#step : null;
    const step = (this.#step = { viewId, position, moved: earlier?.moved ?? false });
    this.#stepped ||= earlier !== null && earlier.position[0] !== position[0];
    if (!this.data) this.onearlystep();
    if (viewId !== this.data?.viewId) return;
    const [before = 1, placeBefore, wasHidden = false] = this.#view.position ?? [];
    const moved = position[0] !== before || position[2] !== wasHidden;
    if (moved) step.moved = true;
    else position[1] ??= placeBefore;
    this.#view.position = position;
    this.#changed(this.data, moved);
  }

  /** @type {(data: Place, moved: boolean) => void} */
  #changed(data, moved) {
    if (data.waiting) return;
    const position = { key: data.positionKey, value: JSON.stringify(this.#view.position) };
    const view = JSON.stringify(this.#view);
    this.#parting.view = view;
    this.onchange(view, moved ? position : null);
    this.#writes = this.#writes.filter((time) => time > Date.now() - WRITES_WINDOW_MS);
    if (this.#writes.length < QUICK_WRITES) this.#write();
    else if (!this.#writeDue) {
      this.#writeDue = true;
      setTimeout(() => {
        this.#writeDue = false;
        this.#write();
      }, SLOW_WRITE_MS);
    }
  }

  #write() {
    const link = currentLink();
    if (link && link !== this.#followed) return; // a new link, which is about to be loaded
    const [step = 1, , hidden] = this.#view.position ?? [];
    const query = new URLSearchParams({ ...this.data?.query, step: String(step) });
    if (hidden) query.set("hidden", "true");
    const id3lab = JSON.stringify(this.#view);
    for (const { history, location } of windows()) {
      const same = location.search === `?${query}` && history.state?.id3lab === id3lab;
      if (same && !location.hash) continue;
      this.#writes.push(Date.now());
      // Streamlit would add a history entry for every step, and bury the Back button.
      const url = `${location.pathname}?${query}`;
      unlessForbidden(() => history.replaceState({ ...history.state, id3lab }, "", url));
    }
  }
}

export const address = new Address();

// The home page only forwards to Step, and so would turn Back round.
addEventListener("popstate", () => location.pathname.endsWith("/") && history.back());
