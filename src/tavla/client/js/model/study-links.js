// The addresses of reviews and of practice.

/** The tab's note of the review that is opened in the place of a file of the same match. */
export const KNOWN_REVIEW = "tavla.known";

/** It leads on to the table's kept review. @param {View} view */
export const reviewLink = ({ id }) => `#/review/${id}`;

/** @param {string} id a kept review's @param {{game: number, turn: number}} [place] */
export const keptLink = (id, place) =>
  `#/reviews/${id}${place ? `/${place.game}-${place.turn}` : ""}`;

/** @param {string} deck @param {string} [back] the address that its screen leads back to */
export const practiceLink = (deck, back) =>
  `#/practise/${deck}${back ? `/${encodeURIComponent(back.slice("#/".length))}` : ""}`;
