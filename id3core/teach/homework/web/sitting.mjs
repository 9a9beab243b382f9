// One student at work: their answers on the page, in the browser's store, and as a code.

import { connectToPlatform } from "../../../render/scorm/platform.mjs";
import { fieldOf, openQuestions } from "./answers.mjs";
import { writeCode } from "./code.mjs";
import { byId, textBox } from "./controls.mjs";
import { showQuestions } from "./sheet.mjs";
import { Shelf, canKeep } from "./storage.mjs";

/** It keeps the hand-in code, for other devices. It is told no score, as the page has no answers. */
export const homeworkPlatform = connectToPlatform();

export class Sitting {
  progress = ""; // in words

  /**
   * @param {import("./problem.mjs").Content} content
   * @param {import("./problem.mjs").Problem} problem
   * @param {string} id
   */
  constructor(content, problem, id) {
    this.content = content;
    this.problem = problem;
    this.id = id;
    this.shelf = new Shelf(document.title, problem, id);
    this.work = this.shelf.load();
  }

  get fields() {
    return this.work.answers.map((answer) => fieldOf(answer, this.problem));
  }

  get digest() {
    return this.problem.code.slice(-6);
  }

  get code() {
    const { id, digest, fields } = this;
    return writeCode({ id, digest, time: this.work.time, fields });
  }

  /** @param {import("./code.mjs").Code} code */
  fits(code) {
    return this.digest === code.digest && this.fields.length === code.fields.length;
  }

  show() {
    showQuestions(this.problem, this.work.answers, this.content.number, () => this.changed());
    this.showState();
  }

  reload() {
    this.work = this.shelf.load();
    this.show();
  }

  changed() {
    // This must count as later than the code that it continues, even if this clock is slow.
    const earliest = Math.max(this.work.time, (this.work.after ?? 0) + 1);
    this.work.time = Math.max(Math.floor(Date.now() / 1000), earliest);
    this.shelf.save(this.work);
    this.showState();
  }

  /**
   * @param {import("./code.mjs").Code} code
   * @param {import("./answers.mjs").Answer[]} answers
   */
  continueFrom(code, answers) {
    this.work = { ...this.work, answers, after: code.time };
    if (this.fields.join("\t") === code.fields.join("\t") && this.work.time <= code.time) {
      this.work.time = code.time;
      this.shelf.save(this.work);
    } else {
      this.changed();
    }
  }

  /** `news` is about a hand-in that has just been downloaded or copied. */
  showState(news = "") {
    const open = openQuestions(this.work.answers, this.problem, this.content.number);
    const progress = open.length
      ? `Still to answer: ${open.join(", ")}.`
      : "Every question has an answer.";
    if (this.work.time) {
      homeworkPlatform?.report({ saved: this.code, completed: Boolean(news) && !open.length });
    }
    textBox("code").value = this.code;
    this.progress = `${news} ${progress}`.trim();
    this.showKeeping();
    byId("partial").hidden = !open.length || !(news || this.fields.some(Boolean));
    byId("partial").classList.toggle("alarm", Boolean(news));
  }

  showKeeping() {
    const state = `${this.progress} ${whereAnswersAreKept()}`;
    if (byId("state").textContent !== state) byId("state").textContent = state;
  }
}

function whereAnswersAreKept() {
  if (homeworkPlatform?.keeping) {
    return "Your learning platform keeps your answers, but that is not a hand-in.";
  }
  if (canKeep()) return "Your answers are kept in this browser.";
  return "This window cannot keep your answers, so hand in before you close it.";
}
