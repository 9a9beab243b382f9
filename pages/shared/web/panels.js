// Ready-made panels and finished trees, as components of a page.

// The element that a component draws in, which lasts from one update to the next.
function rootOf({ parentElement }, className, setUp = () => {}) {
  let root = parentElement.querySelector(":scope > .id3");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = `id3 ${className}`;
    setUp(root);
  }
  return root;
}

function panel(component) {
  const root = rootOf(component, "panel", (root) => root.closest(".st-key-sketchpad") && linkRegions(root));
  if (root.html !== component.data) root.innerHTML = root.html = component.data;
  // Whatever scrolls must be reachable from the keyboard.
  if (root.scrollWidth > root.clientWidth) root.tabIndex = 0;
}

function viewer(component) {
  const { drawing, lit, focus, height, clickable } = component.data;
  const root = rootOf(component, "viewer", (root) => {
    root.diagram = new Diagram(root, (node) => node?.opens && root.click?.(node.id));
    const pair = root.closest(".st-key-tree-and-scatter");
    if (pair) linkRegions(pair);
  });
  const { diagram } = root;
  root.click = clickable ? (id) => outbox.tell("viewer", { key: clickable, id }) : null;
  const pressed = root.querySelector(".node:focus-visible")?.dataset.id;
  diagram.load(drawing);
  // A tree that can be unfolded grows taller as it is, so that a path stays readable.
  root.style.height = `${Math.max(height, clickable ? Math.min(0.82 * diagram.height, 1100) : 0)}px`;
  const ids = lit.map((node) => `n${node}`);
  const passed = new Set(ids.slice(1).map((id) => diagram.nodes.get(id)?.parent));
  for (const node of diagram.nodes.values()) {
    node.opens &&= clickable;
    diagram.paint(node, "decided", ids.includes(node.id) ? (passed.has(node.id) ? "lit" : "lit current") : "");
    if (!node.opens) continue;
    const button = { tabindex: 0, role: "button", "aria-expanded": !node.folded, "aria-description": node.where };
    for (const [name, value] of Object.entries(button)) node.group.setAttribute(name, value);
  }
  diagram.follow(diagram.nodes.get(focus === null ? ids.at(-1) : `n${focus}`));
  diagram.nodes.get(pressed)?.group.focus({ preventScroll: true });
}
