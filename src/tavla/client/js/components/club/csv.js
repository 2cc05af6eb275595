// Saving a table for a spreadsheet.

import { download } from "../../ui/widgets.js";

/** @typedef {{language: "en", separator: ";" | ","}} CsvQuery */

/** @returns {CsvQuery} */
export function csvQuery() {
  // Excel follows the device's way of writing numbers, whatever the page's language.
  const separator = (1.5).toLocaleString().includes(",") ? ";" : ",";
  return { language: /** @type {"en"} */ (document.documentElement.lang), separator };
}

/** @param {string} name without its ending @param {(query: CsvQuery) => string} address */
export const saveCsv = (name, address) => download(address(csvQuery()), `${name}.csv`);
