// A player's picture: one of twelve things from a coffee house, on a coloured disc.

import { html, svg } from "../../ui/dom.js";

const [CREAM, GOLD, RED, GREEN, DARK] = ["#fbf1da", "#eebb55", "#c8372a", "#7cc47f", "#2c1d12"];

/** @param {number} x @param {number} y @param {number} r */
const dot = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;

/**
 * Each is a name, the disc's colour, and filled paths in a square of 40. The server stores the
 * number, so the order stays.
 * @type {[string, string, ...Pair<string>[]][]}
 */
const PICTURES = [
  [
    "tea",
    "#0f6468",
    [CREAM, "M13 7h14c0 6-3 8-3 11s3 4 3 8q0 4-4 4h-6q-4 0-4-4c0-4 3-5 3-8s-3-5-3-11Z"],
    [
      RED,
      "M15.3 11h9.4c-.7 3-2.2 4.5-2.2 7 0 3.5 3 5 3 8q0 2.5-3 2.5h-5q-3 0-3-2.5c0-3 3-4.5 3-8 0-2.5-1.5-4-2.2-7Z",
    ],
    [GOLD, "M9 30h22q-2 3.5-6 3.5H15q-4 0-6-3.5Z"],
  ],
  [
    "tulip",
    "#f0dfbc",
    ["#2f7a48", "M19 21h2v10q2-7 9-8-1 10-10 12-9-2-10-12 7 1 9 8Z"],
    [RED, "M12 7q4 2 5 5 1-4 3-7 2 3 3 7 1-3 5-5c-2 6 2 16-8 16S14 13 12 7Z"],
  ],
  [
    "cat",
    "#27508f",
    [GOLD, "M9 8l8 5h6l8-5v14c0 7-5 10-11 10S9 29 9 22Z"],
    [DARK, `${dot(15, 21, 1.8)}${dot(25, 21, 1.8)}M17.8 25h4.4L20 28Z`],
  ],
  [
    "coffee",
    "#6d4224",
    [
      CREAM,
      "M10 17h21c4 0 3 8-4 8q-2 4-5 4h-6q-6-2-6-12Zm18 2-.4 4c4 0 4.4-4 2.4-4ZM8 30h23l-3 3H11Z",
    ],
    [GOLD, "M16 6c-4 4 1 5-1 9 5-4 0-5 1-9Zm6 0c-4 4 1 5-1 9 5-4 0-5 1-9ZM10.3 20h15.7v2H10.7Z"],
  ],
  [
    "bead",
    "#1b3f9c",
    ["#fff", dot(20, 20, 12.5)],
    ["#62bdec", dot(20, 20, 8.5)],
    ["#10131f", dot(20, 20, 4.2)],
  ],
  [
    "die",
    "#922f1d",
    [CREAM, "M14 9h12q5 0 5 5v12q0 5-5 5H14q-5 0-5-5V14q0-5 5-5Z"],
    [
      DARK,
      [14.5, 25.5].flatMap((x) => [14.5, 25.5].map((y) => dot(x, y, 2))).join("") + dot(20, 20, 2),
    ],
  ],
  [
    "simit",
    "#2f6b45",
    ["#dd9443", `${dot(20, 20, 13.5)}${dot(20, 20, 6)}`],
    [
      CREAM,
      [0, 1, 2, 3, 4, 5, 6, 7, 8]
        .map((n) => dot(20 + 9.8 * Math.sin(0.7 * n), 20 + 9.8 * Math.cos(0.7 * n), 1.1))
        .join(""),
    ],
  ],
  [
    "moustache",
    "#e2a93f",
    [DARK, "M20 22c-5-6-8 4-15-1 1 9 11 10 15 5 4 5 14 4 15-5-7 5-10-5-15 1Z"],
    [DARK, `${dot(14.5, 13.5, 2)}${dot(25.5, 13.5, 2)}`],
  ],
  [
    "pomegranate",
    "#3a2a52",
    ["#e5503f", "M16 12.5 14.5 6l3.5 2.5L20 5l2 3.5L25.5 6 24 12.5a11 11 0 1 1-8 0Z"],
    [CREAM, `${dot(20, 20, 1.7)}${dot(17, 25, 1.7)}${dot(23, 25, 1.7)}`],
  ],
  [
    "ferry",
    "#2a7fb0",
    [GOLD, "M18 8h5v8h-5Z"],
    [CREAM, "M12 15h16v7h7l-4 7H9l-4-7h7Z"],
    [DARK, `${[15.5, 20, 24.5].map((x) => dot(x, 18.8, 1.3)).join("")}M7.6 26.5h24.8L31 29H9Z`],
  ],
  [
    "moon",
    "#1d2547",
    [GOLD, "M22 7a13 13 0 1 0 10 19A11.5 11.5 0 0 1 22 7Z"],
    [CREAM, "m28 10 1.3 3.7L33 15l-3.7 1.3L28 20l-1.3-3.7L23 15l3.7-1.3Z"],
  ],
  [
    "fish",
    "#7a2f5c",
    [GREEN, "M6 20c5-10 16-9 21-2l7-5-2 7 2 7-7-5c-5 7-16 8-21-2Z"],
    [DARK, `${dot(12, 18.7, 1.5)}M16 15q5 5 0 10 2-5 0-10Z`],
  ],
];

export const AVATARS = PICTURES.length;

/** The catalogue's key for what a picture shows. @param {number} number */
export const avatarKey = (number) => `avatar.${PICTURES[number % AVATARS][0]}`;

/** It is as high as a line and a half of its text. @param {{avatar: number}} player */
export function avatar(player) {
  const [, ground, ...shapes] = PICTURES[player.avatar % AVATARS];
  return html(
    "span",
    { class: "avatar", "aria-hidden": "true", "data-avatar": player.avatar },
    svg(
      "svg",
      { viewBox: "0 0 40 40", "fill-rule": "evenodd" },
      svg("circle", { cx: 20, cy: 20, r: 20, fill: ground }),
      ...shapes.map(([fill, d]) => svg("path", { fill, d })),
    ),
  );
}
