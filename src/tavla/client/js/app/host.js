// What the screens for playing and analysing are handed.

import { analyst, practice } from "../net/analyst.js";
import { createTable, ladder, session } from "../net/session.js";

/** @type {Host} */
export const host = { createTable, session, ladder, analyst, practice };
