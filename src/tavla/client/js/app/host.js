// Chooses who answers the screens for playing and analysing.

import { remoteAnalyst, remotePractice } from "../net/analyst.js";
import { createRemoteTable, remoteSession } from "../net/session.js";

/** @type {Host} */
export const host = {
  createTable: createRemoteTable,
  session: remoteSession,
  analyst: remoteAnalyst,
  practice: remotePractice,
};
