// Keeps the student's work in this browser, and passes each tab's changes on to the others.
// browser_store.py is its other half.

import { address } from "./address.mjs";
import { drafts, unlessForbidden } from "./drafts.mjs";
import { EarlyWork } from "./early_work.mjs";
import { CLEARED, FactDatabase, beats, contentNamedBy } from "./fact_database.mjs";
import { STORE, outbox } from "./outbox.mjs";

/**
 * @typedef {import("./fact_database.mjs").Fact} Fact
 * @typedef {import("./outbox.mjs").Receipt} Receipt
 * @typedef {[string, number, string | null]} Row a fact's key, time and value
 *
 * @typedef {object} News
 * @property {number} format the version of the facts
 * @property {number} now the server's time
 * @property {[number, number]} batches how many had been sent before this update, and with it
 * @property {Row[]} facts
 * @property {Record<string, string>} contents
 * @property {boolean} whole whether these are all of the facts
 * @property {string[]} has the contents that the server has
 * @property {string[]} wants those that it asks for
 * @property {boolean} waiting whether it needs the stored work to show the page
 * @property {boolean} unkept whether some work would not outlive the page
 * @property {{ facts: Row[] } | null} guess what the address made of no work at all
 *
 * @typedef {News & import("./outbox.mjs").Reply & import("./address.mjs").Place} Update
 */

const MESSAGE_CHARACTERS = 14e6; // of contents: the largest table, well under Streamlit's limit
const PATIENCE_MS = 5000; // with storage, after which the page goes on without it
const FORMAT = '["format",""]';
const ONLY_THE_VIEW = /^\["(position|settings|format)"/;

export class BrowserStore {
  #database = new FactDatabase();
  #tabs = new BroadcastChannel("id3lab");
  /** @type {Map<string, Fact>} those that the server knows, which outlive a dropped connection */
  #facts = new Map();
  /** @type {Map<string, Fact>} */
  #unsaved = new Map();
  /** @type {Map<string, string>} */
  #unsavedContents = new Map();
  /** @type {Receipt} the messages whose results are among those facts */
  #receipt = {};
  /** @type {Set<string>} the keys of the stored contents */
  #held = new Set();
  /** @type {import("./fact_database.mjs").Entry[]} version 1's, until they are saved as facts */
  #old = [];
  /** @type {string[]} the drafts of early work, until it is saved as facts */
  #earlyDrafts = [];
  /** @type {Promise<void>} of all that needs storage */
  #queue = Promise.resolve();
  /** @type {Update[]} those that wait for a greeting */
  #inbox = [];
  #greetings = 0; // that are under way
  #batch = 0;
  #gap = false; // whether a batch never came, because its run was interrupted
  #askForAll = false;
  #mustLook = false;
  #late = false;
  #failing = false;
  #toldHealth = "well";
  #view = "";
  #viewUnsaved = false;
  #onlyLooking = false;
  #cutShort = false;
  #askedToPersist = false;
  #skew = 0;
  #data;
  /** @type {EarlyWork | null} until the session has the stored work */
  #early = null;

  /** @param {Update} first */
  constructor(first) {
    this.#data = first;
    address.onchange = (view, position) => this.#keepView(view, position);
    address.onearlystep = () => this.#keepEarlyWork();
    const look = () => this.#inTurn(() => this.#talk(true));
    const comeBack = () => this.#inTurn(() => this.#talk(true).then(() => outbox.adopt("left")));
    this.#tabs.onmessage = look;
    // A tab that was asleep has missed its messages, and no tab is told of another's steps.
    addEventListener("focus", comeBack);
    document.addEventListener("visibilitychange", () => document.hidden || comeBack());
    addEventListener("beforeunload", (event) => {
      if (this.#data.unkept || outbox.atRisk) event.preventDefault();
    });
    addEventListener("pagehide", (event) => this.#leave(event));
    addEventListener("pageshow", () => this.#cutShort && location.reload());
  }

  /** @param {Update} data */
  update(data) {
    const newSession = data === this.#data || data.visit !== this.#data.visit;
    this.#data = data;
    this.#skew = data.now - Date.now();
    if (newSession) this.#meet(data);
    this.#inbox.push(data);
    this.#catchUp();
    if (this.#early?.add(data) && this.#greetings) this.#tell([], {}, { resend: true });
    this.#keepEarlyWork();
  }

  /** @param {Update} data */
  #meet(data) {
    const early = (this.#early = new EarlyWork(data));
    this.#batch = 0;
    this.#gap = false;
    this.#toldHealth = "well";
    this.#inbox = [];
    this.#greetings++;
    this.#inTurn(async () => {
      try {
        await this.#greet(data, early);
      } finally {
        this.#greetings--;
        outbox.adopt("all");
        outbox.resume();
        this.#catchUp();
      }
    });
  }

  #keepEarlyWork() {
    const { view, stepped } = address.early(this.#data);
    if (this.#early?.keep(view, stepped)) {
      outbox.finish(this.#data.receipt);
      outbox.forget(this.#data.receipt);
    }
  }

  #catchUp() {
    for (const data of this.#greetings ? [] : this.#inbox.splice(0)) {
      // Until the server has the work, what it sends is only a guess from the address.
      if (outbox.pending(STORE, data.receipt).some(({ hello }) => hello)) {
        this.#batch = data.batches[1];
        continue;
      }
      this.#early = null;
      this.#take(data);
      address.update(data);
      this.#inTurn(() => this.#save().then(() => this.#talk()));
    }
  }

  /** @param {PageTransitionEvent} event */
  #leave({ persisted }) {
    // Leaving the page may cut a write short, so the next page finishes it.
    const contentsKept = addToLeftOver("contents", this.#unsavedContents);
    if (contentsKept && addToLeftOver("facts", this.#unsaved)) this.#forgetDrafts(this.#receipt);
    outbox.leave();
    // WebKit freezes a page for Back with its transactions open, and they would block later pages.
    this.#cutShort = persisted && this.#database.abort();
  }

  /** @param {Receipt} receipt */
  #forgetDrafts(receipt) {
    outbox.forget(receipt);
    if (this.#early || this.#gap) return;
    for (const name of this.#earlyDrafts.splice(0)) drafts.set(name, null);
  }

  /**
   * A task that storage keeps waiting is never given up, but the server is told to go on.
   * @param {() => Promise<void>} task
   */
  #inTurn(task) {
    const overdue = () => {
      this.#late = true;
      if (this.#toldHealth === this.#health) return;
      this.#tell([], {}, { link: this.#greetings ? address.arrival().link : null });
      outbox.resume();
    };
    this.#queue = this.#queue.then(async () => {
      const timer = setInterval(overdue, PATIENCE_MS);
      await task().catch(console.error);
      clearInterval(timer);
      if (this.#late) this.#inTurn(() => this.#talk());
      this.#late = false;
    });
  }

  get #health() {
    if (this.#late) return "late";
    return this.#failing ? "failing" : "well";
  }

  /**
   * @param {Update} data
   * @param {EarlyWork} earlyWork
   */
  async #greet({ waiting }, earlyWork) {
    let last;
    try {
      ({ last, old: this.#old } = await this.#database.lastViewAndOldEntries());
    } catch {
      this.#failing = true;
    }
    await this.#look();
    for (const [key, fact] of leftOver("facts")) this.#change(key, fact);
    for (const [key, text] of leftOver("contents")) this.#unsavedContents.set(key, text);
    for (const name of ["facts", "contents"]) drafts.set(name, null);
    const { works: early, names } = earlyWork.leftByOthers();
    this.#earlyDrafts = names;
    const { link, view, reloaded } = address.arrival();
    // Looking at a link is no reason for the next new tab to open there.
    this.#onlyLooking = Boolean(last) && !view;
    const stored = this.#facts.size || this.#old.length || early.length || last;
    if (!(stored || link || view || waiting || this.#late)) return;
    const facts = [...this.#facts];
    const contents = await this.#contentsFor(facts, [], JSON.parse(view ?? last ?? "{}").table);
    const old = this.#old.map(({ key, value, time }) => [...key, value, time]);
    const tab = reloaded ? unlessForbidden(() => sessionStorage.id3lab) : null; // version 1's name
    const { stepped } = address.arrival();
    this.#late = false;
    this.#tell(facts, contents, { hello: { link, view, last, old, tab, stepped, early } });
  }

  /** The facts that other tabs have stored since. */
  async #look() {
    try {
      const { facts, held } = await this.#database.read();
      this.#held = held;
      return facts.filter(([key, fact]) => this.#learn(key, fact));
    } catch {
      this.#failing = true;
      return [];
    }
  }

  /** @type {(key: string, fact: Fact) => boolean} */
  #learn(key, fact) {
    if (!beats(fact, this.#facts.get(key))) return false;
    this.#facts.set(key, fact);
    return true;
  }

  /** @type {(key: string, fact: Fact) => void} */
  #change(key, fact) {
    if (this.#learn(key, fact)) this.#unsaved.set(key, fact);
  }

  /** @param {Update} data */
  #take({ batches: [before, after], facts, contents, whole, receipt, format, now }) {
    if (whole) this.#gap = false;
    else if (before > this.#batch) this.#gap = this.#askForAll = true;
    if (after > this.#batch) {
      this.#batch = after;
      for (const [key, time, value] of facts) this.#change(key, { time, value });
      for (const [key, text] of Object.entries(contents)) this.#unsavedContents.set(key, text);
    }
    if (this.#gap) return;
    const cleared = this.#facts.get(CLEARED)?.time ?? 0;
    const marked = this.#facts.get(FORMAT);
    if (this.#facts.size && !(marked?.value === String(format) && marked.time > cleared)) {
      this.#change(FORMAT, { time: Math.max(now, cleared + 1), value: String(format) });
    }
    this.#receipt = { ...this.#receipt, ...receipt };
    outbox.finish(receipt);
  }

  /** @type {(view: string, position: { key: string, value: string } | null) => void} */
  #keepView(view, position) {
    if (this.#view && view !== this.#view) this.#onlyLooking = false;
    if (view !== this.#view) this.#viewUnsaved = !this.#onlyLooking;
    this.#view = view;
    if (!position) return;
    const before = this.#facts.get(position.key)?.time ?? 0;
    const time = Math.max(Date.now() + this.#skew, before + 1);
    this.#change(position.key, { time, value: position.value });
    this.#inTurn(() => this.#save());
  }

  async #save() {
    const facts = new Map(this.#unsaved);
    const contents = new Map(this.#unsavedContents);
    const receipt = this.#receipt;
    // Version 1's entries hold its last view too, so they stay until there is a view to store.
    const old = this.#gap || !this.#view ? [] : this.#old;
    const view = this.#viewUnsaved ? this.#view : null;
    if (facts.size || contents.size || old.length || view) {
      this.#viewUnsaved = false;
      if (facts.has(CLEARED)) drafts.clear();
      try {
        this.#held = (await this.#database.write({ facts, contents, old, view })) ?? this.#held;
      } catch {
        this.#failing = true; // what is unsaved stays so, and is tried again
        return;
      }
      this.#failing = false;
      if (old.length) this.#old = [];
    }
    for (const [key, fact] of facts) if (this.#unsaved.get(key) === fact) this.#unsaved.delete(key);
    for (const key of contents.keys()) this.#unsavedContents.delete(key);
    this.#forgetDrafts(receipt);
    if (contents.size || [...facts.keys()].some((key) => !ONLY_THE_VIEW.test(key)))
      this.#announce();
  }

  #announce() {
    this.#tabs.postMessage("changed");
    // Otherwise a browser may clear its storage when it is short of room.
    if (!this.#askedToPersist) navigator.storage?.persist?.().catch(() => {});
    this.#askedToPersist = true;
  }

  /** @param {string} key */
  #has(key) {
    return this.#held.has(key) || this.#unsavedContents.has(key);
  }

  /** Tell the server whatever it lacks. What it says that it lacks is true once it has answered. */
  async #talk(look = false) {
    this.#mustLook ||= look;
    if (this.#greetings || outbox.pending(STORE, this.#data.receipt).length) return;
    const looking = this.#mustLook;
    this.#mustLook = false;
    const news = looking ? await this.#look() : [];
    const { batches, wants, has } = this.#data;
    const uneven =
      batches[1] === this.#batch && (wants.length || has.some((key) => !this.#has(key)));
    const resend = this.#askForAll;
    this.#askForAll = false;
    if (news.length || resend || uneven || this.#health !== this.#toldHealth) {
      this.#tell(news, await this.#contentsFor(news, wants), { resend });
    }
  }

  /**
   * As many as one message holds: those that are wanted, then this table's, then the rest.
   * @param {[string, Fact][]} facts
   * @param {string[]} wanted
   * @param {string} [table]
   */
  async #contentsFor(facts, wanted, table = "") {
    const ofTable = facts.filter(([key]) => key.includes(table));
    const named = [...ofTable, ...facts].map(([key, { value }]) => contentNamedBy(key, value));
    /** @type {Record<string, string>} */
    const contents = {};
    let room = MESSAGE_CHARACTERS;
    for (const key of new Set([...wanted, ...named])) {
      if (key === null || !this.#has(key)) continue;
      const text =
        this.#unsavedContents.get(key) ?? (await this.#database.content(key).catch(() => {}));
      if (text === undefined || text.length > MESSAGE_CHARACTERS) this.#held.delete(key);
      else if ((room -= text.length) < 0) break;
      else contents[key] = text;
    }
    return contents;
  }

  /** @type {(facts: [string, Fact][], contents: Record<string, string>, more: object) => void} */
  #tell(facts, contents, more) {
    this.#toldHealth = this.#health;
    outbox.tell(STORE, {
      facts: facts.map(([key, { time, value }]) => [key, time, value]),
      contents,
      held: [...this.#held, ...this.#unsavedContents.keys()],
      failing: this.#failing,
      late: this.#late,
      ...more,
    });
  }
}

/** @type {(name: string) => [string, any][]} */
function leftOver(name) {
  return unlessForbidden(() => JSON.parse(drafts.get(name) ?? "[]")) ?? [];
}

/**
 * Says whether they are kept.
 * @type {(name: string, unsaved: Map<string, unknown>) => boolean}
 */
function addToLeftOver(name, unsaved) {
  return !unsaved.size || drafts.set(name, JSON.stringify([...leftOver(name), ...unsaved]));
}
