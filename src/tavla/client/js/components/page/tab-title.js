// The tab's title, which tells a player who looks elsewhere that somebody waits for her.

const state = { turns: 0, isAwaited: false };

/** @param {Partial<typeof state>} changes */
export function showInTitle(changes) {
  const { turns, isAwaited } = Object.assign(state, changes);
  document.title = [isAwaited && "●", turns && `(${turns})`, "Tavla"].filter(Boolean).join(" ");
}
