// Texts that the browser keeps. With its storage off or full, they last as long as the page.

/** @param {() => Storage} storage even getting it may be refused */
function keeper(storage) {
  /** @type {Map<string, string | null>} */
  const unsaved = new Map();
  return {
    /** @param {string} key */
    read(key) {
      try {
        return unsaved.has(key) ? unsaved.get(key) : storage().getItem(key);
      } catch {
        return null;
      }
    },
    /** @param {string} key @param {string | null} text null removes it */
    keep(key, text) {
      try {
        if (text === null) storage().removeItem(key);
        else storage().setItem(key, text);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, text);
      }
    },
  };
}

/** A note belongs to this tab, and outlives a reload. */
export const { read: readNote, keep: keepNote } = keeper(() => sessionStorage);

/** What is stored belongs to the whole browser. */
export const { read: readStored, keep: store } = keeper(() => localStorage);
