// What the first parts of an address may be.

/** The screens of tournaments and seasons, and a profile, which lists a player's seasons. */
export const CLUB_SCREENS = [
  ...["tournaments", "tournament", "tv", "print", "score"],
  ...["seasons", "season", "member", "player"],
];

/** @param {string} text */
export const isId = (text) => /^[0-9a-f]+$/.test(text);
