// Changes the page's address, and gives each open dialog an entry in the history, so that Back
// closes it. Going back over such entries takes a moment, and a change of address must wait for
// that, so no other module makes one.
//
// Each dialog gets its entry as it opens. One entry for all, added again after each Back, would
// make Chrome skip the whole site at the next.

/** After so long, a browser has ignored the request to go back. */
const PATIENCE = 3000;

/** The address of the screen that is shown. */
let shown = "";
/** The timer that runs while the browser is going back, or 0. */
let returning = 0;
/** The address has been changed, and its screen is about to be shown. */
let isLeaving = false;
/** The change of address that waits. @type {(() => void) | undefined} */
let waiting;
/** The address to rewrite before that. */
let rewritten = "";
/** Dialogs' entries that an address typed in by hand has left between two screens. */
let passage = { address: "", depth: 0 };

/** How many dialogs were open at this entry of the history. @returns {number} */
const depth = () => history.state?.dialogs ?? 0;

const openDialogs = () => [...document.querySelectorAll("dialog")].filter(({ open }) => open);

/** Go to a screen, as a link does. @param {string} address */
export const goTo = (address) => leave(address, "assign");

/** Go to a screen that takes this one's place in the history. @param {string} address */
export const replaceWith = (address) => leave(address, "replace");

/** Give the screen that is shown another address. @param {string} address */
export function rewriteAddress(address) {
  if (isLeaving || address === (rewritten || location.hash)) return;
  rewritten = address;
  align();
}

/** @param {string} address @param {"assign" | "replace"} how */
function leave(address, how) {
  waiting = () => {
    if (new URL(address, location.href).href === location.href) {
      for (const dialog of openDialogs()) if (!dialog.matches(".stays")) dialog.close();
      return;
    }
    isLeaving = true;
    passage.address = "";
    location[how](address);
  };
  align();
}

/** Give the history an entry for each open dialog, or none while the address is to change. */
function align() {
  if (returning || isLeaving) return;
  const wanted = waiting || rewritten ? 0 : openDialogs().length;
  if (depth() > wanted) return goBack(depth() - wanted);
  if (rewritten) history.replaceState(null, "", rewritten);
  const change = waiting;
  [shown, rewritten, waiting] = [location.hash, "", undefined];
  change?.();
  if (isLeaving) return;
  for (let dialogs = depth() + 1; dialogs <= openDialogs().length; dialogs++) {
    history.pushState({ dialogs }, "");
    passage.address = "";
  }
}

/** @param {number} steps */
function goBack(steps) {
  returning = setTimeout(() => {
    history.replaceState(null, "");
    arrive();
  }, PATIENCE);
  history.go(-steps);
}

/** The browser has gone to another entry. One of a dialog that is gone is no place to stay. */
function arrive() {
  const wasAskedFor = !!returning;
  clearTimeout(returning);
  returning = 0;
  if (isLeaving) return;
  if (location.hash !== shown) {
    if (depth()) {
      passage = { address: location.hash, depth: depth() };
      goBack(depth());
    } else if (wasAskedFor) dispatchEvent(new HashChangeEvent("hashchange"));
    return;
  }
  if (!wasAskedFor) {
    if (depth() && passage.address === shown) return history.go(passage.depth - depth() + 1);
    for (const dialog of openDialogs().slice(depth()).reverse()) dialog.close();
  }
  align();
}

/** Whether a click asks for a link in a new tab or window. @param {MouseEvent} event */
export const isForNewTab = ({ ctrlKey, metaKey, shiftKey }) => ctrlKey || metaKey || shiftKey;

/** A link to a screen waits like any other change of address. @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
  if (!link || isForNewTab(event) || event.defaultPrevented || !(depth() || returning)) return;
  event.preventDefault();
  if (link instanceof HTMLAnchorElement) goTo(link.href);
}

/** @param {() => void} showScreen called whenever the address names another screen */
export function watchAddress(showScreen) {
  addEventListener("popstate", arrive);
  addEventListener("hashchange", () => {
    isLeaving = false;
    if (returning) return;
    shown = location.hash;
    showScreen();
    align();
  });
  addEventListener("click", followLink);
  new MutationObserver(align).observe(document.body, { childList: true });
  shown = location.hash;
  align(); // a reload closes the dialogs, and leaves their entries
}
