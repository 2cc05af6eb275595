// Makes a long list of controls one stop for Tab, within which the arrow keys move.

/** @type {Record<string, number>} */
const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -1e9, End: 1e9 };

/**
 * Gives the function through which the list is drawn anew. The focus keeps its place in it.
 * @param {HTMLElement} list
 */
export function oneStop(list) {
  let place = 0;
  const controls = () => [
    .../** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll("input, button")),
  ];
  /** @param {number} wanted */
  function moveTo(wanted) {
    const all = controls();
    place = Math.max(0, Math.min(wanted, all.length - 1));
    for (const [n, control] of all.entries()) control.tabIndex = n === place ? 0 : -1;
    return all.at(place);
  }
  list.addEventListener("focusin", ({ target }) => {
    const found = controls().indexOf(/** @type {HTMLElement} */ (target));
    if (found >= 0) moveTo(found);
  });
  list.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(STEPS, event.key) || event.target === list) return;
    event.preventDefault();
    moveTo(place + STEPS[event.key])?.focus();
  });
  return (/** @type {() => unknown} */ draw) => {
    const hadFocus = list.contains(document.activeElement);
    draw();
    const control = moveTo(place);
    if (hadFocus) control?.focus({ preventScroll: true });
  };
}
