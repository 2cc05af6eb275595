// The scale of the graph of a student's PR.

const GRID = 5;
/** The scale holds the whole band of the best points that have this share of the decisions. */
const USUAL_SHARE = 0.8;
/** It stretches by up to this factor for the PR of the others. */
const STRETCH = 1.5;

/**
 * The worst PR on the graph. A few decisions with a huge PR or a wide interval do not set it.
 * @param {{pr: number, margin: number, decisions: number}[]} points
 */
export function worstShown(points) {
  let left = USUAL_SHARE * points.reduce((sum, { decisions }) => sum + decisions, 0);
  let usual = GRID;
  for (const point of [...points].sort((a, b) => a.pr + a.margin - (b.pr + b.margin))) {
    if (left > 0) usual = Math.max(usual, point.pr + point.margin);
    left -= point.decisions;
  }
  const near = points.map(({ pr }) => pr).filter((pr) => pr <= STRETCH * usual);
  return GRID * Math.ceil(Math.max(usual, ...near) / GRID);
}
