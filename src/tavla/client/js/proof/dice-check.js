// Checks the dice that this browser is shown: chained ones as they come, and all of them against
// the secret at the end.

import { addToRecord, dropPromises, loadRecord } from "./dice-record.js";
import { hashedLink, keyedThrow, keyOf, linkedThrow, linkNumber, serverLink } from "./formulas.js";

/** @import { DiceRecord } from "./dice-record.js" */
/**
 * A throw that was not covered, and the seat whose link it lacked. With a null seat it had both
 * links, but could be known early.
 * @typedef {{number: number, seat: number | null}} Gap
 */
/**
 * @typedef {object} DiceCheck
 * @property {"typed" | "pending" | "verified" | "unwitnessed" | "unseeded" | "failed"} verdict
 * @property {number} count
 * @property {number} seen
 * @property {Gap[]} gaps
 */

const NOTED_DIGITS = 16;

/** @param {number} number @param {string} hash of the server's link */
const promiseNote = (number, hash) => `${number}:${hash.slice(0, NOTED_DIGITS)}`;

/** The order counts only at the opening. @param {number[]} dice @returns {string[]} */
const spellings = (dice) => [`${dice.join("")}!`, dice.toSorted((a, b) => b - a).join("")];

/** The last throw of a game that is on, as a record spells it. @param {TableView} view */
function lastThrow({ roll, turns, game, results, opening_throws }) {
  if (results.length === game) return undefined;
  const opening = game === 1 ? opening_throws.at(-1) : undefined;
  return (roll ?? turns.at(-1)?.roll)?.join("") ?? (opening && `${opening.join("")}!`);
}

/**
 * What a view of chained dice adds to the record.
 * @param {TableView} view @param {Schemas["ChainsView"]} chains @param {DiceRecord} record
 * @returns {Partial<DiceRecord>}
 */
function chainedNews(view, { seats, promise, last }, record) {
  const [number, shown] = [linkNumber(view) - 1, lastThrow(view)];
  const promises = [promiseNote(number + 1, promise)];
  if (!shown) return { promises };
  const gaps = view.you.filter((seat) => !last?.links[seat]).map((seat) => `${number}:${seat}`);
  if (!last) return { promises, gaps, throws: [`${view.throws - 1}:${shown}`] };
  const given = promiseNote(number, hashedLink(last.server));
  const isInChain = (/** @type {string | null} */ link, /** @type {number} */ seat) => {
    const chain = seats[seat];
    if (!link || !chain) return !link;
    if (number < chain.start) return true; // a take-back has gone back to a chain that was lost
    if (record.given?.number === number && record.given.heads[seat] !== chain.head)
      gaps.push(`${number}:${seat}`);
    const head = chain.start ? chain.head : view.proof?.seeds[seat];
    return hashedLink(link, number - chain.start + 1) === head;
  };
  const holds =
    record.promises.every((note) => note === given || !note.startsWith(`${number}:`)) &&
    last.links.every(isInChain) &&
    spellings(linkedThrow(last.server, last.links)).includes(shown);
  return {
    promises: [...promises, given],
    gaps,
    checked: [number],
    ...(!holds && { failed: true }),
  };
}

/**
 * Record a view. False once any throw has been found wrong.
 * @param {TableView} view
 */
export function checkView(view) {
  const { id, proof, chains, you, roll, throws, opening_throws } = view;
  const record = loadRecord(id);
  if (!proof || proof.secret) return !record.failed;
  const seeds = proof.seeds.flatMap((seed, seat) => (seed === null ? [] : `${seat}:${seed}`));
  if (record.sent && !record.unconfirmed)
    seeds.push(...you.map((seat) => `${seat}:${record.sent}`));
  const thrown = opening_throws.map((dice, number) => `${number}:${dice.join("")}!`);
  if (roll) thrown.push(`${throws - 1}:${roll.join("")}`);
  const news = chains ? chainedNews(view, chains, record) : { throws: thrown };
  addToRecord(id, { hashes: [proof.commitment], seeds, ...news });
  return !(record.failed || news.failed);
}

/**
 * Whether each of a seat's links hashes to the one before, and the first to its seed.
 * @param {Schemas["DiceView"]} dice @param {string | null} seed @param {number} seat
 */
function isChain({ links, heads }, seed, seat) {
  let [known, knownNumber] = [seed, -1];
  for (const [number, pair] of links.entries()) {
    const link = pair?.[seat];
    if (link && hashedLink(link, number - knownNumber) !== known) return false;
    const value = link ?? heads.find((one) => one.number === number && one.seat === seat)?.value;
    if (value) [known, knownNumber] = [value, number];
  }
  return true;
}

/**
 * Every throw that lacks the visitor's own link is a gap. Of another seat's, only those count at
 * which its chain failed, since a seat may play without one.
 * @param {TableView} view @param {Schemas["DiceView"]} dice @param {DiceRecord} record
 * @param {number[]} numbers each throw's link number @returns {Gap[]}
 */
function gapsOf({ chains, you }, { links, heads }, record, numbers) {
  if (!chains) return [];
  /** @param {number} index of the throw @param {number} seat */
  const wasDue = (index, seat) => {
    const before = numbers[index - 1];
    if (you.includes(seat)) return true;
    if (!index) return !!chains.seats[seat];
    return !!links[before]?.[seat] || heads.some((h) => h.number === before && h.seat === seat);
  };
  const notes = [
    ...numbers.flatMap((n, index) =>
      [0, 1]
        .filter((seat) => !links[n]?.[seat] && wasDue(index, seat))
        .map((seat) => `${n}:${seat}`),
    ),
    ...heads.map(({ number, seat }) => `${number}:${seat}`),
    ...record.gaps,
  ];
  const gaps = notes.map((note) => {
    const [link, seat] = note.split(":");
    return {
      number: numbers.findIndex((n) => n >= Number(link)),
      seat: seat ? Number(seat) : null,
    };
  });
  const isFirst = (/** @type {Gap} */ gap) =>
    gap === gaps.find(({ number }) => number === gap.number);
  return gaps.filter((gap) => gap.number >= 0 && isFirst(gap)).sort((a, b) => a.number - b.number);
}

/**
 * Whether the revealed secret gives the listed throws, and all that this browser was shown.
 * @param {TableView} view @param {Schemas["DiceView"]} dice @param {DiceRecord} record
 * @param {number[]} numbers each throw's link number
 */
function secretHolds({ proof, setup }, dice, record, numbers) {
  if (!proof?.secret) return false;
  const key = keyOf(proof.secret, proof.seeds);
  const seeds = proof.seeds.map((seed, seat) => `${seat}:${seed}`);
  const fairThrow = (/** @type {number} */ n) => {
    const links = dice.links[numbers[n]];
    return links ? linkedThrow(serverLink(key, numbers[n]), links) : keyedThrow(key, n);
  };
  const commitment = hashedLink(proof.secret);
  return (
    [proof.commitment, ...record.hashes].every((hash) => hash === commitment) &&
    record.seeds.every((seed) => seeds.includes(seed)) &&
    setup.seats.every(({ level }, seat) => !level || !proof.seeds[seat]) &&
    proof.seeds.every((seed, seat) => isChain(dice, seed, seat)) &&
    dice.throws.every((thrown, n) => `${thrown}` === `${fairThrow(n)}`) &&
    record.throws.every((note) =>
      spellings(keyedThrow(key, Number.parseInt(note, 10))).includes(note.split(":")[1]),
    ) &&
    record.promises.every((note) => {
      const number = Number.parseInt(note, 10);
      return note === promiseNote(number, hashedLink(serverLink(key, number)));
    })
  );
}

/** @param {TableView} view @param {Schemas["DiceView"]} dice as the server lists them @returns {DiceCheck} */
export function checkDice(view, dice) {
  const { proof, phase } = view;
  const record = loadRecord(view.id);
  const numbers = dice.games.map((game, n) => n + game - 1);
  const noted = new Set(record.throws.map((note) => Number.parseInt(note, 10)));
  const found = {
    count: dice.throws.length,
    seen: numbers.filter((number, n) => record.checked.includes(number) || noted.has(n)).length,
    gaps: gapsOf(view, dice, record, numbers),
  };
  if (!proof) return { verdict: record.hashes.length ? "failed" : "typed", ...found };
  const isPending = !proof.secret && phase !== "over";
  if (record.failed || !(isPending || secretHolds(view, dice, record, numbers)))
    return { verdict: "failed", ...found };
  if (isPending) return { verdict: "pending", ...found };
  if (!record.hashes.length) return { verdict: "unwitnessed", ...found };
  dropPromises(view.id);
  // A seed that was lost on its way is no fault of the server's, but proves nothing either.
  const lost = record.sent && !proof.seeds.includes(record.sent);
  return { verdict: lost ? "unseeded" : "verified", ...found };
}
