// Turns the page's one empty slide into a slide for each step, by copying what the stage shows.

/**
 * @typedef {{ steps: Record<string, unknown> }} Run
 * @typedef {object} Shown What this needs of the Step page's stage.
 * @property {(story: { name: string, total: number }) => void} open
 * @property {(run: Run) => void} take
 * @property {(step: number) => void} jump
 * @property {{ frame: () => void }} diagram
 */

/** @param {ParentNode} parent @param {string} selector */
function part(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/**
 * Nothing here waits, because a browser that is told to print does so once the page has loaded.
 * @param {new (root: HTMLElement, host: { moved: () => void }) => Shown} Stage
 * @param {number} total The steps of the whole tree.
 * @param {Run} run The steps that get a slide.
 */
export function makeSlides(Stage, total, run) {
  const model = part(document, ".slide");
  const stage = new Stage(part(model, ".stage"), { moved: () => {} });
  stage.open({ name: "slides", total });
  stage.take(run);
  let roomForTree = "";
  const slides = Object.keys(run.steps).map((number) => {
    stage.jump(Number(number));
    // The diagram would notice that its box has changed only at the next paint.
    const { clientWidth, clientHeight } = part(model, ".diagram");
    if (roomForTree !== `${clientWidth} ${clientHeight}`) stage.diagram.frame();
    roomForTree = `${clientWidth} ${clientHeight}`;
    part(model, "header span").textContent = part(model, ".count").textContent;
    return copyOf(model);
  });
  model.replaceWith(...slides);

  const button = part(document, "nav button");
  button.hidden = false;
  const advice = part(document, "nav p");
  button.onclick = () => {
    // A frame may forbid printing. The browser then gives no sign, not even the event below.
    advice.textContent = "If nothing opens, save this file, and print it from a web browser.";
    print();
  };
  addEventListener("beforeprint", () => (advice.textContent = ""));
}

/** Only what can be seen is kept. @param {HTMLElement} slide */
function copyOf(slide) {
  const copy = /** @type {HTMLElement} */ (slide.cloneNode(true));
  for (const unseen of copy.querySelectorAll(".unseen, .spare, .controls, .asks, dialog")) {
    unseen.remove();
  }
  return copy;
}
