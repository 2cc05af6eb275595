// QR codes (ISO/IEC 18004): byte mode, error correction M, versions 1 to 20, and mask 0.
// They are made here because a link may hold a key that the server must not see.

import { range } from "./range.js";

// By version: the blocks into which the data is split, and the correction bytes of each.
const BLOCKS = [1, 1, 1, 2, 2, 4, 4, 4, 5, 5, 5, 8, 9, 9, 10, 10, 11, 13, 14, 16];
const CORRECTION = [10, 16, 26, 18, 24, 16, 18, 22, 22, 26, 30, 22, 22, 24, 24, 28, 28, 26, 26, 26];
const FORMAT = 0x5412; // level M with mask 0
const PADDING = [0xec, 0x11];

/** A product in the field of 256 elements. @param {number} a @param {number} b @returns {number} */
const times = (a, b) => b && (b & 1 ? a : 0) ^ times((a << 1) ^ (a > 127 ? 0x11d : 0), b >> 1);

/** The Reed-Solomon remainder. @param {number[]} block @param {number} size */
function correctionOf(block, size) {
  let divisor = [1];
  for (let root = 1; divisor.length <= size; root = times(root, 2))
    divisor = [...divisor, 0].map((term, i) => term ^ times(divisor[i - 1] ?? 0, root));
  const rest = [...block, ...Array(size).fill(0)];
  for (const start of block.keys()) {
    const factor = rest[start];
    for (const [i, term] of divisor.entries()) rest[start + i] ^= times(term, factor);
  }
  return rest.slice(block.length);
}

/** @param {number} value @param {number} count the highest first */
const bitsOf = (value, count) => range(1, count).map((i) => (value >> (count - i)) & 1);

/** The rows and columns that have alignment squares. @param {number} version */
function alignments(version) {
  if (version === 1) return [];
  const [gaps, last] = [Math.floor(version / 7) + 1, 4 * version + 10];
  const step = 2 * Math.ceil((last - 6) / gaps / 2);
  return [6, ...range(1, gaps).map((n) => last - (gaps - n) * step)];
}

/** The fixed patterns, with null where data goes. @param {number} version */
function frame(version) {
  const size = 4 * version + 17;
  /** @type {(number | null)[][]} */
  const rows = range(1, size).map(() => Array(size).fill(null));
  /** @param {number} x @param {number} y @param {number[]} rings from the middle outwards */
  const square = (x, y, rings) => {
    for (const dy of range(1 - rings.length, rings.length - 1))
      for (const dx of range(1 - rings.length, rings.length - 1))
        if (rows[y + dy]?.[x + dx] === null)
          rows[y + dy][x + dx] = rings[Math.max(Math.abs(dx), Math.abs(dy))];
  };
  for (const x of [3, size - 4]) square(x, 3, [1, 1, 0, 1, 0]);
  square(3, size - 4, [1, 1, 0, 1, 0]);
  for (const y of alignments(version))
    for (const x of alignments(version)) if (rows[y][x] === null) square(x, y, [1, 0, 1]);
  for (const n of rows.keys()) rows[6][n] = rows[n][6] ??= 1 - (n % 2);
  for (const [i, bit] of bitsOf(FORMAT, 15).toReversed().entries()) {
    rows[i < 6 ? i : i < 8 ? i + 1 : size - 15 + i][8] = bit;
    rows[8][i < 8 ? size - 1 - i : i === 8 ? 7 : 14 - i] = bit;
  }
  rows[size - 8][8] = 1;
  const check = range(1, 12).reduce((rest) => (rest << 1) ^ (rest >> 11 ? 0x1f25 : 0), version);
  for (const i of version < 7 ? [] : range(0, 17)) {
    const [across, along] = [size - 11 + (i % 3), Math.floor(i / 3)];
    rows[across][along] = rows[along][across] = (((version << 12) | check) >> i) & 1;
  }
  return rows;
}

/** The data with its correction, interleaved. @param {number[]} data @param {number} version */
function codewords(data, version) {
  const count = BLOCKS[version - 1];
  const rest = [...data];
  const blocks = range(0, count - 1).map((n) => rest.splice(0, rest.length / (count - n)));
  const corrections = blocks.map((block) => correctionOf(block, CORRECTION[version - 1]));
  return [blocks, corrections].flatMap((parts) =>
    parts[count - 1].flatMap((_, i) => parts.flatMap((part) => part.slice(i, i + 1))),
  );
}

/** Fill the free modules, upwards and downwards in pairs of columns. @param {(number | null)[][]} rows @param {number[]} bits */
function place(rows, bits) {
  let next = 0;
  for (let right = rows.length - 1, up = true; right > 0; right -= right === 8 ? 3 : 2, up = !up)
    for (const y of up ? [...rows.keys()].reverse() : rows.keys())
      for (const x of [right, right - 1]) rows[y][x] ??= (bits[next++] ?? 0) ^ ((x + y + 1) % 2);
  return rows;
}

/** The rows of a text's smallest code, with 1 for dark. None past 666 bytes. @param {string} text */
export function qrModules(text) {
  const bytes = [...new TextEncoder().encode(text)];
  for (const version of range(1, BLOCKS.length)) {
    const rows = frame(version);
    const free = rows.flat().filter((module) => module === null).length >> 3;
    const room = free - BLOCKS[version - 1] * CORRECTION[version - 1];
    const header = [0, 1, 0, 0, ...bitsOf(bytes.length, version < 10 ? 8 : 16)];
    const bits = [...header, ...bytes.flatMap((byte) => bitsOf(byte, 8)), 0, 0, 0, 0];
    const used = bits.length / 8;
    if (used > room) continue;
    const data = range(0, room - 1).map((n) =>
      n < used
        ? Number.parseInt(bits.slice(8 * n, 8 * n + 8).join(""), 2)
        : PADDING[(n - used) % 2],
    );
    return place(
      rows,
      codewords(data, version).flatMap((byte) => bitsOf(byte, 8)),
    );
  }
  return [];
}
