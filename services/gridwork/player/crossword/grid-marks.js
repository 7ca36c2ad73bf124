/** What is drawn between the cells: bars, and the breaks between an answer's words. */

import { svg } from "../dom.js";
import { breaksOf } from "./letters.js";

/** @typedef {"left" | "above" | "right" | "below"} Side */
/** @typedef {import("./geometry.js").Geometry} Geometry */

/** @type {Record<string, string>} */
const BREAK_KINDS = { " ": "word-break", "-": "hyphen", ".": "full-stop" };

/**
 * @param {Geometry} geometry
 * @param {number} index
 * @param {Side} side
 * @param {string} kind `hyphen`, `full-stop`, or the class of a line along the side.
 */
export function edgeMark({ width, height, line, lean, corners }, index, side, kind) {
  const [left, top, right, bottom] = [-line / 2, -line / 2, width + line / 2, height + line / 2];
  let [x1, y1, x2, y2] = {
    left: [left, top, left, bottom],
    above: [left, top, right, top],
    right: [right, top, right, bottom],
    below: [left, bottom, right, bottom],
  }[side];
  if (kind === "hyphen" || kind === "full-stop") {
    const [x, y, reach] = [(x1 + x2) / 2, (y1 + y2) / 2, kind === "hyphen" ? 3.5 : 0];
    [x1, y1, x2, y2] = x1 === x2 ? [x - reach, y, x + reach, y] : [x, y - reach, x, y + reach];
  }
  const { x, y } = corners[index];
  const d = `M${x + x1 - y1 * lean} ${y + y1}L${x + x2 - y2 * lean} ${y + y2}`;
  return svg("path", { class: kind, d });
}

/**
 * @param {import("./model.js").Model} model
 * @param {Geometry} geometry
 */
export function printedMarks(model, geometry) {
  const group = svg("g", { class: "marks" });
  /** @type {(index: number, side: Side, kind: string) => void} */
  const mark = (index, side, kind) => group.append(edgeMark(geometry, index, side, kind));
  const depth = model.height / model.layers;

  for (const { cells, clue } of model.runs) {
    const breaks = clue?.json.enumerationHidden ? [] : breaksOf(clue?.json.enumeration);
    if (breaks.length !== cells.length) continue;
    for (const [at, after] of breaks.slice(0, -1).entries()) {
      const [first, second] = [cells[at], cells[at + 1]].sort((a, b) => a - b);
      const kind = BREAK_KINDS[after];
      if (!kind || model.cells[first].extensions?.["exolve:shape"]) continue;
      const endsLayer = (Math.floor(first / model.width) + 1) % depth === 0;
      if (second === model.beside(first, 1, 0)) mark(first, "right", kind);
      else if (second === model.beside(first, 0, 1) && !endsLayer) mark(first, "below", kind);
    }
  }
  for (const [index, cell] of model.cells.entries()) {
    for (const side of /** @type {const} */ (["right", "below"])) {
      if (cell.extensions?.[`exolve:force-hyphen-${side}`]) mark(index, side, "hyphen");
      if (cell.extensions?.[`exolve:force-bar-${side}`]) mark(index, side, "word-break");
      if (model.hasBar(index, side)) mark(index, side, "bar");
    }
    if (cell.barLeft) mark(index, "left", "bar");
    if (cell.barAbove) mark(index, "above", "bar");
  }
  return group;
}
