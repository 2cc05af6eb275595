// What the best play does better, in words, as the tutor, reviews and puzzles all say it.

import { listed, t } from "../../ui/text.js";

const SHOWN = 3;

/** It is empty if there are none. @param {Schemas["ReasonJson"][]} reasons the weightiest first */
export function reasonsText(reasons) {
  const named = reasons.slice(0, SHOWN);
  const shots = named.find(({ code }) => code.startsWith("shots"));
  const merits = named
    .filter((fact) => fact !== shots)
    .map(({ code, details }) => t(`fact.${code}`, details));
  const sentences = [
    merits.length > 0 && t("tutor.merits", { facts: listed(merits) }),
    shots && t(`fact.${shots.code}`, shots.details),
  ];
  return (shots === named[0] ? sentences.toReversed() : sentences).filter(Boolean).join(" ");
}
