// Texts that outlive a reload of this tab. With storage off or full, they last as long as the page.

/** @type {Map<string, string | null>} */
const notes = new Map();

/** @param {string} key */
export function readNote(key) {
  try {
    return notes.has(key) ? notes.get(key) : sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} text null removes the note */
export function keepNote(key, text) {
  notes.set(key, text);
  try {
    if (text === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, text);
  } catch {
    // It is in `notes`.
  }
}
