// The course as one file, by itself or inside a SCORM package.

import { connectToPlatform } from "../../../render/scorm/platform.mjs";
import { storageReady, unlessForbidden } from "../../../render/storage_guard.mjs";
import { BrowserProgress } from "./browser_progress.mjs";
import { find } from "./elements.mjs";
import { Outline } from "./outline.mjs";
import { PlatformProgress } from "./platform_progress.mjs";
import { Player } from "./player.mjs";

const TOO_OLD = "This browser cannot open the course. Use one from 2023 or later.";

/** A part is unpacked only when it is needed, so that a slow phone starts sooner. */
export class CourseFile {
  /** @type {Map<string, string>} the parts that have arrived, and are not unpacked yet */
  #packed = new Map();
  #root = find(document, "#course");
  #outline;
  /** @type {PlatformProgress | null} */
  #onPlatform = null;
  #started;

  /** @param {import("./format.mjs").Heading[]} headings */
  constructor(headings) {
    this.#outline = new Outline(headings);
    this.#started = storageReady().then(() => this.#start());
  }

  #start() {
    // A package leaves the browser's store alone, since students may share a computer.
    const platform = connectToPlatform();
    this.#onPlatform = platform && new PlatformProgress(platform, this.#outline);
    const progress = this.#onPlatform ?? new BrowserProgress();
    const fetchParts = () => this.#unpack(player.lacking);
    const player = new Player(this.#root, this.#outline, { progress, fetchParts });

    const linkedPlace = () => unlessForbidden(() => decodeURI(location.hash.slice(1)));
    player.open(linkedPlace() || progress.place);
    addEventListener("hashchange", () => player.open(linkedPlace() || progress.place));
    addEventListener("storage", () => player.refresh());
    if (platform) platform.onchange = () => player.refresh();
    return player;
  }

  /**
   * The browser has reached this part in the file.
   * @param {string} id
   * @param {string} packed
   */
  async take(id, packed) {
    const player = await this.#started;
    this.#packed.set(id, packed);
    this.#unpack(player.lacking);
  }

  /** The file has ended. A platform's score is counted over every part. */
  async finish() {
    await this.#started;
    if (this.#onPlatform) this.#unpack([...this.#packed.keys()]);
  }

  /** @param {string[]} ids */
  async #unpack(ids) {
    const player = await this.#started;
    for (const id of ids) {
      const packed = this.#packed.get(id);
      if (packed === undefined) continue;
      this.#packed.delete(id);
      try {
        await this.#outline.receive(packed);
      } catch (error) {
        this.#root.textContent = TOO_OLD;
        throw error;
      }
      player.refresh();
      // An answer may have been given before the score could be counted.
      if (this.#outline.mainScreens) this.#onPlatform?.report();
    }
  }
}
