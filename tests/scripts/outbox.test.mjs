import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";

import { Outbox, STORE } from "../../pages/shared/web/outbox.mjs";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

class Shelf extends Map {
  full = false;
  get = (name) => super.get(name) ?? null;
  names = (start) => [...this.keys()].filter((name) => name.startsWith(start));

  set(name, text) {
    if (text === null) this.delete(name);
    else if (this.full) return false;
    else super.set(name, text);
    return true;
  }
}

// What outbox.py does with a batch. `done` lists the bodies that it has acted on.
class Session {
  static count = 0;
  visit = `visit ${++Session.count}`;
  answered = 0;
  receipt = {};
  done = [];

  take({ visit, number, messages }) {
    if (visit !== this.visit) return this.reply;
    for (const { stream, serial, body } of messages) {
      if (serial <= (this.receipt[stream] ?? 0)) continue;
      this.receipt[stream] = serial;
      this.done.push(body);
    }
    this.answered = Math.max(this.answered, number);
    return this.reply;
  }

  get reply() {
    const { visit, answered } = this;
    return { visit, answered, receipt: { ...this.receipt } };
  }
}

class Tab {
  wire = [];

  constructor(shelf = new Shelf()) {
    this.shelf = shelf;
    this.outbox = new Outbox(shelf, `tab ${Session.count}`);
    this.outbox.post = (batch) => this.wire.push(structuredClone(batch));
    this.connect();
  }

  connect() {
    this.session = new Session();
    this.outbox.hear(this.session.reply);
  }

  // As the store does once it has greeted the session.
  restore() {
    this.outbox.adopt("all");
    this.outbox.resume();
    return this;
  }

  hear(reply, { stored = true } = {}) {
    this.outbox.hear(reply);
    this.outbox.finish(reply.receipt);
    if (stored) this.outbox.forget(reply.receipt);
  }

  // The network is good until nothing more is sent.
  settle(options) {
    for (mock.timers.tick(0); this.wire.length; mock.timers.tick(0)) {
      this.hear(this.session.take(this.wire.shift()), options);
    }
    return this.session.done;
  }
}

test("messages of one moment travel together, and then nothing more is sent", () => {
  const tab = new Tab();
  tab.outbox.send("grid", 1);
  tab.outbox.tell("grid", 2);
  mock.timers.tick(0);
  assert.equal(tab.wire.length, 1);
  assert.deepEqual(tab.settle(), [1, 2]);
  mock.timers.tick(600_000);
  assert.deepEqual([tab.wire, tab.shelf.size], [[], 0]);
});

test("a second batch waits for the answer to the first, unless it is hurried", () => {
  const tab = new Tab();
  for (const body of [1, 2]) {
    tab.outbox.send("grid", body);
    mock.timers.tick(100);
  }
  assert.equal(tab.wire.length, 1);
  tab.outbox.hurry();
  tab.outbox.hurry();
  assert.equal(tab.wire.length, 2);
});

test("a lost batch is sent again, each time after a longer wait", () => {
  const tab = new Tab();
  const times = [];
  tab.outbox.send("grid", 1);
  for (let second = 0; second < 30; second++) {
    mock.timers.tick(second && 1000);
    if (tab.wire.pop()) times.push(second);
  }
  assert.deepEqual(times, [0, 4, 11, 24]);
  mock.timers.tick(30_000);
  assert.deepEqual(tab.settle(), [1]);
});

test("a batch whose answer is lost is repeated, and done once", () => {
  const tab = new Tab();
  tab.outbox.send("grid", "add row");
  mock.timers.tick(0);
  tab.session.take(tab.wire.pop());
  mock.timers.tick(4000);
  assert.equal(tab.wire.length, 1);
  assert.deepEqual(tab.settle(), ["add row"]);
});

test("batches that change places are done in the student's order", () => {
  const tab = new Tab();
  for (const body of [1, 2, 3]) {
    tab.outbox.send("grid", body);
    tab.outbox.hurry();
  }
  tab.wire.reverse();
  assert.deepEqual(tab.settle(), [1, 2, 3]);
});

test("letters in one box replace each other, but not once they are on their way", () => {
  const tab = new Tab();
  const type = (text) => tab.outbox.send("grid", text, "view", { delay: 800, replaces: "box" });
  for (const text of ["F", "Fo"]) {
    type(text);
    mock.timers.tick(700);
  }
  assert.deepEqual([tab.wire.length, tab.shelf.size], [0, 1]);
  mock.timers.tick(100);
  type("Fog");
  mock.timers.tick(800);
  assert.deepEqual(tab.settle(), ["Fo", "Fog"]);
});

test("a message is pending until the component's own data shows it", () => {
  const tab = new Tab();
  tab.outbox.send("grid", 1);
  tab.outbox.send("stage", 2);
  tab.settle();
  assert.deepEqual(tab.outbox.pending("grid", {}), [1]);
  assert.deepEqual(tab.outbox.pending("grid", tab.session.receipt), []);
});

test("on another page, only what the student did is sent again", () => {
  const tab = new Tab();
  for (const how of ["tell", "send"]) {
    tab.outbox[how]("stage", how);
    tab.outbox.hurry();
    tab.wire.pop();
    tab.outbox.turnPage();
    assert.equal(tab.wire.length, how === "send" ? 1 : 0);
  }
  assert.deepEqual(tab.settle(), ["send"]);
});

test("a new session gets the stored work first, and then only what is unfinished", () => {
  const tab = new Tab();
  tab.outbox.send("grid", "finished");
  tab.settle({ stored: false });
  tab.outbox.send("grid", "typed offline");
  tab.outbox.tell("grid", "for the old session");
  tab.connect();
  assert.deepEqual(tab.settle(), []);
  tab.outbox.tell(STORE, "hello");
  assert.deepEqual(tab.settle(), ["hello"]);
  assert.deepEqual(tab.restore().settle(), ["hello", "typed offline"]);
});

test("the next tab sends what a closed one had not stored", () => {
  const closed = new Tab();
  closed.outbox.send("grid", "stored");
  closed.settle();
  closed.outbox.send("grid", "answered");
  closed.settle({ stored: false });
  closed.outbox.send("grid", "just typed", "view", { delay: 800 });
  closed.outbox.tell("grid", "focus");
  assert.deepEqual(new Tab(closed.shelf).restore().settle(), ["answered", "just typed"]);
  assert.equal(closed.shelf.size, 0);
});

test("an open tab takes over from another only when that has left", () => {
  const typing = new Tab();
  const other = new Tab(typing.shelf);
  typing.outbox.send("grid", 1);
  other.outbox.adopt("left");
  assert.deepEqual(other.settle(), []);
  typing.outbox.leave();
  other.outbox.adopt("left");
  assert.deepEqual(other.settle(), [1]);
});

test("what another tab has finished is not done again after a lost connection", () => {
  const offline = new Tab();
  offline.outbox.send("grid", 1);
  assert.deepEqual(new Tab(offline.shelf).restore().settle(), [1]);
  offline.connect();
  assert.deepEqual(offline.restore().settle(), []);
});

test("with full storage a message is at risk, and still reaches a new session", () => {
  const tab = new Tab();
  tab.shelf.full = true;
  tab.outbox.send("grid", 1);
  assert.ok(tab.outbox.atRisk);
  tab.connect();
  assert.deepEqual(tab.restore().settle(), [1]);
  assert.ok(!tab.outbox.atRisk);
});

test("whatever the network, the server and the tab do, each thing is stored once and in order", () => {
  for (let seed = 1; seed <= 300; seed++) {
    let state = seed;
    const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
    const takeAny = (list, keep) =>
      keep ? list.at(below(list.length)) : list.splice(below(list.length), 1)[0];
    let tab = new Tab();
    let replies = [];
    let sent = 0;
    const stored = [];
    let storedOfSession = 0;
    const store = ({ reply, done }) => {
      stored.push(...done.slice(storedOfSession));
      storedOfSession = Math.max(storedOfSession, done.length);
      tab.hear(reply);
    };
    const answer = (batch) => ({ reply: tab.session.take(batch), done: [...tab.session.done] });
    const startAgain = (how) => {
      [replies, storedOfSession] = [[], 0];
      how();
      tab.restore();
    };
    const happenings = [
      () => tab.outbox.send("grid", sent++, "view", { delay: 400 * below(3) }),
      () => tab.outbox.send("grid", sent++),
      () => tab.outbox.hurry(),
      () => tab.wire.length && takeAny(tab.wire),
      () => tab.wire.length && replies.push(answer(takeAny(tab.wire, below(2)))),
      () => replies.length && takeAny(replies),
      () => replies.length && store(takeAny(replies, below(2))),
      () => below(4) || startAgain(() => tab.connect()),
      () => below(4) || startAgain(() => (tab = new Tab(tab.shelf))),
    ];
    for (let turn = 0; turn < 120; turn++) {
      happenings[below(happenings.length)]();
      mock.timers.tick(1 + 500 * below(3));
    }
    mock.timers.tick(3_600_000);
    for (; tab.wire.length; mock.timers.tick(0)) store(answer(tab.wire.shift()));
    assert.deepEqual(stored, [...Array(sent).keys()], `seed ${seed}`);
    assert.equal(tab.shelf.size, 0);
    mock.timers.reset();
    mock.timers.enable({ apis: ["setTimeout", "Date"] });
  }
});
