// The posted file's buttons. The scripts know nothing of ID3, and the page holds no answer.

import { storageReady } from "../../../render/storage_guard.mjs";
import { withCode } from "./answers.mjs";
import { readCode } from "./code.mjs";
import { byId, element, textBox } from "./controls.mjs";
import { plainId, problemOf } from "./problem.mjs";
import { showProblem, watchTableWidth } from "./sheet.mjs";
import { Sitting, homeworkPlatform } from "./sitting.mjs";
import { openId, setOpenId } from "./storage.mjs";

const ERASE = "Erase my answers from this computer";
const CONTINUE = "Continue from this code";
/** @type {import("./problem.mjs").Content} */
const content = JSON.parse(byId("content").textContent);
/** @type {Sitting | null} */
let sitting = null;

/** @param {Sitting | null} next null asks for an id */
function show(next) {
  sitting = next;
  setOpenId(content.salt, next?.id ?? null);
  if (next) {
    byId("who").textContent = `Id ${next.id}, problem ${next.problem.code}`;
    showProblem(next.problem);
    next.show();
  }
  byId("sheet").hidden = byId("whose").hidden = !next;
  byId("door").hidden = Boolean(next);
  byId("resume").hidden = false;
  byId("refusal").textContent = "";
  byId("erase").textContent = ERASE;
  textBox("earlier").value = "";
  sayOfCode("");
}

/** @param {string} typed */
async function sittingOf(typed) {
  const id = typed.trim().replace(/\s+/g, " ");
  const problem = await problemOf(content, id);
  return problem ? new Sitting(content, problem, id) : null;
}

async function enter() {
  const found = await sittingOf(textBox("id").value);
  if (found) show(found);
  else
    byId("refusal").textContent = "That id is not in this class. Check it, or ask your lecturer.";
}

/**
 * @param {string} words
 * @param {string} button
 */
function sayOfCode(words, button = CONTINUE) {
  byId("about-code").textContent = words;
  byId("continue").textContent = button;
}

async function continueFromCode() {
  const code = readCode(textBox("earlier").value);
  if (!code) return sayOfCode("That is not a complete code. Copy all of it, from ID3 to END.");
  if (sitting && plainId(sitting.id) !== plainId(code.id)) {
    return sayOfCode("That code was made under another id.");
  }
  const found = sitting ?? (await sittingOf(code.id));
  if (!found?.fits(code)) return sayOfCode("That code is for another homework.");
  const { answers, replaced, lostTree } = withCode(found.work.answers, code, found.problem);
  if (replaced.length && byId("continue").textContent === CONTINUE) {
    const words = `This browser has other answers to ${replaced.join(", ")}.`;
    return sayOfCode(words, "Replace them with the code's answers");
  }
  found.continueFrom(code, answers);
  show(found);
  if (lostTree) sayOfCode("That code is from an older file, so please build your tree again.");
  else byId("resume").removeAttribute("open");
}

/** The work that a learning platform has kept, unless this browser's own is newer. */
async function sittingOnPlatform() {
  const code = readCode(homeworkPlatform?.saved ?? "");
  const found = code && (await sittingOf(code.id));
  if (!code || !found?.fits(code)) return null;
  if (code.time > found.work.time) {
    found.continueFrom(code, withCode(found.work.answers, code, found.problem).answers);
  }
  return found;
}

function download() {
  if (!sitting) return;
  const lines = [document.title, "Hand in this file as it is. Your answers are in this code:"];
  const file = new Blob([[...lines, sitting.code, ""].join("\r\n")], { type: "text/plain" });
  const name = `${content.stem}-${sitting.id}.txt`;
  element("a", { href: URL.createObjectURL(file), download: name }).click();
  sitting.showState("If no file was saved, copy the code instead.");
}

async function copy() {
  const box = textBox("code");
  box.select();
  let copied = true;
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    copied = document.execCommand("copy"); // a platform's frame may allow only this older way
  }
  sitting?.showState(copied ? "Copied." : "The code is selected: copy it now.");
}

function leave() {
  show(null);
  textBox("id").select();
}

/** For a shared computer. It asks by itself, since a frame may forbid a dialog. */
function erase() {
  if (byId("erase").textContent === ERASE) {
    byId("erase").textContent = "Press again to erase them";
    return;
  }
  sitting?.shelf.erase();
  textBox("id").value = "";
  leave();
}

async function start() {
  // These are not forms, which a platform's frame may forbid too.
  byId("open").onclick = enter;
  byId("id").onkeydown = (event) => {
    if (event.key === "Enter") enter();
  };
  byId("continue").onclick = continueFromCode;
  byId("earlier").oninput = () => sayOfCode("");
  byId("download").onclick = download;
  byId("copy").onclick = copy;
  byId("leave").onclick = leave;
  byId("erase").onclick = erase;
  byId("erase").onblur = () => (byId("erase").textContent = ERASE);
  addEventListener("storage", (event) => {
    if (sitting?.shelf.isChangedBy(event)) sitting.reload();
  });
  if (homeworkPlatform) homeworkPlatform.onchange = () => sitting?.showKeeping();
  watchTableWidth();
  const resumed = await sittingOnPlatform();
  const id = openId(content.salt);
  show(resumed ?? (id ? await sittingOf(id) : null));
}

// Browsers give the hash function only to a file or a secure page.
if (crypto.subtle) storageReady().then(start);
else byId("insecure").hidden = false;
