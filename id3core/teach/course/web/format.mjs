// The course as Python prepares it. ../format.py explains each field.

/**
 * @typedef {object} Feedback
 * @property {"right" | "wrong" | "unsure"} verdict
 * @property {string} html
 */

/**
 * @typedef {object} AnswerTable
 * @property {number} scale
 * @property {number[]} edges
 * @property {number[]} marks
 */

/**
 * @typedef {object} Question
 * @property {string} id
 * @property {string} prompt
 * @property {string} picture
 * @property {string[]} choices
 * @property {AnswerTable[]} tables
 * @property {Feedback[]} feedback
 * @property {string} answer
 * @property {string} explanation
 */

/**
 * @typedef {object} Control
 * @property {"buttons" | "slider" | "steps"} kind
 * @property {string} label
 * @property {string[]} options
 * @property {number} start
 */

/**
 * @typedef {object} Figure
 * @property {Control[]} controls
 * @property {string[]} states
 */

/**
 * @typedef {object} Screen
 * @property {string} id
 * @property {string} title
 * @property {Figure} figure
 * @property {string} text
 * @property {Question[]} questions
 * @property {boolean} is_problem
 * @property {string} table
 */

/**
 * @typedef {object} Heading
 * @property {string} id
 * @property {string} title
 * @property {string} group
 * @property {"main" | "side" | "reference"} kind
 */

/**
 * @typedef {object} Part
 * @property {string} id
 * @property {Screen[]} screens
 */

export {};
