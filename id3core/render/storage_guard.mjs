// For a file that may be opened from the disk, or shown in a platform's frame.

/**
 * Wait for this before any use of storage. If a file on the disk uses it before its first frame,
 * Chromium sometimes gives it an empty store, and throws away all that is written there.
 */
export async function storageReady() {
  if (location.protocol === "file:") await new Promise(requestAnimationFrame);
}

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
