// The course as one file, by itself or inside a SCORM package.

import { connectToPlatform } from "../../../render/scorm/platform.mjs";
import { unlessForbidden } from "../../../render/storage_guard.mjs";
import { BrowserProgress } from "./browser_progress.mjs";
import { find } from "./elements.mjs";
import { Outline } from "./outline.mjs";
import { PlatformProgress } from "./platform_progress.mjs";
import { Player } from "./player.mjs";

const TOO_OLD = "This browser cannot open the course. Use one from 2023 or later.";

/**
 * Returns the function that takes each part, as the browser reaches it in the file.
 * @param {import("./format.mjs").Heading[]} headings
 */
export function startCourse(headings) {
  const outline = new Outline(headings);
  // A package leaves the browser's store alone, since students may share a computer.
  const platform = connectToPlatform();
  const onPlatform = platform && new PlatformProgress(platform, outline);
  const progress = onPlatform ?? new BrowserProgress();
  const root = find(document, "#course");
  const player = new Player(root, outline, { progress });

  const linkedPlace = () => unlessForbidden(() => decodeURI(location.hash.slice(1)));
  player.open(linkedPlace() || progress.place);
  addEventListener("hashchange", () => player.open(linkedPlace() || progress.place));
  addEventListener("storage", () => player.refresh());
  if (platform) platform.onchange = () => player.refresh();

  return async (/** @type {string} */ packed) => {
    try {
      await outline.receive(packed);
    } catch (error) {
      root.textContent = TOO_OLD;
      throw error;
    }
    player.refresh();
    // An answer may have been given before the score could be counted.
    if (outline.parts.size === headings.length) onPlatform?.report();
  };
}
