// A tree as the menus build it, and as it goes into a code. menu_tree.py describes that form.

/**
 * @typedef {import("./problem.mjs").Problem} Problem
 *
 * @typedef {object} MenuNode
 * @property {string} [choice] such as "test 2", "leaf 0" or "none"
 * @property {Record<string, Test>} [tests] by choice, so that a change of menu loses nothing
 *
 * @typedef {object} Test
 * @property {string} threshold as it was typed
 * @property {number[]} ticked the values of the first branch
 * @property {MenuNode[]} children
 *
 * @typedef {Record<number, number[]>} Reached by attribute, the values left by the subsets above
 * @typedef {{ condition: string, child: MenuNode, reached: Reached }} Branch
 * @typedef {number | string | null | unknown[]} NodeRecord
 */

const NO_BRANCH = "-";
const THRESHOLD = /^(?:<=|≤|>)?\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?)$/i;

/**
 * The number in a threshold's box, or null.
 * @param {string} typed
 */
export function thresholdIn(typed) {
  return THRESHOLD.exec(typed.trim().replace(",", ".").replace("−", "-"))?.[1] ?? null;
}

/**
 * What a node tests, or null. `values` are the codes of the values that can reach it.
 * @param {MenuNode} node
 * @param {Problem} problem
 * @param {Reached} reached
 */
export function testAt(node, problem, reached) {
  if (!node.choice?.startsWith("test")) return null;
  const attribute = Number(node.choice.slice(5));
  const [name, domain] = problem.attributes[attribute];
  node.tests ??= {};
  const test = (node.tests[node.choice] ??= { threshold: "", ticked: [], children: [] });
  const values = reached[attribute] ?? [...domain.keys()];
  const needsTicks = problem.subsets && values.length > 2;
  /** @type {number[][]} */
  let subsets = [];
  if (needsTicks) {
    const ticked = values.filter((code) => test.ticked.includes(code));
    subsets = [ticked, values.filter((code) => !ticked.includes(code))];
  } else if (problem.subsets) {
    subsets = values.map((code) => [code]);
  }
  return { attribute, name, domain, isNumber: !domain.length, values, needsTicks, subsets, test };
}

/**
 * @param {MenuNode} node
 * @param {Problem} problem
 * @param {Reached} reached
 * @returns {Branch[]}
 */
export function branchesOf(node, problem, reached) {
  const tested = testAt(node, problem, reached);
  if (!tested) return [];
  const { attribute, name, domain, subsets, test } = tested;
  let conditions = domain.map((value) => `= ${value}`);
  if (tested.isNumber) {
    conditions = ["<=", ">"].map((sign) => `${sign} ${thresholdIn(test.threshold) ?? "?"}`);
  } else if (problem.subsets) {
    const sides = subsets.map((subset) => subset.map((code) => domain[code]).join(", "));
    conditions = sides.map((side) => (tested.needsTicks ? `in {${side}}` : `= ${side}`));
  }
  return conditions.map((condition, branch) => ({
    condition: `${name} ${condition}`,
    child: (test.children[branch] ??= {}),
    // With no values ticked yet, the branches below keep all their choices.
    reached: subsets[branch]?.length ? { ...reached, [attribute]: subsets[branch] } : reached,
  }));
}

/**
 * @param {MenuNode} node
 * @param {Problem} problem
 * @param {Reached} reached
 * @returns {boolean}
 */
export function isFinished(node, problem, reached = {}) {
  const tested = testAt(node, problem, reached);
  if (!tested) return Boolean(node.choice);
  if (tested.isNumber && thresholdIn(tested.test.threshold) === null) return false;
  if (tested.subsets.some((subset) => !subset.length)) return false;
  const kept = branchesOf(node, problem, reached).filter(({ child }) => child.choice !== "none");
  return kept.length > 0 && kept.every((each) => isFinished(each.child, problem, each.reached));
}

/**
 * @param {MenuNode} node
 * @param {Problem} problem
 * @param {Reached} reached
 * @returns {NodeRecord}
 */
export function treeRecord(node, problem, reached = {}) {
  const tested = testAt(node, problem, reached);
  if (!node.choice) return null;
  if (node.choice === "none") return NO_BRANCH;
  if (!tested) return Number(node.choice.slice(5));
  const typed = tested.test.threshold.trim();
  const how = tested.isNumber ? (thresholdIn(typed) ?? typed) : tested.subsets;
  const branches = branchesOf(node, problem, reached);
  const children = branches.map((each) => treeRecord(each.child, problem, each.reached));
  return [tested.attribute, how, ...children];
}

/**
 * @param {NodeRecord} record
 * @returns {MenuNode}
 */
export function treeFromRecord(record) {
  if (record === NO_BRANCH) return { choice: "none" };
  if (typeof record === "number") return { choice: `leaf ${record}` };
  if (!Array.isArray(record)) return {};
  const [attribute, how, ...below] = /** @type {[number, string | number[][], NodeRecord]} */ (
    record
  );
  const choice = `test ${attribute}`;
  const threshold = typeof how === "string" ? how : "";
  const ticked = typeof how === "string" ? [] : (how[0] ?? []);
  return {
    choice,
    tests: { [choice]: { threshold, ticked, children: below.map(treeFromRecord) } },
  };
}
