// The Data page's table, to read or to edit. Python owns the cells; this sends it what was done.

const GRID_ROW_HEIGHT = 28;
const GRID_ROWS_IN_VIEW = 16; // as grid.css allows
const GRID_MARGIN = 12; // rows drawn beyond those in view
const TYPING_PAUSE = 800; // milliseconds until a cell is sent without being left

const headingOf = ({ name, role }) => (role && role !== "attribute" ? `${name} (${role})` : name);

class Grid {
  constructor(root) {
    const buttons = (...names) => names.map((name) => `<button type="button" data-do="${name.toLowerCase()}">${name}</button>`).join("");
    root.innerHTML = `<div class="tools" role="group" aria-label="Edit the table">
        <span>${buttons("Done", "Undo", "Redo", "Download")}</span>
        <span>${buttons("Add row", "Remove row")}</span><span>${buttons("Add column", "Remove column")}</span></div>
      <div class="cells" role="group" aria-label="The table's rows"><table><colgroup></colgroup><thead></thead><tbody></tbody></table></div>
      <p class="note" role="status"></p>`;
    const [tools, scroller, table, status] = [".tools", ".cells", "table", "p"].map((name) => root.querySelector(name));
    Object.assign(this, { root, tools, scroller, table, status, drawn: new Map(), at: { row: 0, column: 0 } });
    scroller.onscroll = () => this.drawRows();
    document.fonts.ready.then(() => this.view && this.sizeColumns());
    // The buttons act on the cell that has the cursor, so they leave it there.
    tools.onmousedown = (event) => event.preventDefault();
    tools.onclick = ({ target }) => target.dataset.do && this.press(target.dataset.do);
    table.addEventListener("focusin", ({ target }) => target.type === "text" && this.enter(target));
    table.addEventListener("focusout", () => outbox.flush());
    table.onmousedown = (event) => {
      const input = event.target;
      if (input.type !== "text" || (input === document.activeElement && (this.clicked || this.typing))) return;
      event.preventDefault(); // as in a spreadsheet, the first click takes the whole cell
      input.focus();
      input.select();
      this.clicked = true;
    };
    table.oninput = ({ target }) =>
      target.type === "text" ? this.type(target) : this.act({ do: "tick", row: this.placeOf(target).row, on: target.checked });
    table.onkeydown = (event) => event.target.type === "text" && !event.isComposing && this.key(event);
    table.onpaste = (event) => {
      const text = event.clipboardData.getData("text/plain");
      if (!this.data.editing || !/[\t\r\n]/.test(text)) return;
      event.preventDefault();
      this.act({ do: "paste", ...this.at, text });
    };
  }

  update(component) {
    const [before, { data }] = [this.data, component];
    this.data = data;
    if (editorWasOpen(data)) sendAction(data, { do: "open" });
    const pending = pendingActions(data);
    const confirmed = (this.pending ?? []).filter((action) => !pending.includes(action));
    if (confirmed.some((action) => action.do === "download") && data.download) this.save(data.download);
    if (before && ![before.table, before.into].includes(data.table)) {
      this.at = { row: 0, column: 0 };
      this.scroller.scrollTo(0, 0);
    }
    const reshaped = confirmed.some((action) => action.do !== "type");
    this.draw(reshaped);
    if (data.editing && before && !before.editing && matchMedia("(pointer: fine)").matches) this.go(this.at.row, this.at.column);
  }

  save({ name, text }) {
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  act(action) {
    this.typing = false;
    this.visit = Math.random();
    sendAction(this.data, action);
    this.draw(true);
  }

  press(what) {
    const { row, column } = this.at;
    const last = this.view.columns.length - 1;
    if (what === "add row") {
      const below = Math.min(row + 1, this.view.rows.length);
      this.act({ do: what, row: below });
      this.go(below, 0);
    } else if (what === "add column") {
      const beside = Math.min(column + 1, last); // the class is usually last, and stays so
      this.act({ do: what, column: beside });
      this.go(HEADER, beside);
    } else if (what !== "remove row" || row !== HEADER) this.act({ do: what, row, column });
  }

  placeOf(input) {
    return { row: input.closest("tr").row, column: input.parentNode.cellIndex - 1 };
  }

  enter(input) {
    // Whatever is typed during one visit to a cell is undone in one go.
    Object.assign(this, { at: this.placeOf(input), found: input.value, texts: [input.value], typing: false, clicked: false, tabbedFrom: null });
    this.visit = Math.random();
    input.select();
    this.markCursor();
  }

  type(input) {
    this.typing = true;
    this.texts = [...this.texts, input.value];
    const action = { do: "type", ...this.placeOf(input), text: input.value, texts: this.texts, visit: this.visit };
    // Half a name might be another column's, so a name waits until it is left.
    const delay = this.at.row === HEADER ? 5 * TYPING_PAUSE : TYPING_PAUSE;
    sendAction(this.data, action, { delay, replaces: String(this.visit) });
    this.draw();
  }

  key(event) {
    const { key, shiftKey, target: input } = event;
    const { row, column } = this.at;
    const [last, bottom, command] = [this.view.columns.length - 1, this.height - 1, event.ctrlKey || event.metaKey];
    const whole = input.selectionEnd - input.selectionStart === input.value.length;
    const next = row * (last + 1) + column + (shiftKey ? -1 : 1);
    const tabbed = [Math.floor(next / (last + 1)), (next + last + 1) % (last + 1)];
    const moves = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      Enter: [row + (shiftKey ? -1 : 1), this.tabbedFrom ?? column],
      PageUp: [Math.max(0, row - 14), column],
      PageDown: [row + 14, column],
      ArrowLeft: !shiftKey && (whole || !input.selectionEnd) && [row, column - 1],
      ArrowRight: !shiftKey && (whole || input.selectionStart === input.value.length) && [row, column + 1],
      Home: command ? [0, 0] : whole && [row, 0],
      End: command ? [this.view.rows.length - 1, last] : whole && [row, last],
      Tab: tabbed[0] >= HEADER && tabbed[0] <= bottom && tabbed, // past either end, Tab leaves
    };
    if (moves[key]) {
      // After tabbing along a row, Enter goes back to where the next row starts.
      const from = key === "Tab" && !shiftKey && tabbed[0] === row ? (this.tabbedFrom ?? column) : null;
      this.go(...moves[key]);
      this.tabbedFrom = from;
    } else if (key === "F2") input.setSelectionRange(input.value.length, input.value.length);
    else if (key === "Escape" && input.value !== this.found) {
      input.value = this.found;
      this.type(input);
      input.select();
    } else if (key === "Escape") this.tools.querySelector("button").focus();
    else if (command && /^[yz]$/i.test(key)) this.act({ do: shiftKey || /y/i.test(key) ? "redo" : "undo" });
    else return;
    event.preventDefault();
  }

  go(row, column) {
    row = Math.max(HEADER, Math.min(row, this.height - 1));
    column = Math.max(0, Math.min(column, this.view.columns.length - 1));
    this.at = { row, column };
    this.drawRows();
    const input = this.inputAt(this.at);
    input.focus({ preventScroll: true });
    input.select();
    input.parentNode.scrollIntoView({ block: "nearest", inline: "nearest" });
    outbox.flush();
  }

  inputAt({ row, column }) {
    return this.drawn.get(row)?.cells[column + 1]?.querySelector("input");
  }

  draw(resize = false) {
    const { data, table } = this;
    const { columns, rows, ticked } = (this.view = cellsOnShow(data));
    this.pending = pendingActions(data);
    this.height = data.editing ? Math.max(rows.length + 1, 6) : rows.length; // a spare row to type in
    this.at = { row: Math.min(this.at.row, this.height - 1), column: Math.min(this.at.column, columns.length - 1) };
    this.root.ariaBusy = this.pending.length > 0;
    this.root.classList.toggle("editing", data.editing);
    this.scroller.tabIndex = data.editing ? -1 : 0;
    this.status.textContent = data.message;
    this.status.classList.toggle("refused", Boolean(data.refused));
    for (const what of ["undo", "redo"]) {
      const possible = data[what] || (what === "undo" && this.pending.length);
      this.tools.querySelector(`[data-do=${what}]`).disabled = !possible;
    }
    table.ariaRowCount = this.height + 1;
    const shape = JSON.stringify([data.editing, columns.length, Boolean(ticked)]);
    const focused = table.contains(document.activeElement);
    const rebuilt = shape !== this.shape;
    if (rebuilt) {
      this.shape = shape;
      const old = [...this.drawn.values()];
      this.drawn.clear();
      for (const line of old) line.remove();
    }
    if (rebuilt || resize || !data.editing) this.sizeColumns();
    this.drawRows();
    if (rebuilt && focused && data.editing) this.go(this.at.row, this.at.column);
  }

  // Widths are set, not left to the browser, so that scrolling and typing move nothing.
  sizeColumns() {
    const { columns, rows, ticked } = this.view;
    const { fontSize, fontFamily } = getComputedStyle(this.table);
    const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: `600 ${fontSize} ${fontFamily}` });
    const em = parseFloat(fontSize);
    const widths = columns.map((about, column) => {
      const heading = this.data.editing ? about.name : headingOf(about);
      const texts = new Set([heading, ...rows.slice(0, 200).map((cells) => cells[column])]);
      const widest = Math.max(...[...texts].map((text) => ruler.measureText(text).width));
      return Math.min(16 * em, Math.max((this.data.editing ? 4 : 2) * em, 1.03 * widest)) + 1.2 * em;
    });
    const numbers = (0.6 * String(this.height).length + (ticked ? 3 : 1.4)) * em;
    const total = widths.reduce((sum, width) => sum + width);
    this.table.style.minWidth = `${numbers + total}px`;
    this.table.firstChild.innerHTML = [`${numbers}px`, ...widths.map((width) => `${(100 * width) / total}%`)]
      .map((width) => `<col style="width: ${width}">`)
      .join("");
  }

  // Only the rows near the view exist, and the cursor's. Gaps stand for the others.
  drawRows() {
    const body = this.table.tBodies[0];
    const top = Math.floor(this.scroller.scrollTop / GRID_ROW_HEIGHT);
    const wanted = new Set([HEADER, this.at.row].filter((row) => row < this.height));
    for (let row = Math.max(0, top - GRID_MARGIN); row < Math.min(this.height, top + GRID_ROWS_IN_VIEW + GRID_MARGIN); row++) wanted.add(row);
    for (const [row, line] of this.drawn) {
      if (wanted.has(row)) continue;
      this.drawn.delete(row);
      line.remove();
    }
    const gaps = [...body.querySelectorAll(".gap")];
    const gap = (rows, before) => {
      if (rows < 1) return;
      const line = Object.assign(document.createElement("tr"), { className: "gap", ariaHidden: true });
      line.insertCell().style.height = `${rows * GRID_ROW_HEIGHT}px`;
      body.insertBefore(line, before);
    };
    let [below, next] = [this.height, null];
    for (const row of [...wanted].sort((a, b) => b - a)) {
      const line = this.drawn.get(row) ?? this.newRow(row);
      if (!line.isConnected) row === HEADER ? this.table.tHead.append(line) : body.insertBefore(line, next);
      gap(below - row - 1, next);
      this.fill(line, row);
      [below, next] = [row, line];
    }
    for (const old of gaps) old.remove();
    this.markCursor();
  }

  newRow(row) {
    const { columns, ticked } = this.view;
    const box = '<input type="text" size="1" tabindex="-1" autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false">';
    const inner = this.data.editing ? box : "";
    const line = Object.assign(document.createElement("tr"), { row, ariaRowIndex: row + 2 });
    const number = ticked ? `<label><input type="checkbox" aria-label="Row ${row + 1} is for validation">${row + 1}</label>` : row + 1;
    line.innerHTML =
      row === HEADER
        ? `<th scope="col"><span class="spoken">Row</span></th>${`<th scope="col">${inner}</th>`.repeat(columns.length)}`
        : `<th scope="row">${number}</th>${`<td>${inner}</td>`.repeat(columns.length)}`;
    this.drawn.set(row, line);
    return line;
  }

  fill(line, row) {
    const { columns, rows, ticked } = this.view;
    line.classList.toggle("ticked", Boolean(ticked?.has(row)));
    if (ticked && row !== HEADER) line.querySelector("[type=checkbox]").checked = ticked.has(row);
    columns.forEach(({ name, role, numeric }, column) => {
      const cell = line.cells[column + 1];
      const text = row === HEADER ? name : (rows[row]?.[column] ?? "");
      cell.className = [numeric && "number", role === "left out" && "unused", role === "class" && "target"].filter(Boolean).join(" ");
      if (!this.data.editing) {
        const shown = row === HEADER ? headingOf(columns[column]) : text || "?";
        if (cell.textContent !== shown) cell.textContent = shown;
        cell.title = shown.length > 28 ? shown : "";
        return;
      }
      const input = cell.firstChild;
      input.ariaLabel = row === HEADER ? `Name of column ${column + 1}` : `${name}, row ${row + 1}`;
      const focused = input === document.activeElement;
      if (input.value === text || (focused && this.typing)) return;
      input.value = text;
      if (focused) this.enter(input);
    });
  }

  markCursor() {
    const input = this.data.editing ? this.inputAt(this.at) : null;
    if (this.cursor && this.cursor !== input) this.cursor.tabIndex = -1;
    if ((this.cursor = input)) input.tabIndex = 0;
  }
}

function grid(component) {
  const root = rootOf(component, "data-grid", (root) => (root.grid = new Grid(root)));
  root.grid.update(component);
}
