// Joins the course to the app. Its progress goes into the saved work, and its parts come on request.

import { outbox } from "../shared/web/outbox.mjs";

/**
 * @typedef {typeof import("../../id3core/teach/course/web/outline.mjs")} OutlineModule
 * @typedef {typeof import("../../id3core/teach/course/web/player.mjs")} PlayerModule
 * @typedef {import("../../id3core/teach/course/web/outline.mjs").Answer} Answer
 * @typedef {import("../../id3core/teach/course/web/format.mjs").Question} Question
 *
 * @typedef {object} Data
 * @property {import("../../id3core/teach/course/web/format.mjs").Heading[]} headings
 * @property {string[]} parts packed
 * @property {string} place
 * @property {Record<string, Answer>} answers
 * @property {Record<string, number>} receipt
 * @property {string} view
 */

const QUIET_MS = 1500; // of no action, before what the student did is sent
/** @type {InstanceType<OutlineModule["Outline"]> | undefined} It outlasts a visit to another page. */
let outline;

class LessonsHost {
  warning = ""; // the app has its own
  keptWhere = "Your progress is part of your saved work.";
  /** @type {Map<string, Answer>} */
  #answers = new Map();
  #place = "";
  #view = "";
  #unpacking = 0;
  #asking = false;
  #outline;
  #player;

  /**
   * @param {HTMLElement} root
   * @param {OutlineModule & PlayerModule} course
   * @param {Data} data
   */
  constructor(root, { Outline, Player }, data) {
    this.#outline = outline ??= new Outline(data.headings);
    this.#player = new Player(root, this.#outline, {
      progress: this,
      fetchParts: () => this.#fetchParts(),
      openPage: (page, table) => outbox.tell("lessons", { page, table }),
    });
  }

  /** @param {Data} data */
  async update(data) {
    this.#view = data.view;
    // What Python has yet to hear is newer than its data.
    const pending = outbox.pending("lessons", data.receipt);
    const place = pending.findLast((message) => message.place)?.place ?? data.place;
    this.#answers = new Map(Object.entries(data.answers));
    for (const message of pending) {
      if (message.question) this.#answers.set(message.question, message);
    }
    this.#asking = pending.some((message) => message.parts);

    this.#unpacking++;
    if (place !== this.#place) this.#player.open((this.#place = place));
    await Promise.all(data.parts.map((part) => this.#outline.receive(part)));
    this.#unpacking--;
    this.#player.refresh();
    this.#fetchParts();
  }

  /** @param {Question} question */
  answerTo(question) {
    return this.#answers.get(question.id) ?? { text: "", shown: false };
  }

  /** @type {(question: Question, answer: Answer) => void} */
  keepAnswer({ id }, { text, shown }) {
    this.#answers.set(id, { text, shown });
    const body = { question: id, text, shown };
    outbox.send("lessons", body, this.#view, { delay: QUIET_MS, replaces: id });
  }

  /** @param {string} place */
  keepPlace(place) {
    this.#place = place;
    outbox.send("lessons", { place }, this.#view, { delay: QUIET_MS, replaces: "/" });
    if (this.#asking) outbox.flush(); // a request must not wait with it
  }

  #fetchParts() {
    const parts = this.#player.lacking;
    if (!parts.length || this.#asking || this.#unpacking) return;
    this.#asking = true;
    outbox.tell("lessons", { parts });
  }
}

/** @type {WeakMap<Element, LessonsHost>} */
const mounted = new WeakMap();

/** @param {{ parentElement: HTMLElement, data: Data }} component */
export async function lessons(component) {
  const { parentElement, data } = component;
  const shared = /** @type {{ id3course?: OutlineModule & PlayerModule }} */ (window);
  while (!shared.id3course) await new Promise(requestAnimationFrame);
  let host = mounted.get(parentElement);
  if (!host) {
    const root = parentElement.appendChild(document.createElement("div"));
    mounted.set(parentElement, (host = new LessonsHost(root, shared.id3course, data)));
  }
  await host.update(data);
}
