// The colours in which a box can be drawn.

/**
 * Each field is of middle lightness, so that both colours of checker stand out on it, and each
 * frame is dark enough for the numbers. A point has its own colour and that of its core.
 * @type {Record<string, {
 *   frame: string, tray: string, field: Pair<string>, grain: number,
 *   light: Pair<string>, dark: Pair<string>,
 * }>}
 */
export const FINISHES = {
  walnut: {
    frame: "#5b331b",
    tray: "#6d4224",
    field: ["#b47c48", "#8a5630"],
    grain: 0.8,
    light: ["#e0bf85", "#b98a4c"],
    dark: ["#592114", "#7d301c"],
  },
  felt: {
    frame: "#3a2418",
    tray: "#2f5c3a",
    field: ["#4f8f55", "#386f42"],
    grain: 0.15,
    light: ["#d9bf85", "#b79a5c"],
    dark: ["#8a2a20", "#6c1f18"],
  },
  tile: {
    frame: "#182a52",
    tray: "#34528c",
    field: ["#5a83c4", "#3f64a5"],
    grain: 0.2,
    light: ["#cfc8b2", "#b5523c"],
    dark: ["#22397a", "#3a569c"],
  },
};
