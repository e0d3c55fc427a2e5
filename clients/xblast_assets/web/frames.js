/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** @param {Uint8Array} before @param {Uint8Array} patch */
export function patched(before, patch) {
  const frame = before.slice();
  for (let at = 0, next = 0; next < patch.length; ) {
    const skip = patch[next++];
    at += skip;
    if (skip < 255) frame[at++] = patch[next++];
  }
  return frame;
}
