// Finds the feedback that Python has prepared for an answer. It reads a number, and marks nothing.

/**
 * @typedef {import("./format.mjs").Question} Question
 * @typedef {import("./format.mjs").Feedback} Feedback
 * @typedef {{ value: number, places: number }} TypedNumber
 */

const LARGEST = 1e9;
const DECIMAL = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:e([+-]?\d{1,2}))?\s*(%?)$/;
const FRACTION = /^([+-]?(?:\d+\.?\d*|\.\d+))\s*(?:[/⁄÷]|(?:out )?of)\s*(\d+\.?\d*|\.\d+)$/;
const COMPARISON = /^.*(<=|>=|[<>≤≥])/;
const EXCLUDES_ITS_NUMBER = ["<", ">=", "≥"]; // so the left branch ends just below the number

/**
 * Null if the text is not one of the choices, or cannot be read as a number.
 * @param {Question} question
 * @param {string} text
 * @returns {Feedback | null}
 */
export function feedbackFor(question, text) {
  const { choices, tables, feedback } = question;
  if (choices.length) return feedback[choices.indexOf(text)] ?? null;

  const sign = text.match(COMPARISON)?.[1] ?? "";
  const number = readNumber(text.replace(COMPARISON, ""));
  if (!number || !(Math.abs(number.value) < LARGEST)) return null;
  const table = tables[Math.min(number.places, tables.length - 1)];
  let units = Math.round(number.value * table.scale);
  if (EXCLUDES_ITS_NUMBER.includes(sign)) units -= 1;
  const edgesPassed = table.edges.filter((edge) => edge <= units).length;
  return feedback[table.marks[edgesPassed]];
}

/**
 * As the marker's `read_number` does, less the arithmetic.
 * @param {string} typed
 * @returns {TypedNumber | null}
 */
function readNumber(typed) {
  const result = typed.replace(/^.*[=≈~＝]/, ""); // of "0.940 − 0.693 = 0.247"
  if (/\d\p{No}/u.test(result)) return null; // the next line would turn 0.5² into 0.52
  const text = result
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replaceAll(",", ".")
    .replace(/[\p{L}\s.]+$/u, "") // a unit, such as "bits", or a full stop
    .trim();

  const decimal = text.match(DECIMAL);
  if (decimal) {
    const [, digits, exponent = "0", percent] = decimal;
    const power = Number(exponent) - (percent ? 2 : 0);
    return { value: Number(`${digits}e${power}`), places: Math.max(0, placesOf(digits) - power) };
  }
  const fraction = text.match(FRACTION);
  if (!fraction) return null;
  const [, top, bottom] = fraction;
  return { value: Number(top) / Number(bottom), places: placesOfFraction(top, bottom) };
}

/** @param {string} digits */
function placesOf(digits) {
  return digits.split(".")[1]?.length ?? 0;
}

/**
 * A quotient is only as precise as the rounded numbers that went into it.
 * @param {string} top
 * @param {string} bottom
 */
function placesOfFraction(top, bottom) {
  const places = Math.max(placesOf(top), placesOf(bottom));
  if (places === 0) return 4;
  return places === 2 ? 2 : 3;
}
