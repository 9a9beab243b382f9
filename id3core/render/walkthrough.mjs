// Starts a walkthrough, and keeps its place: in the tab, and in the platform if it is a package.

import { connectToPlatform } from "./scorm/platform.mjs";
import { unlessForbidden } from "./storage_guard.mjs";

/**
 * @typedef {{ name: string, total: number }} Story
 * @typedef {{ step?: number, reveals: number, predict: boolean }} Place
 * @typedef {object} Methods What this needs of the Step page's stage.
 * @property {boolean} hidden whether the step's result is still to be revealed
 * @property {(story: Story) => void} open
 * @property {(on: boolean) => void} setPredict
 * @property {(run: string) => void} receive
 */

const VERSION = 1; // of what the platform keeps

/**
 * @param {new (root: HTMLElement, host: { moved: () => void }) => Place & Methods} Stage
 * @param {Story} story
 * @param {string} run
 */
export function startWalkthrough(Stage, story, run) {
  const predict = /** @type {HTMLInputElement} */ (document.querySelector("header input"));
  const platform = connectToPlatform();
  const stamp = `${VERSION} ${story.name} `; // a package may be replaced by one of other steps

  /** @returns {Place | null} */
  function lastPlace() {
    if (!platform) return unlessForbidden(() => JSON.parse(sessionStorage[story.name]));
    const [, place] = platform.saved.split(stamp);
    if (!place) return null;
    const [step, reveals, predicting] = place.split(" ").map(Number);
    return { step, reveals, predict: Boolean(predicting) };
  }

  function moved() {
    const { step, reveals, predict, hidden } = stage;
    unlessForbidden(
      () => (sessionStorage[story.name] = JSON.stringify({ step, reveals, predict })),
    );
    platform?.report({
      saved: `${stamp}${step} ${reveals} ${Number(predict)}`,
      completed: step === story.total && !hidden,
    });
  }

  const before = lastPlace() ?? { predict: predict.checked, reveals: 0 };
  const stage = new Stage(/** @type {HTMLElement} */ (document.querySelector("main")), { moved });
  stage.open(story);
  Object.assign(stage, before);
  predict.checked = before.predict;
  predict.onchange = () => stage.setPredict(predict.checked);
  stage.setPredict(predict.checked);
  stage.receive(run);
  return stage;
}
