/** The grid in words, for a screen reader. */

import { plainText } from "../rich-text.js";

/** @typedef {import("./game.js").Game} Game */

/** @type {(game: Game, index: number) => string} */
function contents({ fill }, index) {
  return fill.isBlock(index) ? "block" : fill.cells[index] || "blank";
}

/**
 * The clue, and the letters that its cells hold.
 * @param {Game} game
 */
export function describeRun(game) {
  const { run, clue, direction } = game.cursor;
  const parts = run && !run.clue ? [`${direction} entry${clue ? ". Unplaced clue" : ""}`] : [];
  if (clue) {
    const { text, enumeration, enumerationHidden } = clue.json;
    const lengths = enumeration && !enumerationHidden ? ` (${enumeration})` : "";
    parts.push(`${game.clueName(clue)}: ${plainText(text)}${lengths}`);
  }
  if (run && !run.isFree) {
    const isEmpty = !run.cells.some((index) => game.fill.cells[index]);
    const letters = isEmpty ? "all blank" : run.cells.map((at) => contents(game, at)).join(", ");
    parts.push(`${run.cells.length} cells: ${letters}`);
  }
  return parts.join(". ").trim();
}

/** @param {Game} game */
export function describeCell(game) {
  const { model, fill } = game;
  const { cell: index, run, at } = game.cursor;
  if (!run) return "";
  const cell = model.cells[index];
  const [row, depth] = [Math.floor(index / model.width), model.height / model.layers];
  /** @param {"right" | "below"} side */
  const bar = (side) =>
    (model.hasBar(index, side) || fill.jotting(`bar:${side}:${index}`)) && `bar ${side}`;
  return [
    contents(game, index),
    !run.isFree && `${at + 1} of ${run.cells.length}`,
    cell.prefilled && "given",
    fill.wrong.has(index) && "wrong",
    fill.revealed.has(index) && "revealed",
    fill.pencilled.has(index) && "in pencil",
    game.rebusCell === index && "taking several letters",
    cell.circled && "circled",
    (cell.shaded || cell.background) && "shaded",
    game.ninas?.ninas?.some((nina) => nina.cells?.includes(index)) && "in a nina",
    bar("right"),
    bar("below"),
    cell.label && `number ${cell.label}`,
    model.layers > 1 && `layer ${Math.floor(row / depth) + 1}`,
    `row ${(row % depth) + 1}, column ${(index % model.width) + 1}`,
  ]
    .filter(Boolean)
    .join(", ");
}
