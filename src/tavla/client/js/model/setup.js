// Questions about a match's setup.

export const MAX_LENGTH = 25;

/**
 * Whether a player is the only one at this screen, and so is called "you".
 * @param {Setup} setup @param {number} player
 */
export const isYou = ({ seats }, player) => !!seats[player].mine && !seats[1 - player].mine;

/** @param {{seats: {invite: boolean}[]}} setup */
export const isByLink = ({ seats }) => seats.some(({ invite }) => invite);

/** @param {Setup} setup */
export const allowsHelp = (setup) => !!setup.teaching || !isByLink(setup);
