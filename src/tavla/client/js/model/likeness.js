// Whether two spellings may be one person's name. It only prompts a question: the server decides.

/** From these lengths on, a name may have one slip of the finger, and two. */
const SLIPS_FROM = [4, 10];

/** Without case and spacing, and with the four Turkish i's as one. @param {string} name */
export const nameKey = (name) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("ı", "i")
    .replace(/[\u0307\p{Cf}]/gu, "")
    .replace(/\s+/g, " ")
    .trim();

/** Without accents and punctuation too. @param {string} name @returns {string[]} */
const wordsOf = (name) =>
  nameKey(name)
    .replace(/\p{M}/gu, "")
    .match(/[^\s\p{P}]+/gu) ?? [];

/** How many letters must be added, dropped, changed or swapped. @param {string} one @param {string} other */
function slips(one, other) {
  const rows = [Array.from({ length: other.length + 1 }, (_, n) => n)];
  for (let i = 1; i <= one.length; i++) {
    const [above, row] = [rows[i - 1], [i]];
    for (let j = 1; j <= other.length; j++) {
      const isSwap = i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
      const changed = above[j - 1] + +(one[i - 1] !== other[j - 1]);
      row[j] = Math.min(
        above[j] + 1,
        row[j - 1] + 1,
        changed,
        isSwap ? rows[i - 2][j - 2] + 1 : i + j,
      );
    }
    rows.push(row);
  }
  return rows[one.length][other.length];
}

/** Whether each of `starts` begins another of `words`. @param {string[]} starts @param {string[]} words */
function begin(starts, words) {
  const left = [...words];
  return starts
    .toSorted((one, other) => other.length - one.length)
    .every((start) => {
      const at = left.findIndex((word) => word.startsWith(start));
      return at >= 0 && left.splice(at, 1).length > 0;
    });
}

/** Whether a search for `typed` finds a name. @param {string} typed @param {string} name */
export const finds = (typed, name) => begin(wordsOf(typed), wordsOf(name));

/**
 * Whether they differ only by accents, a slip, the order of the words, or a word that is cut short
 * or left out.
 * @param {string} one @param {string} other
 */
export function areAlike(one, other) {
  const [a, b] = [wordsOf(one), wordsOf(other)];
  if (!a.length || !b.length) return false;
  if (a.some((word) => b.includes(word)) && (begin(a, b) || begin(b, a))) return true;
  const [first, second] = [a.join(""), b.join("")];
  const longest = Math.max(first.length, second.length);
  return slips(first, second) <= SLIPS_FROM.filter((length) => longest >= length).length;
}
