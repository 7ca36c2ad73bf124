/** Where each cell is drawn. The units are Exolve's, in which setters give their own shapes. */

const CELL = 31;
const MARGIN = 2;
const LAYER_GAP = 9;

/** @type {(text: string) => number[]} */
const numbersIn = (text) => text.split(/[\s,]+/).map(Number.parseFloat);
/** @type {(value: number, least: number, most: number, usual: number) => number} */
const within = (value, least, most, usual) => (value >= least && value <= most ? value : usual);

/** @param {import("./game.js").Game} game */
export function geometryOf({ model, settings }) {
  const isLayered = model.layers > 1;
  const depth = Math.ceil(model.height / model.layers);
  const [angle, ratio] = numbersIn(settings.section("3d"));
  const size = numbersIn(settings.section("cell-size"));
  const width = within(size[0], 10, 300, isLayered ? 1.35 * CELL : CELL);
  const usualHeight = isLayered ? width * within(ratio, 0.4, 1.6, 0.75) : CELL;
  const height = within(size[1], 10, 300, usualHeight);
  const line = Math.min(settings.number("override-number-GRIDLINE", 1), 5);
  const spacing = numbersIn(settings.section("grid-spacing"));
  const stepX = within(spacing[0], 1, 300, width + line);
  const stepY = within(spacing[1], 1, 300, height + line);
  /** How far a layer leans to the right, for each unit that it goes back. */
  const lean = isLayered ? 1 / Math.tan((within(angle, 20, 90, 55) * Math.PI) / 180) : 0;

  /** The top left corners. */
  const corners = model.cells.map((cell, index) => {
    const [, x, y] = numbersIn(cell.extensions?.["exolve:shape"] ?? "");
    const [row, column] = [Math.floor(index / model.width), index % model.width];
    const behind = (depth - 1 - (row % depth)) * stepY + height;
    return {
      x: within(x, 0, 1e4, column * stepX + behind * lean),
      y: within(y, 0, 1e4, row * stepY + Math.floor(row / depth) * LAYER_GAP),
    };
  });
  const bounds = numbersIn(settings.section("grid-bounds"));
  const right = corners.reduce((most, { x }) => Math.max(most, x + width), 0);
  const bottom = corners.reduce((most, { y }) => Math.max(most, y + height), 0);
  const padX = MARGIN + settings.number("offset-left", 0);
  const padY = MARGIN + settings.number("offset-top", 0);
  const box = {
    x: -padX,
    y: -padY,
    width: within(bounds[0], right, 1e4, right) + 2 * padX,
    height: within(bounds[1], bottom, 1e4, bottom) + 2 * padY,
  };
  return { width, height, line, lean, corners, box };
}

/** @typedef {ReturnType<typeof geometryOf>} Geometry */
