// The tab's title, which tells a player who looks elsewhere that somebody waits for her.

const state = { turns: 0, challenged: false };

/** @param {Partial<typeof state>} changes */
export function showInTitle(changes) {
  const { turns, challenged } = Object.assign(state, changes);
  document.title = [challenged && "●", turns && `(${turns})`, "Tavla"].filter(Boolean).join(" ");
}
