// Takes every component's messages to Python, in order and once each. outbox.py is its other half.
//
// Each batch holds all the messages that Python has yet to take, and Python skips those that it has
// seen. So a batch may be lost, repeated or overtaken. What the student did also waits in
// localStorage until its results are stored, and if this tab closes first, another one sends it.

import { drafts } from "./drafts.mjs";

/**
 * @typedef {object} Message
 * @property {string} to the name of its receiver
 * @property {string} stream the tab that wrote it, and its receiver
 * @property {number} serial grows along a stream
 * @property {any} body
 * @property {string} view what the student saw, as Python described it
 * @property {boolean} lasting whether it outlives the session
 * @property {boolean} [left] whether the tab that wrote it has closed
 *
 * @typedef {Record<string, number>} Receipt the last serial that was taken from each stream
 * @typedef {{ visit: string, number: number, messages: Message[] }} Batch
 * @typedef {{ visit: string, answered: number, receipt: Receipt }} Reply
 * @typedef {{ delay?: number, replaces?: string | null }} Sending
 * @typedef {Pick<typeof drafts, "get" | "set" | "names">} Shelf
 */

export const STORE = "store"; // the receiver that gives a new session the student's work
const SHELVED = "outbox ";
const FIRST_WAIT_MS = 3000; // for an answer
const CHARACTERS_PER_MS = 500; // that a slow connection carries

/** @type {(receipt: Receipt, message: Message) => boolean} */
const covers = (receipt, { stream, serial }) => serial <= (receipt[stream] ?? 0);
/** @type {(message: Message) => string} */
const nameOf = ({ stream, serial }) => `${SHELVED}${stream} ${serial}`;

export class Outbox {
  /** @type {Message[]} */
  #messages = [];
  /** @type {WeakSet<Message>} those that have been in a batch to this session */
  #posted = new WeakSet();
  /** @type {WeakSet<Message>} those that were written to the shelf */
  #shelved = new WeakSet();
  /** @type {{ message: Message, replaces: string | null } | null} */
  #newest = null;
  /** @type {Receipt} what this session has taken */
  #taken = {};
  /** @type {Receipt} what any session has taken, and sent this tab the results of */
  #finished = {};
  #visit = "";
  #paused = false;
  #serial = 0;
  #number = 0; // of the last batch
  #answered = 0;
  #wait = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #flushTimer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #repeatTimer;
  #shelf;
  #tab;

  /** @type {(batch: Batch, characters: number) => void} */
  post = () => {};
  onchange = () => {};

  /**
   * @param {Shelf} shelf
   * @param {string} tab a name that no other page has had
   */
  constructor(shelf, tab) {
    this.#shelf = shelf;
    this.#tab = tab;
  }

  /**
   * What the student did. It outlives a lost connection, a reload and a closed tab.
   * @param {string} to
   * @param {any} body
   * @param {string} view from the data that the component shows
   * @param {Sending} [sending] It may wait for `delay` milliseconds. It takes the place of the
   *   message before it, if that is still here and has the same `replaces`.
   */
  send(to, body, view, sending) {
    this.#add({ to, body, view, lasting: true }, sending);
  }

  /**
   * What matters only to this session, such as a request.
   * @param {string} to
   * @param {any} body
   * @param {Sending} [sending]
   */
  tell(to, body, sending) {
    this.#add({ to, body, view: "", lasting: false }, sending);
  }

  /**
   * The bodies, oldest first, that the data which came with this receipt does not show yet.
   * @param {string} to
   * @param {Receipt} receipt
   * @returns {any[]}
   */
  pending(to, receipt) {
    const shown = (/** @type {Message} */ message) => message.to === to && covers(receipt, message);
    const needed = (/** @type {Message} */ message) =>
      message.lasting && !covers(this.#finished, message);
    this.#messages = this.#messages.filter((message) => needed(message) || !shown(message));
    return this.#messages
      .filter((message) => message.to === to && !shown(message))
      .map(({ body }) => body);
  }

  /** Whether something that the student did has yet to reach Python. */
  get waiting() {
    return this.#untaken.some(({ lasting }) => lasting);
  }

  /** Whether closing the tab would lose something, because storage is full or forbidden. */
  get atRisk() {
    return this.#untaken.some((message) => message.lasting && !this.#shelved.has(message));
  }

  /** End any delay. */
  flush() {
    this.#flushAfter(0);
  }

  /** Send what is new at once, even if that interrupts Python's work on an earlier batch. */
  hurry() {
    if (this.#ready.some((message) => !this.#posted.has(message))) this.repeat();
  }

  /** Send all that Python has yet to take, as the last batch may be lost. */
  repeat() {
    this.#wait = 0;
    this.#postBatch();
  }

  /** Another page is on show. What was told to the last one no longer matters. */
  turnPage() {
    if (!this.#unanswered) return;
    this.#messages = this.#messages.filter(
      (message) => message.lasting || message.to === STORE || !this.#posted.has(message),
    );
    clearTimeout(this.#repeatTimer);
    this.#answered = this.#number;
    if (this.#ready.length) this.repeat();
  }

  /** @param {Reply} reply */
  hear({ visit, answered, receipt }) {
    if (visit !== this.#visit) this.#startAgain(visit);
    this.#taken = latestOf(this.#taken, receipt);
    this.#answered = Math.max(this.#answered, answered);
    if (!this.#unanswered) clearTimeout(this.#repeatTimer);
    if (this.#flushTimer === undefined) this.#flushAfter(0);
    this.onchange();
  }

  /** The session has been sent the student's work, or must do without it. */
  resume() {
    this.#paused = false;
    this.#flushAfter(0);
  }

  /**
   * The results of these messages are in this tab, so no later session needs them from it.
   * @param {Receipt} receipt
   */
  finish(receipt) {
    this.#finished = latestOf(this.#finished, receipt);
  }

  /**
   * The results of these messages are stored, so no other tab needs them either.
   * @param {Receipt} receipt
   */
  forget(receipt) {
    for (const message of this.#onShelf()) {
      if (covers(receipt, message)) this.#shelf.set(nameOf(message), null);
    }
  }

  /**
   * Send what other tabs have not. A tab that crashed could not say that it had left.
   * @param {"all" | "left"} which
   */
  adopt(which) {
    const known = new Set(this.#messages.map(nameOf));
    const found = this.#onShelf()
      .filter((message) => which === "all" || message.left)
      .filter((message) => !known.has(nameOf(message)) && !covers(this.#finished, message))
      .sort((one, other) => one.serial - other.serial);
    for (const message of found) this.#shelved.add(message);
    this.#messages = [...this.#messages, ...found].sort((one, other) => one.serial - other.serial);
    if (found.length) this.#flushAfter(0);
  }

  /** This tab is closing. */
  leave() {
    for (const message of this.#messages) {
      if (this.#shelf.get(nameOf(message))) this.#shelve({ ...message, left: true });
    }
  }

  /**
   * @param {Omit<Message, "stream" | "serial">} content
   * @param {Sending} [sending]
   */
  #add({ to, body, view, lasting }, { delay = 0, replaces = null } = {}) {
    // The time puts the messages of different tabs in order.
    this.#serial = Math.max(this.#serial + 1, Date.now());
    const stream = `${this.#tab} ${to}`;
    const message = { to, stream, serial: this.#serial, body, view, lasting };
    if (lasting) this.#shelve(message);
    const before = this.#newest;
    const alike = replaces !== null && before?.replaces === replaces && before.message.to === to;
    if (alike && !this.#posted.has(before.message)) {
      this.#messages = this.#messages.filter((each) => each !== before.message);
      this.#shelf.set(nameOf(before.message), null);
    }
    this.#messages.push(message);
    this.#newest = { message, replaces };
    this.#flushAfter(delay);
    this.onchange();
  }

  /** @param {Message} message */
  #shelve(message) {
    if (this.#shelf.set(nameOf(message), JSON.stringify(message))) this.#shelved.add(message);
  }

  /** @returns {Message[]} */
  #onShelf() {
    return this.#shelf.names(SHELVED).flatMap((name) => JSON.parse(this.#shelf.get(name) ?? "[]"));
  }

  /** @param {string} visit */
  #startAgain(visit) {
    const doneElsewhere = (/** @type {Message} */ message) =>
      this.#shelved.has(message) && !this.#shelf.get(nameOf(message));
    // The first session made what is on show. A later one knows nothing until it has the work.
    this.#paused = this.#visit !== "";
    if (this.#paused) {
      this.#messages = this.#messages.filter(
        (message) => message.lasting && !covers(this.#finished, message) && !doneElsewhere(message),
      );
    }
    this.#visit = visit;
    this.#taken = {};
    this.#posted = new WeakSet();
    this.#answered = this.#number;
  }

  get #unanswered() {
    return this.#answered < this.#number;
  }

  get #untaken() {
    return this.#messages.filter((message) => !covers(this.#taken, message));
  }

  get #ready() {
    return this.#untaken.filter(({ to }) => this.#visit && (to === STORE || !this.#paused));
  }

  /** @param {number} delay */
  #flushAfter(delay) {
    clearTimeout(this.#flushTimer);
    this.#flushTimer = setTimeout(() => {
      this.#flushTimer = undefined;
      // One batch at a time, since a second would interrupt Python's work on the first.
      if (!this.#unanswered) this.hurry();
    }, delay);
  }

  #postBatch() {
    const messages = this.#ready;
    for (const message of messages) this.#posted.add(message);
    const characters = JSON.stringify(messages).length;
    // No answer may mean a slow server as well as a lost batch, so each wait is longer.
    this.#wait = 2 * this.#wait || FIRST_WAIT_MS + characters / CHARACTERS_PER_MS;
    clearTimeout(this.#repeatTimer);
    this.#repeatTimer = setTimeout(() => this.#postBatch(), this.#wait);
    this.post({ visit: this.#visit, number: ++this.#number, messages }, characters);
  }
}

/** @type {(one: Receipt, other: Receipt) => Receipt} */
function latestOf(one, other) {
  const latest = { ...one };
  for (const [stream, serial] of Object.entries(other)) {
    latest[stream] = Math.max(serial, latest[stream] ?? 0);
  }
  return latest;
}

export const outbox = new Outbox(drafts, Math.random().toString(36).slice(2));
