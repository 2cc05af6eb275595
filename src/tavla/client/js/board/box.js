// Draws the wooden box with its points and inlay, which changes only with the board's size.

import { range } from "../model/range.js";
import { svg } from "../ui/dom.js";
import { FINISHES } from "./finishes.js";
import { CHECKER, FRAME } from "./geometry.js";
import { BOXWOOD, EBONY, MOSAIC, PADAUK, PEARL } from "./materials.js";

/** @import { Geometry } from "./geometry.js" */
/** @typedef {(typeof FINISHES)[string]} Finish */

/**
 * @param {number} tips @param {number} outer @param {number} inner @param {string} fill
 * @param {number} turn in tips
 */
function star(tips, outer, inner, fill, turn = 0) {
  const corners = range(0, 2 * tips - 1).map((corner) => {
    const angle = ((corner + 2 * turn) * Math.PI) / tips;
    const radius = corner % 2 ? inner : outer;
    return `${radius * Math.sin(angle)},${radius * Math.cos(angle)}`;
  });
  return svg("polygon", { points: corners.join(" "), fill, stroke: EBONY, "stroke-width": 0.6 });
}

/**
 * The eight-pointed Seljuk star in a ring of small inlay.
 * @param {number} u @param {number} v @param {number} scale
 */
function rosette(u, v, scale) {
  return svg(
    "g",
    { transform: `translate(${u} ${v}) scale(${scale})` },
    svg("circle", { r: 50, fill: EBONY, stroke: BOXWOOD, "stroke-width": 1.5 }),
    star(24, 48, 40, BOXWOOD),
    svg("circle", { r: 39.5, fill: FINISHES.walnut.frame, stroke: EBONY }),
    star(8, 38, 29, "url(#pearl)"),
    star(8, 29, 16, PADAUK, 0.5),
    star(8, 22, 9, EBONY),
    star(8, 11, 6, "url(#pearl)", 0.5),
  );
}

/**
 * A band of mosaic.
 * @param {number} u @param {number} v @param {number} length @param {number} angle
 * @param {number} scale
 */
const band = (u, v, length, angle, scale) =>
  svg("rect", {
    width: length / scale,
    height: MOSAIC,
    fill: "url(#mosaic)",
    transform: `translate(${u} ${v}) rotate(${angle}) scale(${scale})`,
  });

/** @param {Geometry} geometry @param {string} fill */
function frame({ length, breadth, inlay: { inset, width } }, fill) {
  const scale = width / MOSAIC;
  const box = { width: length, height: breadth, rx: 9 };
  const [right, bottom] = [length - inset, breadth - inset];
  const [long, short] = [length - 2 * inset, breadth - 2 * inset];
  const corner = { width, height: width, fill: PEARL, stroke: EBONY };
  return [
    // Not a CSS shadow, which would be worked out again for every frame.
    svg("rect", { ...box, opacity: 0.6, filter: "url(#soft)" }),
    svg("rect", { ...box, fill }),
    svg("rect", { ...box, filter: "url(#grain-along)" }),
    band(inset, inset, long, 0, scale),
    band(right, inset, short, 90, scale),
    band(right, bottom, long, 180, scale),
    band(inset, bottom, short, 270, scale),
    ...[inset, right - width].flatMap((x) =>
      [inset, bottom - width].map((y) => svg("rect", { x, y, ...corner })),
    ),
  ];
}

/**
 * One of the 24 points: a curved triangle with an ornament at its tip.
 * @param {Geometry} geometry @param {number} spot @param {Finish} finish
 */
function point(geometry, spot, finish) {
  const near = spot <= 12;
  const wide = Math.min(geometry.column, 72) / 2 - 3;
  const long = Math.min(geometry.depth / 2 - 84, 5 * CHECKER);
  const light = spot % 2 === 0;
  const [colour, core] = light ? finish.light : finish.dark;
  /** @param {number} w @param {number} l */
  const blade = (w, l) =>
    `M${-w} 0Q${-w * 0.62} ${l * 0.42} 0 ${l}Q${w * 0.62} ${l * 0.42} ${w} 0Z`;
  const place = `translate(${geometry.along(spot)} ${geometry.across(near, 0)})`;
  const outline = { stroke: light ? EBONY : BOXWOOD, "stroke-width": 1.2 };
  return svg(
    "g",
    { transform: `${place} scale(1 ${near ? -1 : 1})` },
    svg("path", { d: blade(wide, long), fill: colour, ...outline }),
    svg("path", { d: blade(wide * 0.42, long * 0.62), fill: core }),
    svg("path", {
      d: `M0 ${long - 5}c-9 3-8 13-6.5 19l4-5L0 ${long + 18}l2.5-9 4 5C8 ${long + 8} 9 ${long - 2} 0 ${long - 5}Z`,
      fill: light ? EBONY : "url(#pearl)",
    }),
  );
}

/**
 * A recessed field or tray, with a shadow along its edges.
 * @param {Record<string, number>} box @param {string} fill @param {number} grain its opacity
 * @param {SVGElement[]} inlay
 */
function recess(box, fill, grain, inlay = []) {
  const size = { width: box.width, height: box.height };
  const shade = { ...size, fill: "none", stroke: "#140802", "stroke-width": 13, opacity: 0.6 };
  return [
    svg("rect", { ...box, fill }),
    svg("rect", { ...box, filter: "url(#grain-across)", opacity: grain }),
    ...inlay,
    svg("svg", box, svg("rect", { ...shade, filter: "url(#soft)" })),
    svg("rect", { ...box, fill: "none", stroke: "#c89a5c", "stroke-opacity": 0.55 }),
  ];
}

/** The seam between the two halves, and its brass hinges. @param {Geometry} geometry */
function hinges({ bar, breadth }) {
  const u = bar.u + bar.width / 2;
  /** @param {number} v */
  const hinge = (v) =>
    svg(
      "g",
      { transform: `translate(${u} ${v})`, stroke: "#3d2a0c", "stroke-width": 0.8 },
      svg("rect", { x: -15, y: -27, width: 30, height: 54, rx: 3, fill: "#a5803a" }),
      svg("rect", { x: -4.5, y: -30, width: 9, height: 60, rx: 3, fill: "url(#brass)" }),
      svg("path", { d: "M-4.5-10h9M-4.5 10h9" }),
      ...[-10, 10].flatMap((cx) =>
        [-17, 17].map((cy) => svg("circle", { cx, cy, r: 2, fill: "#64491a" })),
      ),
    );
  const seam = svg("path", { d: `M${u} 0V${breadth}`, stroke: "#150a04", "stroke-width": 2.5 });
  return [seam, hinge(FRAME + 58), hinge(breadth - FRAME - 58), rosette(u, breadth / 2, 0.46)];
}

/** @param {Geometry} geometry @param {string} wanted a finish; an unknown one is walnut */
export function drawBox(geometry, wanted) {
  const name = Object.hasOwn(FINISHES, wanted) ? wanted : "walnut";
  const finish = FINISHES[name];
  const { halves, half, depth, breadth, tray } = geometry;
  const fields = halves.flatMap((x, index) => {
    const spots = index === 0 ? range(7, 18) : [...range(1, 6), ...range(19, 24)];
    const inlay = [
      ...spots.map((spot) => point(geometry, spot, finish)),
      rosette(x + half / 2, breadth / 2, 1),
    ];
    inlay[spots.length].setAttribute("opacity", "0.4");
    const box = { x, y: FRAME, width: half, height: depth };
    return recess(box, `url(#field-${name})`, finish.grain, inlay);
  });
  const height = depth / 2 - 36;
  const trays = [FRAME, breadth - FRAME - height].flatMap((y) =>
    recess({ x: tray.u, y, width: tray.width, height }, finish.tray, finish.grain),
  );
  return svg(
    "g",
    { transform: `matrix(${geometry.matrix.join(" ")})` },
    ...frame(geometry, finish.frame),
    ...fields,
    ...trays,
    ...hinges(geometry),
    rosette(tray.u + tray.width / 2, breadth / 2, 0.46),
  );
}
