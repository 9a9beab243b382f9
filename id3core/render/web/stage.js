// The Step page and the walkthrough: puts Python's scenes in place, and owns the keys and controls.

const AUTOPLAY_MS = 2200;
const KEPT_STEPS = 2500;
const BROAD = 1100; // pixels of tree, past which its type would be too small beside the rules
const SKIMMING_MS = 400; // between steps; whoever is quicker would see no animation end
const PREPARE_MS = 60; // after a step, so that it is painted before the next is prepared
const ANSWER = 9; // past any step's questions
const icon = (path) => `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;
const STAGE = `
  <p class="sentence" aria-live="polite" aria-atomic="true"><span class="spoken"></span><span data-panel="sentence"></span> <b></b></p>
  <div class="board">
    <h2></h2>
    <section class="tree" aria-label="Tree"><div></div></section>
    <section data-panel="picture" aria-label="Picture of the rows"></section>
  </div>
  <div class="numbers">
    <section class="start" aria-label="Start here">
      <h2>Start here</h2>
      <p>A <b>decision tree</b> predicts an answer by asking questions. Each <b>row</b> of this table is one
        example. Its answer is its <b>class</b>, and the columns that we may ask about are its <b>attributes</b>.</p>
      <p><b class="algorithm">ID3</b> builds the tree. It tries each attribute, keeps the one that best sorts the colours apart,
        and does the same again in each part. Each box of the tree is a <b>node</b>, and the first is its <b>root</b>.</p>
      <p class="more">Point at or tap an underlined word to see what it means.</p>
      <p class="picks"><button type="button" data-do="lessons">New to this? Start with the lessons</button></p>
    </section>
    <section data-panel="working" aria-label="Working" tabindex="0"></section>
    <section class="code" aria-label="Pseudocode" tabindex="0"><h2><span class="algorithm">ID3</span>(S, attributes)</h2><div data-panel="code"></div></section>
  </div>
  <div class="side">
    <section data-panel="gains" aria-label="Scores and counts" tabindex="0"></section>
    <div class="picks"></div>
    <section class="data" aria-label="Rows at this node" tabindex="0">
      <div data-panel="plots"></div><h2></h2><div data-panel="rows" tabindex="0" role="group" aria-label="Table of the rows"></div>
    </section>
  </div>
  <div class="controls" role="group" aria-label="Step controls">
    <button type="button" data-do="first" aria-label="First step" title="First step (Home)">${icon("M6 5v14M18 5l-8 7 8 7")}</button>
    <button type="button" data-do="back" title="Back (←)">Back</button>
    <button type="button" data-do="next" title="Next (→)" class="primary">Next</button>
    <button type="button" data-do="nextNode" title="Next node (↓)">Next node</button>
    <button type="button" data-do="last" aria-label="Last step" title="Last step (End)">${icon("M18 5v14M6 5l8 7-8 7")}</button>
    <button type="button" data-do="play" aria-label="Autoplay" title="Autoplay" aria-pressed="false">${icon("M8 5l11 7-11 7z")}${icon("M9 5v14M15 5v14")}</button>
    <input type="range" min="1" aria-label="Step">
    <span class="count"></span>
    <button type="button" data-do="glossary" title="What each word means">Glossary</button>
    <button type="button" data-do="present" title="Large type, full screen (P)" aria-pressed="false">Present</button>
  </div>
  <dialog aria-label="Glossary">
    <form method="dialog" class="picks"><h2>Glossary</h2><button>Close</button></form>
    <div tabindex="0"></div>
  </dialog>`;
const KEYS = {
  ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back",
  ArrowDown: "nextNode", ArrowUp: "backNode", Home: "first", End: "last", p: "present", P: "present",
};
const LARGE = ["picture", "working", "plots", "rows"]; // the panels that each candidate fills anew

// The steps that this browser holds of one tree. It outlasts a visit to another page.
let held = { name: null };

async function unpack(run) {
  const bytes = Uint8Array.from(atob(run), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

class Stage {
  // The `host` hears of each move. In the app it also takes picks and opens the lessons.
  constructor(root, host) {
    Object.assign(this, { root, host, step: 1, reveals: ANSWER, waiting: [], guesses: new Map(), journeys: [] });
    root.innerHTML = STAGE;
    root.tabIndex = -1;
    root.classList.toggle("hosted", Boolean(host.pick));
    this.$ = (selector) => root.querySelector(selector);
    this.sheets = Object.fromEntries(LARGE.map((name) => [name, new Sheets(this.$(`[data-panel="${name}"]`))]));
    this.diagram = new Diagram(this.$(".tree > div"), (node) => node && this.jump(node.first), 0.7);
    this.scrubber = this.$("input");
    this.scrubber.oninput = () => this.jump(Number(this.scrubber.value));
    root.onclick = (event) => this.click(event.target);
    const onKey = (event) => (root.isConnected ? this.key(event) : removeEventListener("keydown", onKey, true));
    addEventListener("keydown", onKey, true);
    // Full screen takes a moment to begin, and Escape may have come first.
    root.onfullscreenchange = () => (document.fullscreenElement && root.matches(".presenting")) || this.present(false);
    linkRegions(root);
    new ResizeObserver(() => {
      this.$('[data-panel="rows"]').style.fontSize = "";
      if (this.scene) this.fit();
    }).observe(root);
  }

  // A story is the steps of one tree, under a name that changes whenever they do.
  open({ name, total }) {
    if (held.name !== name) held = { name, total, steps: new Map(), unpacking: 0 };
    if (this.story === name) return;
    Object.assign(this, { story: name, selected: null, guesses: new Map() });
    this.$('[data-panel="rows"]').style.fontSize = "";
  }

  async receive(run) {
    const into = held;
    into.unpacking++;
    const { steps, panels, drawings, glossary, algorithm } = await unpack(run).finally(() => into.unpacking--);
    if (into.steps.size > KEPT_STEPS) into.steps.clear();
    for (const [number, step] of Object.entries(steps)) {
      step.drawing = drawings.find(({ key }) => key === step.drawing);
      for (const scene of step.scenes) for (const name in scene.panels) scene.panels[name] = panels[scene.panels[name]];
      into.steps.set(Number(number), step);
    }
    Object.assign(into, { glossary, algorithm });
    this.show();
    this.catchUp();
  }

  setPredict(on) {
    this.predict = on;
    if (!on) this.reveals = ANSWER;
    this.show();
  }

  // Whether the step's result is still to be revealed.
  get hidden() {
    const here = held.steps.get(this.step);
    return this.reveals < (here ? here.scenes.length - 1 : ANSWER);
  }

  click(target) {
    const { do: action, select, guess, node } = target.closest("[data-do], [data-select], [data-guess], [data-node]")?.dataset ?? {};
    if (action) this.act(action);
    else if (target.pick) this.host.pick(target.pick);
    else if (node) this.jump(this.diagram.nodes.get(node)?.first ?? this.step);
    else if (guess) this.guesses.set(this.scene.path.at(-1), guess);
    else if (select) this.selected = Number(select) === this.selected ? null : Number(select);
    if (guess || select) this.show();
  }

  key(event) {
    const { target, key } = event;
    if (target.closest?.('input:not([type="range"], [type="checkbox"]), textarea, dialog, [role="dialog"], [role="menu"], [role="listbox"]')) return;
    if (key === "Escape") return this.present(false);
    if (!KEYS[key] || event.ctrlKey || event.altKey || event.metaKey || (event.shiftKey && key.length > 1)) return;
    event.preventDefault();
    this.act(KEYS[key]);
  }

  act(action) {
    if (action === "play") return this.play(!this.timer);
    if (action === "present") return this.present(!this.root.matches(".presenting"));
    if (action === "lessons") return this.host.openLessons();
    if (action === "glossary") {
      this.$("dialog > div").innerHTML = held.glossary ?? "";
      return this.$("dialog").showModal();
    }
    if (action === "first" || action === "last") return this.jump(action === "first" ? 1 : held.total);
    this.play(false);
    this.waiting.push(action);
    this.catchUp();
  }

  // Some moves depend on a step that is still on its way. They wait their turn, so none is lost.
  catchUp() {
    while (this.waiting.length) {
      const [action, here] = [this.waiting[0], held.steps.get(this.step)];
      if (!here && (this.predict || action.endsWith("Node"))) return;
      this.waiting.shift();
      const questions = here ? here.scenes.length - 1 : 0;
      const reveals = Math.min(this.reveals, questions);
      if (action === "next" && reveals < questions) this.go(this.step, reveals + 1);
      else if (action === "next") this.go(this.step + 1);
      else if (action === "back" && this.predict && (reveals || this.step === 1)) this.go(this.step, Math.max(0, reveals - 1));
      else if (action === "back") this.go(this.step - 1, ANSWER);
      else this.go(here[action]);
    }
  }

  jump(step) {
    this.play(false);
    this.waiting.length = 0;
    this.go(step);
  }

  go(step, reveals = this.predict ? 0 : ANSWER) {
    this.backwards = step === this.step - 1;
    Object.assign(this, { step: Math.max(1, Math.min(held.total, step)), reveals, selected: null });
    this.show();
  }

  play(on) {
    clearInterval(this.timer);
    if (on && this.step === held.total) this.go(1);
    const tick = () => {
      if (!this.root.isConnected || this.step === held.total) return this.play(false);
      if (held.steps.has(this.step)) this.waiting.push("next");
      this.catchUp();
    };
    this.timer = on ? setInterval(tick, AUTOPLAY_MS) : null;
    this.$('[data-do="play"]').setAttribute("aria-pressed", on);
  }

  present(on) {
    this.root.classList.toggle("presenting", on);
    this.$('[data-do="present"]').setAttribute("aria-pressed", on);
    if (on) this.root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    if (this.scene) this.fit();
  }

  // The step that must arrive before the screen can be brought up to date, if any.
  get lacking() {
    return [this.step, this.selected].find((number) => number && !held.steps.has(number));
  }

  show() {
    const { step, selected, lacking } = this;
    Object.assign(this.scrubber, { max: held.total, value: step });
    this.root.classList.toggle("waiting", Boolean(lacking));
    this.host.moved();
    if (lacking) return;
    const { scenes, drawing } = held.steps.get(step);
    const own = scenes[Math.min(this.reveals, scenes.length - 1)];
    const scene = { ...own, panels: { ...own.panels }, hidden: this.hidden };
    if (selected) {
      const other = held.steps.get(selected).scenes.at(-1);
      for (const name of LARGE) scene.panels[name] = other.panels[name];
      scene.rowsTitle = other.rowsTitle;
    }
    const alike = this.scene?.beat === scene.beat && this.scene.path.at(-1) === scene.path.at(-1);
    const changed = this.showScene((this.scene = scene));
    // All that changes the page comes before all that measures or scrolls it, so that it is laid out once.
    this.paintTree(scene, drawing);
    this.root.classList.toggle("broad", scene.beat === "done" && this.diagram.width > BROAD);
    if (changed.includes("working")) this.$('[data-panel="working"]').scrollTop = 0;
    this.fit(alike);
    this.diagram.follow(this.diagram.nodes.get(scene.path.at(-1)), !scene.path.length);
    clearTimeout(this.preparing);
    if (this.predict) this.prepare(null); // an answer that is to be predicted stays off the page
    else this.preparing = setTimeout(() => this.prepare(held.steps.get(step + (this.backwards ? -1 : 1))), PREPARE_MS);
    if (!changed.includes("picture") || !this.$(".sheet .branch")) return;
    if (!(performance.now() - this.picturedAt < SKIMMING_MS)) this.journeys = partMarks(this.sheets.picture.front);
    this.picturedAt = performance.now();
  }

  prepare(coming) {
    for (const name of LARGE) this.sheets[name].prepare(coming?.scenes.at(-1).panels[name] ?? "");
  }

  showScene({ beat, hidden, button, path, where, rowsTitle, picks, offers, verdicts, panels }) {
    const { $, root, step, selected } = this;
    const guess = this.guesses.get(path.at(-1));
    const texts = {
      ".count": `Step ${step.toLocaleString("en")} of ${held.total.toLocaleString("en")}`,
      ".sentence .spoken": `Step ${step}. `,
      ".sentence > b": step === 1 && !hidden ? `Press Next or → to watch ${held.algorithm} grow this tree.` : (verdicts?.[guess] ?? ""),
      ".start .algorithm": held.algorithm, ".code .algorithm": held.algorithm,
      ".board > h2": where, ".data h2": rowsTitle, '[data-do="next"]': button ?? "Next",
    };
    for (const [selector, text] of Object.entries(texts)) {
      if ($(selector).textContent !== text) $(selector).textContent = text;
    }
    const focused = root.contains(document.activeElement) && document.activeElement;
    const changed = Object.keys(panels).filter((name) => this.panels?.[name] !== panels[name]);
    this.panels = panels;
    if (changed.includes("picture")) for (const journey of this.journeys.splice(0)) journey.cancel();
    for (const name of changed) {
      const box = $(`[data-panel="${name}"]`);
      name in this.sheets ? this.sheets[name].show(panels[name]) : fill(box, panels[name]);
      if (name === "gains") for (const row of box.querySelectorAll("[data-select]")) row.own = row.matches(".selected");
    }
    for (const row of root.querySelectorAll(".gains [data-select]")) {
      const on = selected ? Number(row.dataset.select) === selected : row.own;
      row.classList.toggle("selected", on);
      row.querySelector("button").setAttribute("aria-pressed", on);
    }
    for (const card of root.querySelectorAll("[data-guess]")) card.setAttribute("aria-pressed", card.dataset.guess === guess);
    const buttons = this.host.pick ? [offers?.[selected], ...(picks ?? [])].filter(Boolean) : [];
    $(".side .picks").replaceChildren(...buttons.map((pick) =>
      Object.assign(document.createElement("button"), { type: "button", textContent: pick.label, pick })));
    if (focused && (!focused.isConnected || focused.closest(".spare"))) root.focus({ preventScroll: true });

    if (root.dataset.beat !== beat) root.dataset.beat = beat;
    const looks = {
      opening: step === 1,
      // Until the root has split, the picture of its rows is all the tree that there is.
      unsplit: path.length === 1 && beat !== "prune" && (beat !== "decision" || hidden),
      pictured: panels.picture !== "",
      plotted: panels.plots !== "",
      calculating: beat === "prune" || beat === "done" || (!hidden && beat !== "rows" && (beat !== "decision" || !panels.plots)),
    };
    for (const [name, on] of Object.entries(looks)) root.classList.toggle(name, on);
    return changed;
  }

  // A clicker cannot scroll, so what matters is brought into view, and long working is set smaller.
  fit(alike = false) {
    const { $, root } = this;
    const [working, gains, picture, rows] = ["working", "gains", "picture", "rows"].map((name) => $(`[data-panel="${name}"]`));
    // A node's candidates keep a size that was only a little smaller, which saves two layouts a step.
    for (const { style } of [working, picture]) if (!alike || parseFloat(style.fontSize) < 0.8) style.fontSize = "";
    // The working comes first; the pseudocode and the definitions have what room it leaves.
    // Where entropy is first met, its definition matters more than the pseudocode.
    const { front } = this.sheets.working;
    const [code, words] = [$(".code"), front.querySelector(".definitions")];
    if (words?.hidden) words.hidden = false;
    const folded = code.matches(".folded:not(:focus)") ? code.querySelectorAll("li").length * 1.3 * parseFloat(getComputedStyle(code).fontSize) : 0;
    const bottom = front.lastElementChild ? front.lastElementChild.getBoundingClientRect().bottom - working.getBoundingClientRect().top + working.scrollTop : 0;
    const used = bottom / (parseFloat(working.style.fontSize) || 1);
    const [spare, wordsHeight] = [working.clientHeight - folded - used, words?.offsetHeight ?? 0];
    const fixed = getComputedStyle(working).flexGrow !== "0";
    const fold = fixed && spare + (this.step === 2 ? 0 : wordsHeight) < -0.05 * used;
    code.classList.toggle("folded", fold);
    if (words && fixed && spare < 0 && this.step !== 2) words.hidden = true;
    // Rows that are far too wide are left to scroll.
    const nearlyFits = rows.style.fontSize || rows.scrollWidth * 0.84 < rows.clientWidth;
    shrinkToFit([[working, root.matches(".presenting") ? 0.62 : 0.88], [picture, 0.6], ...(nearlyFits ? [[rows, 0.84]] : [])]);
    const row = $(".gains .selected") ?? $(".gains tbody tr:not([data-select])");
    if (!row) return;
    const head = $(".gains thead").offsetHeight;
    if (row.matches(".winner") && !this.selected) gains.scrollTop = 0;
    const top = row.getBoundingClientRect().top - gains.getBoundingClientRect().top;
    if (top < head - 2 || top + row.offsetHeight > gains.clientHeight) gains.scrollTop += top - (gains.clientHeight + head - row.offsetHeight) / 2;
  }

  paintTree({ hidden, path }, drawing) {
    const { diagram } = this;
    const now = hidden ? this.step - 1 : this.step;
    diagram.load(drawing);
    for (const node of diagram.nodes.values()) {
      const [, state] = node.history.findLast(([from]) => from <= now);
      const look = state !== "waiting" ? state : this.predict || hidden ? "uncounted" : "open";
      diagram.paint(node, look, node.id === path.at(-1) ? "lit current" : path.includes(node.id) ? "lit" : "");
    }
  }
}
