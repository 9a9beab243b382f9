// Which of a step's details the student has asked for. They stay open from one step to the next.

const STORE_KEY = "id3lab details";

/** @returns {Set<string>} the details that were open in this tab before a reload */
export function rememberedDetails() {
  try {
    return new Set(JSON.parse(sessionStorage.getItem(STORE_KEY) ?? "[]"));
  } catch {
    return new Set(); // a sandboxed frame is allowed no storage
  }
}

/**
 * @param {Set<string>} open
 * @param {string} name
 */
export function toggleDetail(open, name) {
  if (!open.delete(name)) open.add(name);
  try {
    sessionStorage.setItem(STORE_KEY, JSON.stringify([...open]));
  } catch {
    // They are then open only until a reload.
  }
}
