/** What may be a setter's oversight: a light with no clue, or an enumeration that does not fit. */

import { plainText } from "../rich-text.js";
import { shownEnumeration } from "./clue-parts.js";
import { breaksOf } from "./letters.js";
import { directionName } from "./model.js";

/** @typedef {import("./game.js").Game} Game */

/**
 * 7 for `(3,4)`, `(7 letters)` or `(7, 2 words)`. 0 for a clue that shows no length.
 * @param {import("./model.js").Clue} clue
 */
function statedLength({ json }) {
  const wording = plainText(json.text);
  // Several clues on one line each have a length of their own.
  if (/\([\d,-]+\) *\//.test(wording)) return 0;
  // An enumeration with words in it is a part of the wording.
  const worded = /\((\d{1,3})(?: ?l[etrs]*|, ?\w+ ?w[ords]*)\.?\)$/i.exec(wording);
  return breaksOf(shownEnumeration(json)).length || Number(worded?.[1] ?? 0);
}

/** @param {Game} game */
function missingClues({ model, settings, isNumeric }) {
  // In other kinds of puzzle, a light's clue may be anywhere, or it needs none.
  const isPlain =
    !isNumeric &&
    model.clues.length > 0 &&
    model.clues.every(
      ({ run, place }) => run && directionName(model.lists[place.list].json.direction),
    ) &&
    !model.cells.some((cell) => cell.kind === "KIND_CLUE");
  if (!isPlain || settings.has("ignore-unclued")) return [];
  return model.unclued.flatMap(({ entry = 0, directions: [way] }) => {
    const { label } = model.entries[entry];
    const isSentence = model.crossword.sentenceEntries?.includes(entry);
    return label && way && !isSentence
      ? [`${label} ${settings.label(`${way}-label`) || way} has no clue.`]
      : [];
  });
}

/** @param {Game} game */
function misfits(game) {
  const { model, settings } = game;
  if (model.isDiagramless || game.hasRebus || settings.has("ignore-enum-mismatch")) return [];
  return model.clues.flatMap((clue) => {
    const [stated, cells] = [statedLength(clue), clue.run?.cells.length];
    if (!stated || !cells || stated === cells) return [];
    return [`${game.clueName(clue)} asks for ${stated} letters, but has ${cells} cells.`];
  });
}

/** @param {Game} game */
export function warnings(game) {
  return [...missingClues(game), ...misfits(game)];
}
