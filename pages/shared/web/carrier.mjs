// The one component that talks to Python. It is on every page, unseen.

import { BrowserStore } from "./browser_store.mjs";
import { outbox } from "./outbox.mjs";

/**
 * @typedef {object} Component
 * @property {import("./browser_store.mjs").Update} data
 * @property {(name: string, value: unknown) => void} setStateValue
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

// Streamlit repeats a state with every later request, so that no click can displace it.
// That would be slow for a long batch, which goes once, as a trigger.
const STATE_CHARACTERS = 4000;
const OFFLINE = "No connection to the server.";
const KEPT = "Your changes are kept in this browser, and will be sent when it is back.";
const NOT_KEPT = "Keep this page open. Your changes will be sent when it is back.";

class Carrier {
  #component;
  #store;
  #app = /** @type {HTMLElement} */ (document.querySelector("[data-test-connection-state]"));
  #notice = Object.assign(document.createElement("p"), { className: "offline", role: "status" });
  #postedOn = ""; // the page

  /** @param {Component} component */
  constructor(component) {
    this.#component = component;
    this.#store = new BrowserStore(component.data);
    document.body.append(this.#notice);
    outbox.onchange = () => this.#showConnection();
    outbox.post = (batch, characters) => {
      this.#postedOn = this.#component.data.page;
      if (!this.#connected) return;
      if (characters <= STATE_CHARACTERS) this.#component.setStateValue("batch", batch);
      else this.#component.setTriggerValue("parcel", batch);
    };
    // A restarted server waits for a request, and the student's next one would find no work there.
    new MutationObserver(() => {
      this.#showConnection();
      if (this.#connected) outbox.repeat();
    }).observe(this.#app, { attributeFilter: ["data-test-connection-state"] });
    new MutationObserver(closeConnectionDialog).observe(document.body, { childList: true });
    // A batch that followed a click on one of Streamlit's controls would cancel that click.
    for (const type of ["pointerdown", "focusin"]) {
      addEventListener(type, ({ target }) => isOurs(target) || outbox.hurry(), true);
    }
    document.addEventListener("visibilitychange", () => document.hidden && outbox.hurry());
    this.#hear(component.data);
  }

  /** @param {Component} component */
  update(component) {
    const before = this.#component.data;
    this.#component = component;
    if (component.data !== before) this.#hear(component.data); // or else only the theme changed
  }

  /** @param {Component["data"]} data */
  #hear(data) {
    outbox.hear(data);
    this.#store.update(data);
    // On each page this is a new component to Streamlit, which drops what the last one sent.
    if (data.page !== this.#postedOn) outbox.turnPage();
  }

  get #connected() {
    return this.#app.dataset.testConnectionState === "CONNECTED";
  }

  #showConnection() {
    const advice = outbox.atRisk ? NOT_KEPT : KEPT;
    const text = outbox.waiting && !this.#connected ? `${OFFLINE} ${advice}` : "";
    if (this.#notice.textContent !== text) this.#notice.textContent = text;
  }
}

/** @param {EventTarget | null} target */
function isOurs(target) {
  return target instanceof Element && target.closest(".id3") !== null;
}

// The dialog would stop a student who can go on. Streamlit's header says "Connecting" too.
function closeConnectionDialog() {
  const dialog = document.querySelector('[data-testid="stDialog"]');
  if (dialog?.querySelector("h2")?.textContent !== "Connection error") return;
  if (!document.querySelector(".stage, .practice, .course, .data-grid.editing")) return;
  /** @type {HTMLElement | null} */ (dialog.querySelector('[aria-label="Close"]'))?.click();
}

/** @type {Carrier | undefined} */
let carrier;

/** @param {Component} component */
export function storeWork(component) {
  if (carrier) carrier.update(component);
  else carrier = new Carrier(component);
}
