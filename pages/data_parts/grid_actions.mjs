// What the student does in the Data page's table. Each action is drawn over Python's cells until
// Python has done it, so typing never waits.

import { unlessForbidden } from "../shared/web/drafts.mjs";
import { outbox } from "../shared/web/outbox.mjs";

/**
 * @typedef {{ name: string, role?: string }} Column
 * @typedef {{ columns: Column[], rows: string[][], ticked: Iterable<number> | null }} Cells
 * @typedef {{ do: string, row: number, column: number, text: string, on: boolean }} Action
 *
 * @typedef {object} About
 * @property {string} table
 * @property {string} into the table that edits go to, which the first of them may have to make
 * @property {string} version
 * @property {string} visit
 * @property {boolean} editing
 * @property {boolean} restored whether the session has the stored work
 * @property {import("../shared/web/outbox.mjs").Receipt} receipt
 * @property {string} view
 *
 * @typedef {Cells & About} GridData
 */

export const HEADER = -1; // the row of names
const FOR_THIS_SESSION = ["open", "download"];

/**
 * @param {GridData} data
 * @returns {(Action & { into: string })[]}
 */
export function pendingActions({ table, receipt }) {
  const actions = [...outbox.pending("grid", receipt), ...outbox.pending("ticks", receipt)];
  return actions.filter((action) => action.table === table || action.into === table);
}

/**
 * It says what the student saw, so that Python can find the row if another tab has moved it.
 * @param {GridData} data
 * @param {Action} action
 * @param {import("../shared/web/outbox.mjs").Sending} [sending]
 */
export function sendAction(data, action, sending) {
  const { columns, rows } = cellsOnShow(data);
  const names = columns.map(({ name }) => name);
  const saw = { version: data.version, names, cells: rows[action.row], height: rows.length };
  const into = pendingActions(data).at(-1)?.into ?? data.into;
  const body = { ...action, table: data.table, into, saw };
  if (FOR_THIS_SESSION.includes(action.do)) outbox.tell("grid", body);
  else outbox.send(data.editing ? "grid" : "ticks", body, data.view, sending);
}

/**
 * Whether this tab had the editor open on this table, until a reload or a lost connection.
 * @param {GridData} data
 */
export function editorWasOpen({ editing, restored, visit, table, into }) {
  return unlessForbidden(() => {
    const before = JSON.parse(sessionStorage.id3labEditor ?? "null");
    const earlierSession = before !== null && before.visit !== visit;
    if (earlierSession && !restored) return false; // the table on show is still a guess
    sessionStorage.id3labEditor = JSON.stringify(editing ? { visit, tables: [table, into] } : null);
    return earlierSession && !editing && before.tables.includes(table);
  });
}

/**
 * The cells as they will be once Python has done the pending actions. A paste or an undo waits.
 * @param {GridData} data
 */
export function cellsOnShow(data) {
  const columns = [...data.columns];
  let rows = [...data.rows];
  let ticked = data.ticked && new Set(data.ticked);
  const blankRow = () => columns.map(() => "");
  /** @type {(from: number, by: number) => void} */
  const moveTicks = (from, by) => {
    ticked &&= new Set([...ticked].map((row) => (row >= from ? row + by : row)));
  };
  for (const { do: what, row, column, text, on } of pendingActions(data)) {
    if (what === "type" && row === HEADER) columns[column] = { ...columns[column], name: text };
    else if (what === "type") {
      while (rows.length <= row) rows.push(blankRow());
      rows[row] = rows[row].toSpliced(column, 1, text);
    } else if (what === "tick" && on) ticked?.add(row);
    else if (what === "tick") ticked?.delete(row);
    else if (what === "add row") {
      rows.splice(row, 0, blankRow());
      moveTicks(row, 1);
    } else if (what === "remove row") {
      rows.splice(row, 1);
      ticked?.delete(row);
      moveTicks(row, -1);
    } else if (what === "add column") {
      columns.splice(column, 0, { name: "" });
      rows = rows.map((cells) => cells.toSpliced(column, 0, ""));
    } else if (what === "remove column" && columns.length > 2) {
      columns.splice(column, 1);
      rows = rows.map((cells) => cells.toSpliced(column, 1));
    }
  }
  return { columns, rows, ticked };
}
