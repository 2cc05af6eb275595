// Pairs: two dice, or one value for each player.

/** @template T @param {Pair<T>} pair @returns {Pair<T>} */
export const swapped = ([first, second]) => [second, first];

/**
 * The numbers in a pattern's two groups.
 * @param {string | null} text @param {RegExp} pattern @returns {Pair | null}
 */
export function readPair(text, pattern) {
  const found = text?.match(pattern);
  return found ? [Number(found[1]), Number(found[2])] : null;
}
