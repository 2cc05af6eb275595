// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). On plain HTTP, browsers withhold `crypto.subtle`.

import { range } from "../model/range.js";

const BLOCK = 64;
const PRIMES = range(2, 311).filter((n) => range(2, n - 1).every((divisor) => n % divisor));

/** The first 32 bits of a number's fraction. @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL = Int32Array.from(PRIMES.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));
const ROUNDS = Int32Array.from(PRIMES, (prime) => fraction(Math.cbrt(prime)));

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

// Typed arrays that are used again, since a chain takes thousands of hashes.
const words = new Int32Array(ROUNDS.length);
const state = new Int32Array(INITIAL.length);

/** Mix the first sixteen `words` into `state`. */
function compress() {
  for (let i = 16; i < ROUNDS.length; i++) {
    const early = words[i - 15];
    const late = words[i - 2];
    const low = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const high = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    words[i] = words[i - 16] + low + words[i - 7] + high;
  }
  let { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f, 6: g, 7: h } = state;
  for (let i = 0; i < ROUNDS.length; i++) {
    const chosen = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first =
      h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + chosen + ROUNDS[i] + words[i];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  const mixed = [a, b, c, d, e, f, g, h];
  for (let i = 0; i < state.length; i++) state[i] += mixed[i];
}

/** @param {ArrayLike<number>} bytes */
export function sha256(bytes) {
  const end = BLOCK * Math.ceil((bytes.length + 9) / BLOCK);
  state.set(INITIAL);
  for (let start = 0; start < end; start += BLOCK) {
    words.fill(0);
    for (let n = start; n < start + BLOCK && n <= bytes.length; n++)
      words[(n - start) >> 2] |= (n < bytes.length ? bytes[n] : 0x80) << (24 - 8 * (n % 4));
    if (start + BLOCK === end) words[15] = 8 * bytes.length;
    compress();
  }
  const digest = new Uint8Array(4 * state.length);
  for (let n = 0; n < digest.length; n++) digest[n] = state[n >> 2] >> (24 - 8 * (n % 4));
  return digest;
}

/** @param {ArrayLike<number>} key @param {string} text */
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
