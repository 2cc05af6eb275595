// A search's address.

import { xgidOf } from "./position.js";

/** Her own decisions that are most like a position, in which she is the side on roll. @param {{sides: Sides}} decision */
export const similarLink = ({ sides }) => `#/search/like=${xgidOf(sides).slice("XGID=".length)}`;
