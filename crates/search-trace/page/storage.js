// Remembers short texts between visits. A sandboxed frame has no storage, and a browser may refuse
// to provide any. A value then lasts until the page is closed.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`statespace.${key}`);
  } catch {
    return null;
  }
}

/**
 * Stores a value, and returns whether it will survive a reload.
 * @type {(key: string, value: string) => boolean}
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`statespace.${key}`, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  return !unsaved.has(key);
}
