/**
 * Applies a `patch` frame, or a part of one, as docs/protocol.md describes. It changes `old`.
 * @param {any} old @param {any} patch
 * @returns {any} The new value.
 */
export function patched(old, patch) {
  if (patch === null || typeof patch !== "object" || Array.isArray(patch)) return patch;
  if ("=" in patch) return patch["="];
  for (const key in patch) old[key] = patched(old[key], patch[key]);
  return old;
}
