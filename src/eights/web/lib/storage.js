// Values kept in this browser. Where storage is blocked or full, they last as long as the page.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} key
 * @param {Value} fallback
 * @returns {Value}
 */
export function load(key, fallback) {
  if (unsaved.has(key)) return /** @type {Value} */ (unsaved.get(key));
  try {
    return JSON.parse(localStorage.getItem(`eights.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast the page.
 */
export function save(key, value) {
  try {
    localStorage.setItem(`eights.${key}`, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}
