// The tree on the page: zoom, pan, and showing or hiding the parts of a ready-made SVG.

const READABLE = 0.88; // scale at which to follow a node, when the whole tree would be too small
const LARGEST_FIT = 1.25;

function svgElement(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, font) {
  ruler.font = `${font} Arial, "Liberation Sans", Helvetica, sans-serif`;
  return ruler.measureText(text).width;
}

class Diagram {
  constructor(box, onClick, smallestFit = 0.55) {
    Object.assign(this, { box, smallestFit });
    box.classList.add("diagram");
    box.innerHTML = `<div class="canvas" tabindex="0" role="group"
        aria-label="Tree diagram. Plus and minus zoom, zero fits, Shift and the arrows pan."></div>
      <div class="zoom">
        <button type="button" data-key="+" aria-label="Zoom in">+</button>
        <button type="button" data-key="-" aria-label="Zoom out">−</button>
        <button type="button" data-key="0">Fit</button>
      </div>
      <div class="signposts" aria-hidden="true"></div>
      <ul class="spoken" aria-label="The tree as text"></ul>`;
    this.canvas = box.querySelector(".canvas");
    this.signs = box.querySelector(".signposts");
    this.signs.onclick = ({ target }) => target.node && this.follow(target.node, this.whole);
    this.listen(onClick);
    new ResizeObserver(() => this.svg && this.frame()).observe(box);
  }

  load({ key, svg, nodes }) {
    if (key === this.key) return;
    this.key = key;
    this.canvas.innerHTML = svg;
    this.svg = this.canvas.firstElementChild;
    const { width, height } = this.svg.viewBox.baseVal;
    Object.assign(this, { width, height, scale: 0, focus: null, branches: [] });
    Object.assign(this.svg.style, { width: `${width}px`, height: `${height}px` });
    const groups = new Map([...this.svg.querySelectorAll("g[id]")].map((g) => [g.id, g]));
    // Two diagrams may share a page, and ids must not repeat.
    for (const [id, group] of groups) (group.dataset.id = id), group.removeAttribute("id");
    const list = this.box.querySelector(".spoken");
    list.replaceChildren();
    this.nodes = new Map();
    for (const facts of nodes) {
      const group = groups.get(facts.id);
      const { x, y, width: w, height: h } = group.getBBox();
      const edge = groups.get(`e${facts.id.slice(1)}`);
      const item = list.appendChild(document.createElement("li"));
      // Graphviz draws upwards from the bottom edge, inside a margin of 4.
      const bounds = { x: x + 4, y: y + height - 4, w, h };
      this.nodes.set(facts.id, { ...facts, group, edge, item, bounds, top: [x + w / 2, y] });
    }
  }

  // `look` is unseen, open, uncounted, decided, pruned or gone; `lit` is "", "lit" or "lit current".
  paint(node, look, lit) {
    const classes = `${look} ${lit}`;
    if (node.classes === classes) return;
    node.classes = classes;
    node.group.setAttribute("class", `node ${classes}${node.opens ? " opens" : ""}`);
    node.edge?.setAttribute("class", `edge ${classes}`);
    node.group.querySelector(".cover")?.remove();
    const counts = look === "uncounted" ? [] : (node.counts ?? []);
    const outcome = { decided: node.outcome, pruned: `leaf, ${node.majority}` }[look] ?? "open";
    node.item.hidden = look === "unseen" || look === "gone";
    node.item.textContent = node.item.hidden ? "" : [node.where, ...counts, outcome].join("; ");
    if (look === "pruned") this.cover(node, node.majority, counts);
    else if (look === "open" || look === "uncounted") this.cover(node, "?", counts);
  }

  // An undecided node gets a box of its own, since the real one's size would hint at its label.
  cover({ group, top: [x, y] }, title, counts) {
    const widths = [textWidth(title, "bold 14px"), ...counts.map((line) => textWidth(line, "12px"))];
    const width = Math.max(66, ...widths) + 10;
    const height = 32 + 15 * Math.max(counts.length, 1);
    group.appendChild(svgElement("g", { class: "cover" })).append(
      svgElement("rect", { x: x - width / 2, y, width, height }),
      svgElement("text", { x, y: y + 19, "font-size": 14, "font-weight": 700 }, title),
      ...counts.map((line, i) => svgElement("text", { x, y: y + 39 + 15 * i, "font-size": 12 }, line)),
    );
  }

  // Show the whole tree if it stays readable; otherwise start from the node in focus.
  frame() {
    if (!this.box.clientWidth || !this.box.clientHeight) return;
    this.box.classList.remove("signposted");
    const zoom = Math.max(1, parseFloat(getComputedStyle(this.box).fontSize) / 15);
    const fit = Math.min(this.fitScale(), LARGEST_FIT * zoom);
    this.scale = fit >= (this.whole ? 0.4 : this.smallestFit * zoom) ? fit : READABLE * zoom;
    // Signposts have a strip of their own below the tree, so that they cover nothing.
    this.box.classList.toggle("signposted", this.width * this.scale > this.canvas.clientWidth);
    [this.x, this.y] = [Infinity, 12];
    this.bringIntoView(this.focus ?? this.nodes.values().next().value, false);
  }

  fitScale() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    return Math.min((width - 8) / this.width, (height - 8) / this.height);
  }

  // With `whole`, seeing all of the tree matters more than the size of its type.
  follow(node, whole = false) {
    const moved = node !== this.focus || node?.classes !== this.focusLook;
    const [root] = this.nodes.values();
    this.branches = [...this.nodes.values()].filter((each) => each.parent === (node ?? root).id && !each.classes?.startsWith("unseen"));
    const reframed = !this.scale || whole !== this.whole;
    Object.assign(this, { focus: node, focusLook: node?.classes, whole });
    if (reframed) this.frame();
    else if (node && moved) this.bringIntoView(node, true);
  }

  // Pan no more than it takes to show the node, its parent, and the row below it once there is one.
  bringIntoView(node, glide) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [x, y, w, h] = ["x", "y", "w", "h"].map((side) => node.bounds[side] * this.scale);
    const others = this.branches.length ? this.branches : [this.nodes.get(node.parent) ?? node];
    const family = [node, ...others].flatMap(({ bounds }) => [bounds.x * this.scale, (bounds.x + bounds.w) * this.scale]);
    const [first, last] = [Math.min(...family) - 6, Math.max(...family) + 6];
    const across = this.x + x > 0.2 * width && this.x + x + w < 0.8 * width;
    const alone = across ? this.x : width / 2 - x - w / 2;
    const left = last - first < width ? Math.max(-first, Math.min(alone, width - last)) : alone;
    const parentTop = (this.nodes.get(node.parent) ?? node).bounds.y * this.scale;
    const child = this.branches[0];
    const below = Math.min(child ? (child.bounds.y + Math.max(child.bounds.h, 62)) * this.scale - y : h, height - 12) + 6;
    const above = Math.min(y - parentTop, Math.max(0, height - below)) + 4;
    const top = Math.max(above - y, Math.min(this.y, height - y - below));
    this.move(left, top, glide);
  }

  move(x, y, glide = false) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [spareX, spareY] = [width - this.width * this.scale, height - this.height * this.scale];
    const within = (at, spare) => (spare >= 0 ? spare / 2 : Math.min(12, Math.max(spare - 12, at)));
    [this.x, this.y] = [within(x, spareX), within(y, spareY)];
    this.svg.classList.toggle("glide", glide);
    this.svg.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
    this.canvas.classList.toggle("pannable", spareX < 0 || spareY < 0);
    this.signpost(width);
  }

  // The layout is the finished tree's, so a node's branches can be screens apart. Name those out of sight.
  signpost(width) {
    const sides = { left: [], right: [] };
    for (const branch of this.branches) {
      const middle = this.x + (branch.bounds.x + branch.bounds.w / 2) * this.scale;
      if (middle < 0 || middle > width) sides[middle < 0 ? "left" : "right"].push(branch);
    }
    const signs = Object.entries(sides).filter(([, branches]) => branches.length).map(([side, branches]) => {
      const node = branches.at(side === "left" ? -1 : 0); // the nearest
      const name = node.edge?.querySelector("text")?.textContent.trim() ?? node.where;
      const counts = node.classes?.startsWith("uncounted") ? [] : (node.counts ?? []);
      const rest = branches.length > 1 ? `and ${branches.length - 1} more ${branches.length > 2 ? "branches" : "branch"}` : counts.join(", ");
      const words = `${side === "left" ? `← ${name}` : `${name} →`}\n${rest}`;
      return Object.assign(document.createElement("p"), { node, className: side, textContent: words });
    });
    if (signs.length || this.signs.firstChild) this.signs.replaceChildren(...signs);
  }

  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const scale = Math.min(4, Math.max(Math.min(this.fitScale(), 0.5), this.scale * factor));
    const ratio = scale / this.scale;
    this.scale = scale;
    this.move(x - (x - this.x) * ratio, y - (y - this.y) * ratio);
  }

  press(key) {
    const factor = { "+": 1.3, "=": 1.3, "-": 1 / 1.3, 0: Math.min(this.fitScale(), 2) / this.scale }[key];
    if (factor) this.zoom(factor);
  }

  listen(onClick) {
    const { canvas } = this;
    const pointers = new Map();
    let dragged = 0;
    const inside = ({ clientX, clientY }) => {
      const { left, top } = canvas.getBoundingClientRect();
      return [clientX - left, clientY - top];
    };
    this.box.querySelector(".zoom").onclick = ({ target }) => this.press(target.dataset.key);
    canvas.onkeydown = (event) => {
      const pan = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
      if (pan && event.shiftKey) this.move(this.x + 80 * pan[0], this.y + 80 * pan[1], true);
      else if (event.key === "Enter") onClick(this.nodes.get(event.target.dataset.id));
      else if (!event.ctrlKey && !event.metaKey) this.press(event.key);
    };
    canvas.addEventListener("focusin", ({ target }) => {
      if (target.matches(".node:focus-visible")) this.follow(this.nodes.get(target.dataset.id));
    });
    canvas.addEventListener("wheel", (event) => {
      // The plain wheel is left to the page, wherever the page can scroll.
      const page = this.box.closest('[data-testid="stMain"]') ?? document.scrollingElement;
      if (!event.ctrlKey && page.scrollHeight > page.clientHeight + 4) return;
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-60, Math.min(60, event.deltaY)) / 250), ...inside(event));
    }, { passive: false });
    canvas.onpointerdown = (event) => (pointers.set(event.pointerId, inside(event)), (dragged = 0));
    canvas.onpointerup = canvas.onpointercancel = canvas.onpointerleave = (event) =>
      pointers.delete(event.pointerId);
    canvas.onpointermove = (event) => {
      if (!pointers.has(event.pointerId)) return;
      const [[x0, y0], [x, y]] = [pointers.get(event.pointerId), inside(event)];
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      const apart = (px, py) => Math.hypot(px - other[0], py - other[1]);
      pointers.set(event.pointerId, [x, y]);
      dragged += Math.hypot(x - x0, y - y0);
      if (other) this.zoom(apart(x, y) / apart(x0, y0), ...other);
      else this.move(this.x + x - x0, this.y + y - y0);
    };
    canvas.onclick = ({ target }) => {
      if (dragged < 5) onClick(this.nodes.get(target.closest(".node")?.dataset.id));
    };
  }
}
