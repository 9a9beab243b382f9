// The Step page and the walkthrough: puts Python's scenes in place, and owns the keys and controls.

const AUTOPLAY_MS = 2200;
const KEPT_STEPS = 2500;
const BROAD = 1100; // pixels of tree, past which its type would be too small beside the rules
const SKIMMING_MS = 400; // between steps; whoever is quicker would see no animation end
const PREPARE_MS = 60; // after a step, so that it is painted before the next is prepared
const ANSWER = 9; // past any step's questions
const EXAMPLE_TREE = `
  <svg viewBox="0 0 440 262" role="img" aria-label="An example tree. Its root asks for a fruit's colour. Yellow leads to the leaf Banana. Red leads to a question on size: small is Cherry, and large is Apple.">
    <path class="branch-line" d="M170 48L80 112M170 48l90 64M260 148l-70 66M260 148l70 66"/>
    <g class="questions"><rect x="122" y="12" width="96" height="36"/><rect x="212" y="112" width="96" height="36"/></g>
    <g class="leaves">
      <rect x="32" y="112" width="96" height="36" rx="18" color="#e6c000"/>
      <rect x="142" y="214" width="96" height="36" rx="18" color="#cc79a7"/>
      <rect x="282" y="214" width="96" height="36" rx="18" color="#d55e00"/>
    </g>
    <g font-weight="700">
      <text x="170" y="36">Colour?</text><text x="260" y="136">Size?</text>
      <text x="80" y="136">Banana</text><text x="190" y="238">Cherry</text><text x="330" y="238">Apple</text>
    </g>
    <text x="92" y="78">yellow</text><text x="238" y="78">red</text><text x="196" y="180">small</text><text x="322" y="180">large</text>
    <g class="naming">
      <text x="232" y="35">← <tspan>root</tspan>: the first question</text>
      <text x="262" y="78">← <tspan>branch</tspan>: an answer</text>
      <text x="0" y="237"><tspan>leaf</tspan>: a prediction →</text>
    </g>
  </svg>`;
const STAGE = `
  <div class="banner">
    <p class="sentence" aria-live="polite" aria-atomic="true"><span class="spoken"></span><span data-panel="sentence"></span> <b></b></p>
    <div class="onward picks">
      <button type="button" data-page="tree">Try it on the Tree page</button>
      <button type="button" data-page="practice">Build it yourself in Practice</button>
    </div>
  </div>
  <section class="start" aria-label="What a decision tree is">
    <h2>A decision tree predicts by asking questions</h2>
    <p>This small one names a fruit. <span class="algorithm">ID3</span> learns such a tree from a table of examples, one question at a time.</p>
    ${EXAMPLE_TREE}
  </section>
  <section class="tree" aria-label="Tree"><div></div></section>
  <section class="aside" aria-label="Scores or scatter plot" tabindex="0"><div data-panel="gains"></div><div data-panel="scatter"></div></section>
  <div class="idea">
    <h2></h2>
    <section data-panel="picture" aria-label="Picture of the rows"></section>
    <section data-panel="working" aria-label="Calculation" tabindex="0"></section>
    <div class="asks">
      <button type="button" data-detail="terms"></button>
      <button type="button" data-detail="rows"></button>
      <span class="hint"></span>
      <div class="picks"></div>
    </div>
  </div>
  <section class="details" aria-label="Details" tabindex="0"><div data-panel="terms"></div><div data-panel="code"></div><div data-panel="rows"></div></section>
  <div class="controls" role="group" aria-label="Step controls">
    <button type="button" data-do="back" title="Back (←)">Back</button>
    <button type="button" data-do="next" title="Next (→)" class="primary">Next</button>
    <input type="range" min="1" aria-label="Step">
    <span class="count"></span>
    <button type="button" data-do="more" aria-expanded="false">More</button>
    <div class="more" hidden>
      <button type="button" data-do="nextNode">Next node <kbd aria-hidden="true">↓</kbd></button>
      <button type="button" data-do="first">First step <kbd aria-hidden="true">Home</kbd></button>
      <button type="button" data-do="last">Last step <kbd aria-hidden="true">End</kbd></button>
      <button type="button" data-do="play">Autoplay</button>
      <button type="button" data-detail="code"></button>
      <button type="button" data-do="glossary">Glossary</button>
    </div>
    <button type="button" data-do="present" title="Large type, full screen (P)" aria-pressed="false">Present</button>
  </div>
  <dialog aria-label="Glossary">
    <form class="picks"><h2>Glossary</h2><button type="button" data-do="closeGlossary">Close</button></form>
    <div tabindex="0"></div>
  </dialog>`;
const KEYS = {
  ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back",
  ArrowDown: "nextNode", ArrowUp: "backNode", Home: "first", End: "last", p: "present", P: "present",
};
const LARGE = ["picture", "working", "scatter", "terms", "rows"]; // the panels that each step may fill anew
const DETAILS = { terms: "the full calculation", rows: "the rows", code: "the pseudocode" }; // shown on request

// The steps that this browser holds of one tree. It outlasts a visit to another page.
let held = { name: null };

class Stage {
  // The `host` hears of each move. In the app it also takes picks and opens other pages.
  constructor(root, host) {
    Object.assign(this, { root, host, step: 1, reveals: ANSWER, waiting: [], guesses: new Map(), journeys: [] });
    this.details = rememberedDetails();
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
    // Safari gives the focus to the root when a button is pressed, before that button's click.
    this.$(".controls").addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget !== root && !relatedTarget?.closest(".controls")) this.showMore(false);
    });
    // The steps may have come from a choice in a drop-down, which would keep the keys.
    if (document.activeElement?.matches('[role="combobox"][aria-expanded="false"]')) root.focus({ preventScroll: true });
    linkRegions(root);
    new ResizeObserver(() => this.scene && this.fit()).observe(root);
  }

  // A story is the steps of one tree, under a name that changes whenever they do.
  open({ name, total }) {
    if (held.name !== name) held = { name, total, steps: new Map(), unpacking: 0 };
    if (this.story === name) return;
    Object.assign(this, { story: name, selected: null, guesses: new Map() });
  }

  async receive(run) {
    const into = held;
    into.unpacking++;
    this.take(await unpacked(run).finally(() => into.unpacking--), into);
  }

  // The steps go `into` the story that they were sent for, which may no longer be the one on show.
  take({ steps, panels, drawings, glossary, algorithm }, into = held) {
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
    const control = target.closest("button[data-do], button[data-detail], button[data-page], [data-select], [data-guess], [data-node]");
    const { do: action, detail, page, select, guess, node } = control?.dataset ?? {};
    this.showMore(action === "more" && this.$(".more").hidden);
    if (action === "more") return;
    if (action) this.act(action);
    else if (detail) this.toggle(detail);
    else if (page) this.host.openPage(page);
    else if (target.pick) this.host.pick(target.pick);
    else if (node) this.jump(this.diagram.nodes.get(node)?.first ?? this.step);
    else if (guess) this.guesses.set(this.scene.path.at(-1), guess);
    else if (select) this.selected = [this.selected, this.step].includes(Number(select)) ? null : Number(select);
    if (guess || select) this.show();
    // At a decision the list has moved, and the keyboard's place moves with it.
    if (select) this.$(`[data-select="${select}"]:not(.spare *) button`)?.focus({ preventScroll: true });
  }

  showMore(on) {
    const [menu, button] = [this.$(".more"), this.$('[data-do="more"]')];
    if (menu.hidden !== on) return;
    if (on || menu.contains(document.activeElement)) button.focus({ preventScroll: true });
    menu.hidden = !on;
    button.setAttribute("aria-expanded", on);
  }

  toggle(detail) {
    toggleDetail(this.details, detail);
    this.show();
    if (this.details.has(detail)) this.$(`[data-panel="${detail}"]`).scrollIntoView({ block: "nearest" });
  }

  key(event) {
    const { target, key } = event;
    if (target.closest?.('input:not([type="range"], [type="checkbox"]), textarea, dialog, [role="dialog"], [role="menu"], [role="listbox"]')) return;
    if (key === "Escape") return this.$(".more").hidden ? this.present(false) : this.showMore(false);
    if (!KEYS[key] || event.ctrlKey || event.altKey || event.metaKey || (event.shiftKey && key.length > 1)) return;
    event.preventDefault();
    this.act(KEYS[key]);
  }

  act(action) {
    if (action === "play") return this.play(!this.timer);
    if (action === "present") return this.present(!this.root.matches(".presenting"));
    if (action === "compare") return this.go(this.step, this.reveals); // which selects nothing
    if (action === "glossary") {
      this.$("dialog > div").innerHTML = held.glossary ?? "";
      return this.$("dialog").showModal();
    }
    if (action === "closeGlossary") return this.$("dialog").close(); // a frame may forbid forms to submit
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
    this.$('[data-do="play"]').textContent = on ? "Stop autoplay" : "Autoplay";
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
    const { step, lacking } = this;
    Object.assign(this.scrubber, { max: held.total, value: step });
    this.root.classList.toggle("waiting", Boolean(lacking));
    this.host.moved();
    if (lacking) return;
    const scene = this.sceneNow();
    const alike = this.scene?.beat === scene.beat && this.scene.path.at(-1) === scene.path.at(-1);
    const changed = this.showScene((this.scene = scene));
    // All that changes the page comes before all that measures or scrolls it, so that it is laid out once.
    this.paintTree(scene, held.steps.get(step).drawing);
    this.root.classList.toggle("broad", scene.beat === "done" && this.diagram.width > BROAD);
    this.fit(alike);
    for (const name of ["picture", "working"]) if (changed.includes(name)) this.$(`[data-panel="${name}"]`).scrollTop = 0;
    this.diagram.follow(this.diagram.nodes.get(scene.path.at(-1)), !scene.path.length);
    clearTimeout(this.preparing);
    if (this.predict) this.prepare(null); // an answer that is to be predicted stays off the page
    else this.preparing = setTimeout(() => this.prepare(held.steps.get(step + (this.backwards ? -1 : 1))), PREPARE_MS);
    if (!changed.includes("picture") || !this.$(".sheet .branch")) return;
    if (!(performance.now() - this.picturedAt < SKIMMING_MS)) this.journeys = partMarks(this.sheets.picture.front);
    this.picturedAt = performance.now();
  }

  // The step's own scene, or that of the candidate which the student has selected in it.
  sceneNow() {
    const { scenes } = held.steps.get(this.step);
    const own = { ...scenes[Math.min(this.reveals, scenes.length - 1)], hidden: this.hidden };
    if (!this.selected) return own;
    const { panels } = held.steps.get(this.selected).scenes.at(-1);
    // A decision's comparison makes room, and becomes the list to select from.
    const gains = own.compares ? own.panels.picture : own.panels.gains;
    const picks = [own.offers?.[this.selected]].filter(Boolean);
    return { ...own, beat: "candidate", picks, verdicts: null, panels: { ...panels, gains, code: own.panels.code } };
  }

  // A detail that is closed is not put on the page at all.
  wanted(panels, name) {
    return name in DETAILS && !this.details.has(name) ? "" : panels[name];
  }

  prepare(coming) {
    for (const name of LARGE) this.sheets[name].prepare(coming ? this.wanted(coming.scenes.at(-1).panels, name) : "");
  }

  showScene(scene) {
    const { $, root } = this;
    const focused = root.contains(document.activeElement) && document.activeElement;
    const panels = Object.fromEntries(Object.keys(scene.panels).map((name) => [name, this.wanted(scene.panels, name)]));
    const changed = Object.keys(panels).filter((name) => this.panels?.[name] !== panels[name]);
    this.panels = panels;
    if (changed.includes("picture")) for (const journey of this.journeys.splice(0)) journey.cancel();
    for (const name of changed) {
      name in this.sheets ? this.sheets[name].show(panels[name]) : fill($(`[data-panel="${name}"]`), panels[name]);
    }
    this.showWords(scene);
    this.showChoices(scene);
    if (focused && (!focused.isConnected || focused.closest(".spare, [hidden]"))) root.focus({ preventScroll: true });

    if (root.dataset.beat !== scene.beat) root.dataset.beat = scene.beat;
    const looks = {
      opening: this.step === 1,
      pictured: panels.picture !== "",
      comparing: Boolean(scene.compares),
      wide: Boolean(scene.wide),
      plotted: panels.scatter !== "",
      detailed: Object.keys(DETAILS).some((name) => panels[name]),
      asking: this.details.size > 0,
    };
    for (const [name, on] of Object.entries(looks)) root.classList.toggle(name, on);
    return changed;
  }

  showWords({ hidden, button, path, where, compares, verdicts, panels }) {
    const { $, step } = this;
    const invitation = `Press Next to watch ${held.algorithm} build the tree.`;
    const texts = {
      ".count": `Step ${step.toLocaleString("en")} of ${held.total.toLocaleString("en")}`,
      ".sentence .spoken": `Step ${step}. `,
      ".sentence > b": step === 1 && !hidden ? invitation : (verdicts?.[this.guesses.get(path.at(-1))] ?? ""),
      ".start .algorithm": held.algorithm,
      ".idea > h2": where,
      '[data-do="next"]': button ?? "Next",
    };
    for (const [name, words] of Object.entries(DETAILS)) {
      texts[`[data-detail="${name}"]`] = `${this.details.has(name) ? "Hide" : "Show"} ${words}`;
      $(`[data-detail="${name}"]`).hidden = !panels[name];
    }
    texts[".asks .hint"] = !compares || this.selected ? "" : `Select an attribute to see its calculation${this.host.pick ? " or to split on it" : ""}.`;
    for (const [selector, text] of Object.entries(texts)) {
      if ($(selector).textContent !== text) $(selector).textContent = text;
    }
  }

  showChoices({ path, compares, picks = [] }) {
    const { root, selected } = this;
    for (const row of root.querySelectorAll(".aside [data-select]")) {
      const on = selected ? Number(row.dataset.select) === selected : "own" in row.dataset;
      row.classList.toggle("selected", on);
      row.querySelector("button").setAttribute("aria-pressed", on);
    }
    const guess = this.guesses.get(path.at(-1));
    for (const card of root.querySelectorAll("[data-guess]")) card.setAttribute("aria-pressed", card.dataset.guess === guess);
    const made = (textContent, more) => Object.assign(document.createElement("button"), { type: "button", textContent, ...more });
    const buttons = this.host.pick ? picks.map((pick) => made(pick.label, { pick })) : [];
    if (compares && selected) {
      buttons.unshift(made("Return to the decision"));
      buttons[0].dataset.do = "compare";
    }
    const box = this.$(".asks .picks");
    if (buttons.length || box.firstChild) box.replaceChildren(...buttons);
  }

  // A clicker cannot scroll, so what is too long is set smaller, and the newest score is brought into view.
  fit(alike = false) {
    const { $, root } = this;
    const [picture, working, aside, details] = ['[data-panel="picture"]', '[data-panel="working"]', ".aside", ".details"].map($);
    // A node's candidates keep a size that was only a little smaller, which saves two layouts a step.
    for (const { style } of [picture, working, aside, details]) if (!alike || parseFloat(style.fontSize) < 0.8) style.fontSize = "";
    // A first table that is far too wide is left to scroll.
    const nearlyFits = root.matches(".wide") && working.scrollWidth * 0.72 < working.clientWidth;
    if (root.matches(".presenting")) shrinkToFit([picture, working, aside, details].map((box) => [box, 0.55]));
    else shrinkToFit([[picture, 0.7], [working, nearlyFits ? 0.75 : 0.88], [aside, 0.85], ...(details.scrollWidth > details.clientWidth ? [[details, 0.85]] : [])]);
    const row = $(".aside .selected") ?? $(".aside .unknown");
    if (!row) return;
    const top = row.getBoundingClientRect().top - aside.getBoundingClientRect().top;
    if (top < 0 || top + row.offsetHeight > aside.clientHeight) aside.scrollTop += top - (aside.clientHeight - row.offsetHeight) / 2;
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
