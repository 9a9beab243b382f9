// What moves in the ready-made pictures, and what links them to the tree.

const PARTING_MS = 850;
const STAGGER = 0.28; // the share of that time over which they set off
const MOST_MOVING = 20; // each moving thing is a layer to the browser, and a hundred make a step slow
const TYPE_SIZES = 20; // a size that the browser has not met before costs it a new font

// Each mark travels to its branch from its place in the node above. A crowd travels a branch at a time.
function partMarks(picture) {
  const marks = [...picture.querySelectorAll(".branch .heap i, .lane .marks i")];
  if (!marks.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return [];
  const journeys = marks.length > MOST_MOVING ? journeysOfHeaps(picture) : journeysOfMarks(picture, marks);
  return journeys.map(({ element, x, y, opacity = 1 }, index) => {
    // All start and end together, since each start or end would cost the page a frame.
    const [from, offset] = [{ transform: `translate(${x}px, ${y}px)`, opacity }, (STAGGER * index) / journeys.length];
    const there = { transform: "none", opacity: 1 };
    return element.animate([from, { ...from, offset, easing: "ease-in-out" }, { ...there, offset: offset + 1 - STAGGER }, there], PARTING_MS);
  });
}

function journeysOfMarks(picture, marks) {
  const placed = (elements) => {
    const counts = {};
    return [...elements].map((element) => {
      const kind = element.parentElement.dataset.class;
      counts[kind] = (counts[kind] ?? 0) + 1;
      return { element, kind, name: `${kind} ${element.textContent || counts[kind]}`, box: element.getBoundingClientRect() };
    });
  };
  const homes = new Map(placed(picture.querySelectorAll(".parent .marks i")).flatMap(({ kind, name, box }) => [[name, box], [kind, box]]));
  return placed(marks).map(({ element, kind, name, box }) => {
    const home = homes.get(name) ?? homes.get(kind) ?? box;
    return { element, x: home.x - box.x, y: home.y - box.y };
  });
}

function journeysOfHeaps(picture) {
  const home = picture.querySelector(".parent").getBoundingClientRect();
  return [...picture.querySelectorAll(".branch .heap > div, .lane .line")].map((element) => {
    const box = element.getBoundingClientRect();
    return { element, x: (home.x + home.width / 2 - box.x - box.width / 2) / 2, y: home.y + 8 - box.y, opacity: 0.15 };
  });
}

// Pointing at a node or at its rectangle in a scatter lights both.
function linkRegions(root) {
  root.addEventListener("mouseover", ({ target }) => {
    const { node, id } = target.closest("[data-node], .node")?.dataset ?? {};
    for (const each of root.querySelectorAll("[data-linked]")) each.removeAttribute("data-linked");
    const region = root.querySelector(`[data-node="${node ?? id}"]:not(.spare *)`);
    if (!region) return;
    for (const each of [region, root.querySelector(`.node[data-id="${node ?? id}"]`)]) each?.setAttribute("data-linked", "");
  });
}

// Set each box's type smaller, down to its least size, until nothing in it needs scrolling to.
// All are measured before any is changed, since each measurement after a change costs a layout.
function shrinkToFit(leastSizes) {
  for (let pass = 0; pass < 3; pass++) {
    const sizes = leastSizes.map(([box, least]) => {
      const tall = (box.clientHeight + 1) / box.scrollHeight;
      // Smaller type also wraps less, so the first try goes only part of the way.
      const room = Math.min(pass ? tall : Math.sqrt(tall), (box.clientWidth + 1) / box.scrollWidth);
      const size = (parseFloat(box.style.fontSize) || 1) * room;
      return room < 1 && Math.max(least, Math.floor(size * TYPE_SIZES) / TYPE_SIZES);
    });
    if (!sizes.some(Boolean)) return;
    sizes.forEach((size, index) => size && (leastSizes[index][0].style.fontSize = `${size}em`));
  }
}
