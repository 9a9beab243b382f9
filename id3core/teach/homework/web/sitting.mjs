// One student at work: their answers on the page, in the browser's store, and as a code.

import { fieldOf, openQuestions } from "./answers.mjs";
import { writeCode } from "./code.mjs";
import { byId, textBox } from "./controls.mjs";
import { showQuestions } from "./sheet.mjs";
import { Shelf, canKeep } from "./storage.mjs";

export class Sitting {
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
    const keeping = canKeep()
      ? "Your answers are kept in this browser."
      : "This window cannot keep your answers, so hand in before you close it.";
    textBox("code").value = this.code;
    byId("state").textContent = `${news} ${progress} ${keeping}`.trim();
    byId("partial").hidden = !open.length || !(news || this.fields.some(Boolean));
    byId("partial").classList.toggle("alarm", Boolean(news));
  }
}
