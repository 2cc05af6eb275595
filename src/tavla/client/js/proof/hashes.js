// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). On plain HTTP, browsers withhold `crypto.subtle`.

import { range } from "../model/range.js";

const BLOCK = 64;
const PRIMES = range(2, 311).filter((n) => range(2, n - 1).every((divisor) => n % divisor));

/** The first 32 bits of a number's fraction. @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {number[]} state @param {number[]} words sixteen, which grow to 64 */
function compress(state, words) {
  for (let i = 16; i < ROUNDS.length; i++) {
    const [early, late] = [words[i - 15], words[i - 2]];
    const low = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const high = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    words[i] = (words[i - 16] + low + words[i - 7] + high) | 0;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (const [i, constant] of ROUNDS.entries()) {
    const chosen = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + chosen + constant + words[i];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) | 0);
}

/** @param {number[]} bytes */
export function sha256(bytes) {
  const padded = new Uint8Array(BLOCK * Math.ceil((bytes.length + 9) / BLOCK));
  padded.set([...bytes, 0x80]);
  const data = new DataView(padded.buffer);
  data.setUint32(padded.length - 4, 8 * bytes.length);
  let state = INITIAL;
  for (let start = 0; start < padded.length; start += BLOCK) {
    state = compress(
      state,
      range(0, 15).map((i) => data.getInt32(start + 4 * i)),
    );
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

/** @param {number[]} key @param {string} text */
export function hmac(key, text) {
  const short = key.length > BLOCK ? sha256(key) : key;
  /** @param {number} pad */
  const padded = (pad) => range(0, BLOCK - 1).map((i) => (short[i] ?? 0) ^ pad);
  return sha256([...padded(0x5c), ...sha256([...padded(0x36), ...new TextEncoder().encode(text)])]);
}

/** @param {Iterable<number>} bytes */
export const toHex = (bytes) => [...bytes].map((n) => n.toString(16).padStart(2, "0")).join("");

/** @param {string} text */
export const fromHex = (text) => (text.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
