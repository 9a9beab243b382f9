// The page's elements, menus and text boxes.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function textBox(id) {
  return /** @type {HTMLInputElement | HTMLTextAreaElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * @param {Record<string, string[][]>} groups under each heading, each option's value and text
 * @param {string} value
 * @param {(value: string) => void} change
 */
export function menu(groups, value, change) {
  const made = element("select", {}, element("option", { value: "" }, "Choose…"));
  for (const [label, choices] of Object.entries(groups)) {
    const options = choices.map(([value, text]) => element("option", { value }, text));
    made.append(element("optgroup", { label }, ...options));
  }
  made.value = value;
  made.onchange = () => change(made.value);
  return made;
}

/**
 * A box for a number, and a line that says when it holds something else.
 * @param {string} value
 * @param {(value: string) => void} change
 * @param {(value: string) => boolean} isValid
 * @param {string} example
 */
export function numberBox(value, change, isValid, example) {
  const box = element("input", { type: "text", value, maxLength: 40, autocomplete: "off" });
  const words = `This is not a number. Use digits, as in ${example}.`;
  const complaint = element("p", { className: "alarm note" }, words);
  function check() {
    // The start of a number, such as "-" or ".", is no mistake.
    complaint.hidden = isValid(box.value) || isValid(`${box.value}1`);
    box.ariaInvalid = String(!complaint.hidden);
  }
  box.oninput = () => {
    check();
    change(box.value);
  };
  check();
  return { box, complaint };
}
