// The parts of the desk scroll when they have too little room. This lets a reader see that there
// is more, and reach it by keyboard.

/** @param {HTMLElement} part */
function mark(part) {
  const hidden = part.scrollHeight - part.clientHeight;
  part.classList.toggle("has-more", hidden - part.scrollTop > 2);
  if (hidden > 2) part.tabIndex = 0;
  else part.removeAttribute("tabindex");
}

/** @param {HTMLElement[]} parts @param {AbortSignal} signal */
export function watchScrolling(parts, signal) {
  let frame = 0;
  const markSoon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => parts.forEach(mark));
  };
  const [sizes, contents] = [new ResizeObserver(markSoon), new MutationObserver(markSoon)];
  for (const part of parts) {
    sizes.observe(part);
    contents.observe(part, { childList: true, subtree: true });
    part.addEventListener("scroll", markSoon);
  }
  signal.addEventListener("abort", () => sizes.disconnect());
}
