// The Practice page's boxes and keys. Every mark comes from the server.

const AFTER_WORKING = '.chosen .field:not([data-verdict="right"]) input, input[data-kind="score"]';
const LONG_ANSWER = 9; // characters; the box then widens, so that arithmetic can be read as it is typed

class PracticePage {
  constructor(root) {
    Object.assign(this, { root, waiting: [], html: {}, serial: 0 });
    root.innerHTML = `<div class="intro"></div>
      <div class="ask"><p></p><button type="button" data-do="hint"></button></div>
      <nav data-panel="trail" aria-label="Where you are"></nav>
      <div data-panel="rows" tabindex="0" role="group" aria-label="The rows at this node"></div>
      <div data-panel="sheet"></div>
      <div data-panel="coach" tabindex="0" role="status" aria-label="Feedback"></div>
      <div class="so-far"></div>`;
    this.sheet = root.querySelector('[data-panel="sheet"]');
    this.diagram = new Diagram(root.querySelector(".so-far"), (node) => node?.path && this.send("go", { path: node.path }));
    this.listen();
  }

  send(action, details = {}) {
    this.serial = Math.max(this.serial + 1, Date.now());
    this.waiting.push({ do: action, serial: this.serial, place: this.data.place, ...details });
    this.root.ariaBusy = true;
    setTimeout(() => this.flush()); // leaving one box and entering the next then travel together
  }

  // One batch at a time: a second request would interrupt the run that is marking the first.
  flush() {
    if (this.awaited || !this.waiting.length) return;
    this.awaited = this.serial;
    this.component.setStateValue("actions", [...this.waiting]);
  }

  inputs(within = this.sheet) {
    return [...within.querySelectorAll("input")];
  }

  listen() {
    const { root, sheet } = this;
    // Asking for a hint should leave the cursor in the box that it is for.
    root.querySelector(".ask button").onmousedown = (event) => event.preventDefault();
    root.onpointerdown = root.oninput = () => (this.entered = null);
    root.onclick = ({ target }) => {
      const { do: action, go, open, choice } = target.closest("button")?.dataset ?? {};
      if (action) this.send(action);
      if (go) this.send("go", { path: JSON.parse(go) });
      if (open !== undefined) this.toggle(open);
      if (choice) this.send("answer", { box: target.closest("[data-box]").dataset.box, text: choice });
    };
    root.onchange = ({ target }) => {
      if (!target.matches("select") || !target.value) return;
      this.send("go", { path: JSON.parse(target.value) });
      target.value = "";
    };
    // A box is marked only once it is left, and until then its text is kept as a draft.
    sheet.addEventListener("input", ({ target }) => drafts.set(this.draftOf(target), target.value));
    for (const type of ["input", "focusin"]) {
      sheet.addEventListener(type, ({ target }) => target.classList.toggle("long", target.value?.length > LONG_ANSWER));
    }
    sheet.addEventListener("focusout", ({ target }) => target.matches("input") && this.submit(target));
    sheet.addEventListener("focusin", ({ target }) => {
      const box = target.closest("[data-box]")?.dataset.box;
      if (box && !this.drawing) this.send("focus", { box });
    });
    sheet.onkeydown = (event) => {
      const { target, key } = event;
      const score = target.closest(".score");
      if (event.isComposing || event.metaKey || (event.ctrlKey && !event.altKey)) return;
      if (key === "?") this.send("hint");
      else if (key.toLowerCase() === "w" && score?.querySelector("button") && target.dataset.kind !== "choice") this.toggle(score.querySelector("button").dataset.open);
      else if (key === "Enter" && target.matches("input")) this.enter(target);
      else return;
      event.preventDefault();
    };
  }

  draftOf(input) {
    return `${this.data.drafts} ${input.dataset.box}`;
  }

  toggle(attribute) {
    this.toggled = attribute;
    this.send("open", { attribute });
  }

  submit(input) {
    if (this.drawing || input.value === input.sent) return;
    Object.assign(input, { sent: input.value, submitted: true });
    this.send("answer", { box: input.dataset.box, text: input.value });
  }

  // Move on at once, so that quick typing lands in the right box; `update` comes back if it is wrong.
  enter(input) {
    this.entered = input.value === input.sent ? null : input.dataset.box;
    const working = input.closest(".working");
    const run = this.inputs().filter((each) => each.closest(".working") === working);
    const pure = !working && input.dataset.kind === "impurity" && /^0([.,]0*)?$/.test(input.value.trim());
    const next = pure
      ? this.sheet.querySelector('[data-choice^="leaf"]')
      : (run[run.indexOf(input) + 1] ?? working?.parentElement.querySelector(AFTER_WORKING));
    this.focus(next ?? this.sheet.querySelector("[data-choice]"));
  }

  focus(element, options) {
    element?.focus(options);
    element?.select?.();
  }

  update(component) {
    const { data } = (this.component = component);
    const moved = data.place !== this.data?.place;
    if (data.visit !== this.data?.visit) Object.assign(this, { waiting: [], awaited: 0 });
    if (data.serial >= this.awaited) this.awaited = 0;
    // A phone shows the welcome on top. It stays for the whole node, so that no box moves.
    const { coach } = data.panels;
    if (moved) this.root.querySelector(".intro").innerHTML = coach.includes('<div class="welcome">') ? coach : "";
    // On a phone, the next node's rows are above the button that led to it.
    if (moved && this.data) this.root.querySelector("nav").scrollIntoView({ block: "nearest" });
    this.data = data;
    this.serial = Math.max(this.serial, data.serial);
    this.waiting = this.waiting.filter(({ serial }) => serial > data.serial);
    const [taken, most] = data.hints;
    const hint = this.root.querySelector(".ask button");
    this.root.querySelector(".ask p").textContent = data.question;
    hint.textContent = taken < most - 1 ? `Hint ${taken + 1} of ${most}` : "Show the answer";
    hint.setAttribute("aria-disabled", taken === most);
    hint.hidden = data.finished;
    for (const name of ["trail", "rows", "coach"]) this.fill(name);
    this.fillSheet(moved);
    this.paintTree();
    if (!this.waiting.length) this.settle();
    this.root.ariaBusy = this.waiting.length > 0;
    setTimeout(() => this.flush());
  }

  fill(name, force = false) {
    const [panel, html] = [this.root.querySelector(`[data-panel="${name}"]`), this.data.panels[name]];
    if (html === this.html[name] && !force) return false;
    const grew = name === "coach" && html.startsWith(this.html[name]?.split("</section>")[0]);
    panel.innerHTML = this.html[name] = html;
    panel.scrollTop = 0;
    // The newest hint is the one to see.
    const last = grew && panel.querySelector(".hints > :last-child");
    if (last) panel.scrollTop = last.offsetTop + last.offsetHeight + 8 - panel.clientHeight;
    return true;
  }

  fillSheet(moved) {
    const { sheet, data } = this;
    const active = document.activeElement;
    const [inside, scroll] = [sheet.contains(active), sheet.firstElementChild?.scrollTop];
    const old = new Map(moved ? [] : this.inputs().map((input) => [input.dataset.box, input]));
    this.drawing = true;
    if (this.fill("sheet", moved)) {
      // The old boxes go back in, with whatever has been typed in them since.
      for (const input of this.inputs()) if (old.has(input.dataset.box)) input.replaceWith(old.get(input.dataset.box));
      if (!moved) sheet.firstElementChild.scrollTop = scroll;
      const choice = [...sheet.querySelectorAll("[data-choice]")].find((b) => b.dataset.choice === active.dataset.choice);
      if (inside && !moved) (active.isConnected ? active : choice)?.focus({ preventScroll: true });
    }
    this.drawing = false;
    for (const input of this.inputs()) {
      const { box } = input.dataset;
      const [typed, verdict] = data.answers[box] ?? ["", ""];
      // A draft may be another tab's, so it holds a box only until that tab has finished it.
      const drafted = input.sent === undefined || input.value === input.draft;
      const unsent = input.value !== (input.sent ?? "") && input.value !== input.draft;
      if (unsent || this.waiting.some((action) => action.do === "answer" && action.box === box)) continue;
      // The draft has served once its text, or a later answer from this box, is stored.
      if (drafts.get(this.draftOf(input)) === typed || input.submitted) drafts.set(this.draftOf(input), null);
      const draft = drafted ? drafts.get(this.draftOf(input)) : null;
      const text = draft ?? typed;
      if (input.value !== text) input.value = text;
      Object.assign(input, { sent: typed, submitted: false, draft });
      input.parentElement.dataset.verdict = text === typed ? verdict : "";
      input.setAttribute("aria-invalid", verdict === "wrong" || verdict === "unreadable");
    }
    const [choice, verdict] = data.answers[sheet.querySelector(".decision").dataset.box] ?? [];
    for (const button of sheet.querySelectorAll("[data-choice]")) {
      button.dataset.verdict = button.dataset.choice === choice ? verdict : "";
    }
    // On a phone, focusing a box would throw the keyboard over the rows.
    const free = inside || active === document.body || this.root.contains(active);
    if (moved && free && !data.finished && matchMedia("(pointer: fine)").matches) {
      this.drawing = true;
      this.focus(sheet.querySelector("input, [data-choice]"), { preventScroll: true });
      this.drawing = false;
    }
    if (moved) this.entered = this.toggled = null;
  }

  // Once the server has caught up: back to a wrong answer, or into the working that was opened.
  settle() {
    const { entered, toggled } = this;
    this.entered = this.toggled = null;
    const wrong = this.inputs().find((input) => input.dataset.box === entered && input.ariaInvalid === "true");
    const score = [...this.sheet.querySelectorAll("[data-open]")].find((b) => b.dataset.open === toggled)?.parentElement;
    (score ?? wrong?.closest(".score"))?.querySelector(".working")?.scrollIntoView({ block: "nearest" });
    this.focus(score ? (score.querySelector(".working input") ?? score.querySelector("input")) : wrong);
  }

  paintTree() {
    const { diagram, data } = this;
    diagram.load(data.drawing);
    for (const node of diagram.nodes.values()) {
      diagram.paint(node, node.open ? "uncounted" : "decided", node.id === data.current ? "lit current" : "");
    }
    diagram.follow(diagram.nodes.get(data.current));
    if (data.finished) diagram.zoom(Math.min(1, diagram.fitScale() / diagram.scale)); // all of it
  }
}

function practice(component) {
  rootOf(component, "practice", (root) => (root.page = new PracticePage(root))).page.update(component);
}
