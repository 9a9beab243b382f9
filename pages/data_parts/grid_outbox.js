// What was done in the Data page's table, on its way to Python.
//
// Each action waits in the outbox until Python confirms it, and is drawn over Python's cells
// meanwhile. So an edit survives a quick click elsewhere, a dropped connection and a reload.

class GridOutbox {
  constructor() {
    // What the page had in hand when it was last closed or reloaded.
    try {
      this.left = JSON.parse(sessionStorage.id3labGrid ?? "null");
    } catch {} // storage is forbidden, which the page says elsewhere
    Object.assign(this, { actions: [], serial: 0, sent: 0 });
    addEventListener("pagehide", () => this.keep());
    document.addEventListener("visibilitychange", () => document.hidden && this.flush());
    document.addEventListener("click", (event) => this.hold(event), true);
  }

  get waiting() {
    return this.actions.filter(({ table }) => table === this.data.table);
  }

  add(action) {
    const last = this.actions.at(-1);
    const again = action.visit && last?.visit === action.visit && last.serial > this.sent;
    if (again) this.actions.pop(); // more letters in the same cell
    this.serial = Math.max(this.serial + 1, Date.now());
    this.actions.push({ ...action, serial: this.serial, table: this.data.table });
  }

  // One batch at a time, sent again if no answer comes. Python skips the serials it has seen.
  flush(patience = 3000) {
    const batch = this.waiting;
    if (this.retry || !batch.length || !this.root.isConnected) return;
    this.sent = batch.at(-1).serial;
    this.component.setTriggerValue("actions", batch);
    this.retry = setTimeout(() => {
      this.retry = null;
      this.flush(2 * patience);
    }, patience);
  }

  receive(component, root) {
    const [{ data }, before] = [component, this.data];
    Object.assign(this, { component, root, data });
    if (this.left && data.restored) this.resume(); // until then, the table on show is a guess
    const confirmed = this.actions.filter(({ serial }) => serial <= data.confirmed);
    if (confirmed.length) {
      this.actions = this.actions.filter(({ serial }) => serial > data.confirmed);
      // The first edit makes a copy of the table, and those that follow belong to the copy.
      for (const action of this.actions) if (action.table === confirmed[0].table) action.table = data.table;
      if (before.version !== data.version) this.recent = { actions: confirmed, version: before.version, time: Date.now() };
      this.retry = clearTimeout(this.retry);
    }
    if (!this.waiting.length) this.release();
    return confirmed;
  }

  keep() {
    // Confirmed edits take a moment more to reach the browser's store.
    const recent = Date.now() - this.recent?.time < 3000 ? this.recent : undefined;
    const editing = this.root.isConnected && this.data.editing && this.data.table;
    try {
      sessionStorage.id3labGrid = JSON.stringify(this.left ?? { actions: this.actions, recent, editing });
    } catch {}
  }

  resume() {
    const [{ actions, recent, editing }, { table, version }] = [this.left, this.data];
    const unstored = recent?.version === version && recent.actions[0].table === table;
    const ours = (action) => action.table === table || (unstored && action.table === editing);
    this.left = null;
    delete sessionStorage.id3labGrid;
    if (editing === table) this.add({ do: "open" });
    for (const action of [...(unstored ? recent.actions : []), ...actions.filter(ours)]) {
      if (action.do !== "download") this.add(action);
    }
  }

  // A click that would leave the page, or save the work, waits for the edits to arrive.
  hold(event) {
    const control = event.target.closest?.("a[href], button");
    if (!control || this.releasing || !this.root.isConnected || this.root.contains(control) || !this.waiting.length) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    clearTimeout(this.held?.timer);
    this.held = { control, timer: setTimeout(() => this.release(), 8000) };
    this.flush();
  }

  release() {
    if (!this.held) return;
    const { control, timer } = this.held;
    clearTimeout(timer);
    Object.assign(this, { held: null, releasing: true });
    control.click();
    this.releasing = false;
  }
}

let gridOutbox;

// The cells as they will be once Python has done these actions. A paste or an undo waits for it.
function withActions({ columns, rows, ticked }, actions) {
  [columns, rows, ticked] = [[...columns], [...rows], ticked && new Set(ticked)];
  const moveTicks = (from, by) => (ticked &&= new Set([...ticked].map((row) => (row >= from ? row + by : row))));
  for (const { do: what, row, column, text, on } of actions) {
    if (what === "type") while (rows.length <= row) rows.push(columns.map(() => ""));
    if (what === "type" && row === HEADER) columns[column] = { ...columns[column], name: text };
    else if (what === "type") rows[row] = rows[row].toSpliced(column, 1, text);
    else if (what === "tick") on ? ticked?.add(row) : ticked?.delete(row);
    else if (what === "add row") {
      rows.splice(row, 0, columns.map(() => ""));
      moveTicks(row, 1);
    } else if (what === "remove row") {
      rows.splice(row, 1);
      ticked?.delete(row);
      moveTicks(row, -1);
    } else if (what === "add column") {
      columns.splice(column, 0, { name: "" });
      rows = rows.map((cells) => cells.toSpliced(column, 0, ""));
    } else if (what === "remove column" && columns.length > 2 && columns[column]?.role !== "class") {
      columns.splice(column, 1);
      rows = rows.map((cells) => cells.toSpliced(column, 1));
    }
  }
  return { columns, rows, ticked };
}
