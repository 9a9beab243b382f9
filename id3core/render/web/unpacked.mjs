// The other half of ../packing.py.

/**
 * @param {string} packed
 * @returns {Promise<any>}
 */
export function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = /** @type {NonNullable<Response["body"]>} */ (new Response(bytes).body);
  return new Response(stream.pipeThrough(new DecompressionStream("deflate"))).json();
}
