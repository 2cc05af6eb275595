// The tables for two at one screen that are drawn from their second seat. From a given position the
// first seat rolls first, and at a real board that may be the player on the far side.

import { readStored, store } from "../../ui/storage.js";

const KEY = "tavla.turned.1";
const KEPT = 100;

const turned = () => readStored(KEY)?.split(" ") ?? [];

/** @param {string} id */
export const turnTable = (id) => store(KEY, [...turned(), id].slice(-KEPT).join(" "));

/** The table with the seat that is drawn below first in `you`. @param {TableView} table */
export const asSeated = (table) =>
  turned().includes(table.id) ? { ...table, you: table.you.toReversed() } : table;
