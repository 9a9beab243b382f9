// For a file that may be shown in a platform's frame.

/**
 * A sandboxed frame is allowed no storage, and throws at any use of it.
 * @template T
 * @param {() => T} action
 */
export function unlessForbidden(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
