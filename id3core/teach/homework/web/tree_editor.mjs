// The menus from which a student builds a whole tree.

import { element, menu, numberBox } from "./controls.mjs";
import { branchesOf, testAt, thresholdIn } from "./menu_tree.mjs";

/**
 * @typedef {import("./problem.mjs").Problem} Problem
 * @typedef {import("./menu_tree.mjs").Branch} Branch
 */

/**
 * @param {import("./menu_tree.mjs").MenuNode} root it is changed in place
 * @param {Problem} problem
 * @param {() => void} changed
 */
export function treeEditor(root, problem, changed) {
  const choices = {
    "Test an attribute": problem.attributes.map(([name], at) => [`test ${at}`, `Test ${name}`]),
    "End in a leaf": problem.classes.map((name, at) => [`leaf ${at}`, `Leaf: ${name}`]),
  };
  const choicesBelow = { ...choices, "Leave it out": [["none", "No such branch"]] };

  /**
   * @param {Branch} branch
   * @returns {HTMLElement}
   */
  function nodeEditor({ condition, child: node, reached }) {
    const details = element("span");
    const below = element("div");
    const showBranches = () =>
      below.replaceChildren(...branchesOf(node, problem, reached).map(nodeEditor));
    function edited() {
      showBranches();
      changed();
    }
    const showDetails = () =>
      details.replaceChildren(...testControls(testAt(node, problem, reached), edited));
    const chooser = menu(node === root ? choices : choicesBelow, node.choice ?? "", (choice) => {
      node.choice = choice;
      showDetails();
      edited();
    });
    showDetails();
    showBranches();
    const label = element("label", {}, `${condition} `, chooser);
    return element("div", { className: "node" }, label, details, below);
  }

  return nodeEditor({ condition: "The root", child: root, reached: {} });
}

/**
 * A box for the threshold, or a tick for each value, if the test needs either.
 * @param {ReturnType<typeof testAt>} tested
 * @param {() => void} edited
 */
function testControls(tested, edited) {
  if (!tested) return [];
  const { test, domain, values } = tested;
  if (tested.isNumber) {
    const change = (/** @type {string} */ typed) => {
      test.threshold = typed;
      edited();
    };
    const isValid = (/** @type {string} */ typed) => thresholdIn(typed) !== null;
    const { box, complaint } = numberBox(test.threshold, change, isValid, "12.5");
    return [element("label", {}, "at threshold ", box), complaint];
  }
  if (!tested.needsTicks) return [];
  const ticks = values.map((code) => {
    const tick = element("input", { type: "checkbox", checked: test.ticked.includes(code) });
    tick.onchange = () => {
      test.ticked = test.ticked.filter((each) => each !== code);
      if (tick.checked) test.ticked.push(code);
      edited();
    };
    return element("label", {}, tick, domain[code]);
  });
  return ["first branch: ", ...ticks];
}
