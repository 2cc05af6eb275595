// What the first parts of an address may be.

/** The screens of tournaments and seasons, with a profile and the owner's, which list them. */
export const CLUB_SCREENS = [
  ...["tournaments", "tournament", "tv", "print", "score"],
  ...["seasons", "season", "member", "player", "owner"],
];

/** @param {string} text */
export const isId = (text) => /^[0-9a-f]+$/.test(text);
