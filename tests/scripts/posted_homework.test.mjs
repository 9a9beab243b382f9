import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { withCode } from "../../id3core/teach/homework/web/answers.mjs";
import { readCode, writeCode } from "../../id3core/teach/homework/web/code.mjs";
import {
  isFinished,
  thresholdIn,
  treeFromRecord,
  treeRecord,
} from "../../id3core/teach/homework/web/menu_tree.mjs";

const RELEASED = new URL("../fixtures/homework/c97ac9d/family_size.txt", import.meta.url);
const CART = {
  attributes: [
    ["Colour", ["red", "green", "blue"]],
    ["Size", []],
  ],
  subsets: true,
};

test("a code is read back, and no changed letter goes unnoticed", () => {
  const sent = { id: "Zoë 7", digest: "0ab9b2", time: 1_800_000_000, fields: ["0,94", "", "是"] };
  const code = writeCode(sent);
  assert.deepEqual(readCode(code), { version: 2, ...sent });
  for (let at = "ID3-2-".length; at < code.length - "A-END".length; at++) {
    const other = code[at] === "A" ? "B" : "A";
    assert.equal(readCode(code.slice(0, at) + other + code.slice(at + 1)), null);
  }
});

test("a code from c97ac9d gives its answers, and says that its tree is not among them", () => {
  const found = withCode(["", {}], readCode(readFileSync(RELEASED, "utf8")), CART);
  assert.deepEqual(found, { answers: ["Family size", {}], replaced: [], lostTree: true });
});

test("a code's gaps leave the answers that are here", () => {
  const found = withCode(["1", "2", ""], { version: 2, fields: ["", "5", "6"] }, CART);
  assert.deepEqual([found.answers, found.replaced], [["1", "5", "6"], ["Q2"]]);
});

test("a tree goes into a code and comes out the same, finished or not", () => {
  for (const [text, finished] of [
    ['[0,[[0,2],[1]],[0,[[0],[2]],0,[1,"2.5",1,0]],"-"]', true],
    ["[0,[[],[0,1,2]],0,1]", false],
    ['[1,"O.5",0,1]', false],
    ['[1,"3",0,null]', false],
    ['[1,"3","-","-"]', false],
  ]) {
    const tree = treeFromRecord(JSON.parse(text));
    assert.equal(JSON.stringify(treeRecord(tree, CART)), text);
    assert.equal(isFinished(tree, CART), finished, text);
  }
});

test("a threshold may have its sign, but not one that would move a row", () => {
  const read = ["55", " <= 55", "≤55,5", "−.5", "< 55", ">= 55", "5 5", ""].map(thresholdIn);
  assert.deepEqual(read, ["55", "55", "55.5", "-.5", null, null, null, null]);
});
