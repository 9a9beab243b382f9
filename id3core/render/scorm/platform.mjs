// The learning platform that has launched this page as a SCORM 1.2 package.

/**
 * @typedef {object} Api
 * @property {(nothing: "") => unknown} LMSInitialize
 * @property {(name: string) => unknown} LMSGetValue
 * @property {(name: string, value: string) => unknown} LMSSetValue
 * @property {(nothing: "") => unknown} LMSCommit
 * @property {(nothing: "") => unknown} LMSFinish
 *
 * @typedef {object} Report
 * @property {string} saved what the page needs in order to continue, in ASCII
 * @property {boolean} completed
 * @property {number} [score] from 0 to 100
 */

const LONGEST_SAVED = 4096; // characters, by the standard
const COMMIT_DELAY_MS = 1000; // a commit is a request, during which many platforms block the page
const FINISHED = ["completed", "passed", "failed"];

class Platform {
  #api;
  #began = Date.now();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #commitTimer;
  #accepted = true;
  #committed = true;
  onchange = () => {};

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
    /** What the page reported at the end of the last visit, on any device. */
    this.saved = this.#get("cmi.suspend_data");
    if (!this.#finished) this.#set("cmi.core.lesson_status", "incomplete");
    // Without this a platform may start afresh next time, and a phone gives no sure sign of leaving.
    this.#set("cmi.core.exit", "suspend");
    // A closing page runs no timer, which is as well: browsers refuse a commit's request then.
    document.addEventListener("visibilitychange", () => document.hidden && this.#commitAfter(0));
    addEventListener("pagehide", ({ persisted }) => {
      if (persisted) return; // Back may bring this page to life again
      this.#reportTime();
      api.LMSFinish("");
    });
  }

  /** @param {Report} report */
  report({ saved, completed, score }) {
    this.#accepted = saved.length <= LONGEST_SAVED && this.#set("cmi.suspend_data", saved);
    // Work that is being done again must not lower a grade.
    if (score !== undefined && score >= Number(this.#get("cmi.core.score.raw"))) {
      this.#set("cmi.core.score.min", "0");
      this.#set("cmi.core.score.max", "100");
      this.#set("cmi.core.score.raw", String(score));
    }
    if (completed && !this.#finished) this.#set("cmi.core.lesson_status", "completed");
    if (this.#commitTimer === undefined) this.#commitAfter(COMMIT_DELAY_MS);
  }

  /** Whether the platform has the last report, as far as it has said. */
  get keeping() {
    return this.#accepted && this.#committed;
  }

  get #finished() {
    return FINISHED.includes(this.#get("cmi.core.lesson_status"));
  }

  /** @param {number} delay */
  #commitAfter(delay) {
    clearTimeout(this.#commitTimer);
    this.#commitTimer = setTimeout(() => {
      this.#commitTimer = undefined;
      this.#reportTime();
      this.#committed = succeeded(this.#api.LMSCommit(""));
      this.onchange();
    }, delay);
  }

  #reportTime() {
    this.#set("cmi.core.session_time", timespan(Date.now() - this.#began));
  }

  /** @param {string} name */
  #get(name) {
    return String(this.#api.LMSGetValue(name) ?? "");
  }

  /** @type {(name: string, value: string) => boolean} */
  #set(name, value) {
    return succeeded(this.#api.LMSSetValue(name, value));
  }
}

/** @param {unknown} result */
function succeeded(result) {
  return String(result) === "true";
}

/**
 * As HH:MM:SS.
 * @param {number} milliseconds
 */
function timespan(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

/**
 * The standard's search: this window's ancestors, and then those of the window that opened it.
 * @param {Window} start
 * @returns {Api | null}
 */
function apiAround(start) {
  for (let frame = start; ; frame = frame.parent) {
    try {
      if ("API" in frame && frame.API) return /** @type {Api} */ (frame.API);
    } catch {
      // This frame belongs to another site.
    }
    if (frame === frame.parent) return null;
  }
}

/** Null if this page is a plain file, or no platform answers. */
export function connectToPlatform() {
  if (!document.documentElement.hasAttribute("data-scorm")) return null;
  const opener = window.top?.opener;
  const api = apiAround(window) ?? (opener ? apiAround(opener) : null);
  if (!api) return null;
  // If this fails, so does each report, and the page then says that nothing is being kept.
  api.LMSInitialize("");
  return new Platform(api);
}
