// Sets a diagram and its caption on a canvas, in type large enough for a chat on a phone.

/** @import { Caption } from "./picture-caption.js" */

/** Pixels for each of the diagram's units, in which all other sizes are given. */
const SCALE = 2;
const [MARGIN, GAP, LINE, PADDING] = [14, 12, 22, 4];
const [INK, FAINT, RULE, PAPER, MARK] = ["#2c1d12", "#69543f", "#cdbb9b", "#fcf7ec", "#bfeae6"];

/** @param {number} size */
const font = (size, weight = 400) => `${weight} ${size}px system-ui, sans-serif`;
const FONTS = {
  title: font(25, 700),
  line: font(17),
  play: font(16, 700),
  cell: font(16),
  small: font(14),
};

/**
 * Each column's right edge. The first column gets the room that the others leave.
 * @param {CanvasRenderingContext2D} pen @param {string[][]} table @param {number} right
 */
function columnEdges(pen, table, right) {
  const edges = [right];
  for (let column = (table[0]?.length ?? 0) - 1; column > 0; column--) {
    const widths = table.map((cells, row) => {
      pen.font = row ? FONTS.cell : FONTS.small;
      return pen.measureText(cells[column]).width;
    });
    edges.unshift(edges[0] - Math.max(...widths) - GAP);
  }
  return edges;
}

/**
 * A play that is too long for its column goes on in further lines.
 * @param {CanvasRenderingContext2D} pen @param {string} text @param {number} width
 */
function wrapped(pen, text, width) {
  const [first, ...words] = text.split(" ");
  const lines = [first];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (pen.measureText(longer).width > width) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

/**
 * Draws from the top down, and gives the height that it took.
 * @param {CanvasRenderingContext2D} pen @param {HTMLImageElement} diagram @param {Caption} caption
 */
function draw(pen, diagram, { title, above, table, marked, below }) {
  const right = MARGIN + diagram.width;
  let top = MARGIN;
  /** @param {string} text @param {string} type @param {string} colour */
  function write(text, type, colour, height = LINE, width = diagram.width) {
    Object.assign(pen, { font: type, fillStyle: colour, textAlign: "left" });
    for (const line of wrapped(pen, text, width)) {
      pen.fillText(line, MARGIN, top + height / 2, width);
      top += height;
    }
  }
  pen.textBaseline = "middle";
  write(title, FONTS.title, INK, 1.5 * LINE);
  for (const line of above) write(line, FONTS.line, INK);
  pen.drawImage(diagram, MARGIN, top + 8, diagram.width, diagram.height);
  top += diagram.height + 12;
  const edges = columnEdges(pen, table, right);
  for (const [row, [first, ...cells]] of table.entries()) {
    const [type, colour] = row ? [FONTS.play, INK] : [FONTS.small, FAINT];
    const width = edges[0] - MARGIN;
    if (row && row === marked) {
      Object.assign(pen, { font: type, fillStyle: MARK });
      const height = LINE * wrapped(pen, first, width).length + 2 * PADDING;
      pen.fillRect(MARGIN / 2, top, right, height);
    }
    top += PADDING;
    Object.assign(pen, { font: row ? FONTS.cell : type, fillStyle: colour, textAlign: "right" });
    for (const [n, cell] of cells.entries()) pen.fillText(cell, edges[n + 1], top + LINE / 2);
    write(first, type, colour, LINE, width);
    top += PADDING;
    pen.fillStyle = RULE;
    pen.fillRect(MARGIN / 2, top - 1, right, 1);
  }
  top += PADDING;
  for (const line of below) write(line, FONTS.small, FAINT);
  return top + MARGIN / 2;
}

/** The picture as a PNG. @param {HTMLImageElement} diagram @param {Caption} caption @returns {Promise<Blob>} */
export function paint(diagram, caption) {
  const canvas = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  canvas.height = SCALE * draw(pen, diagram, caption); // a first drawing only measures
  canvas.width = SCALE * (diagram.width + 2 * MARGIN);
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SCALE, SCALE);
  draw(pen, diagram, caption);
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("the canvas gave no PNG")))),
  );
}
