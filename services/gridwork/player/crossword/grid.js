/** The grid as a picture. A screen reader is told about it by the input that moves over it. */

import { svg } from "../dom.js";
import { inkColor, safeColor, safeImage } from "../rich-text.js";
import { setterDrawings } from "./drawings.js";
import { edgeMark, printedMarks } from "./grid-marks.js";
import { lettersOf } from "./letters.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./geometry.js").Geometry} Geometry */

const NINA_COLORS = ["#2e9e4f", "#d6409f", "#e8821e", "#7c5cff", "#12a5b8", "#d33c3c"];
/** The turn, in degrees, of the arrow that shows which way typing goes. @type {Record<string, number>} */
const ARROW_TURNS = { across: 0, down: 90, back: 180, up: 270, away: 270, towards: 90 };

/** @type {(nina: import("#schema/crossword").NinaJson, at: number) => string} */
export function ninaColor(nina, at) {
  return safeColor(nina.color?.light) || NINA_COLORS[at % NINA_COLORS.length];
}

/**
 * Sets a cell's text, as large as fits. A long rebus takes two lines.
 * @param {SVGTextElement} node
 * @param {string} text
 * @param {Geometry} geometry
 */
function setLetters(node, text, { width, height }) {
  const letters = text.length > 1 ? lettersOf(text) : [text];
  const half = letters.length > 4 ? Math.ceil(letters.length / 2) : letters.length;
  const lines = [letters.slice(0, half).join(""), letters.slice(half).join("")].filter(Boolean);
  const full = Math.min(width, height) * (text.length > letters.length ? 0.54 : 0.64);
  const size = Math.min(full / (lines.length > 1 ? 1.8 : 1), (1.2 * width) / half);
  const x = node.getAttribute("x") ?? 0;
  const rises = lines.length > 1 ? [-size / 2, size] : [0];
  node.setAttribute("font-size", size.toFixed(1));
  node.replaceChildren(...lines.map((line, at) => svg("tspan", { x, dy: rises[at] }, line)));
}

/** @type {(text: string, corner: string, geometry: Geometry) => SVGTextElement} */
function cornerText(text, corner, { width, height, lean }) {
  const y = corner.includes("T") ? 8.2 : corner.includes("B") ? height - 2 : height / 2 + 3;
  const side = corner.includes("L") ? 0 : corner.includes("R") ? 2 : 1;
  const x = [1.5, width / 2, width - 1.5][side] - (y - 6) * lean;
  return svg(
    "text",
    { class: "label", x, y, "text-anchor": ["start", "middle", "end"][side] },
    text,
  );
}

/** @type {(group: SVGElement, cell: import("./model.js").Cell, isBlock: boolean) => void} */
function paint({ style }, { background, foreground }, isBlock) {
  const [light, dark] = [safeColor(background?.light), safeColor(background?.dark)];
  const ink = safeColor(foreground?.light);
  if (light && (isBlock || ink)) {
    // The setter has seen to it that the text can be read.
    style.setProperty("--face", `light-dark(${light}, ${dark || light})`);
    if (ink)
      style.setProperty("--ink", `light-dark(${ink}, ${safeColor(foreground?.dark) || ink})`);
    return;
  }
  /** @param {number} share */
  const tint = (share) =>
    `color-mix(in srgb, ${light || "var(--x-cell)"} ${share}%, var(--x-cell))`;
  if (light || dark) style.setProperty("--tint", `light-dark(${tint(60)}, ${dark || tint(35)})`);
  if (foreground) style.setProperty("--ink", inkColor(foreground));
}

/**
 * @param {Game} game
 * @param {Geometry} geometry
 * @param {number} index
 * @param {ReturnType<ReturnType<typeof setterDrawings>["shapeOf"]>} shape
 */
function drawCell({ model, settings, remoteImages }, geometry, index, shape) {
  const { width, height, line, lean, corners } = geometry;
  const cell = model.cells[index];
  const kind = model.isOpen(index) ? "light" : cell.kind === "KIND_CLUE" ? "printed" : "block";
  const transform = `translate(${corners[index].x} ${corners[index].y})`;
  const group = svg("g", { class: `cell ${kind}`, transform, "data-cell": index });
  const slant = lean ? `matrix(1 0 ${-lean} 1 0 0)` : undefined;
  const area = { x: -line / 2, y: -line / 2, width: width + line, height: height + line };
  const face = shape?.face ?? svg("rect", { ...area, transform: slant, "stroke-width": line });
  face.classList.add("face");
  group.append(face);
  group.classList.toggle("shaded", Boolean(cell.shaded));
  group.classList.toggle("prefilled", Boolean(cell.prefilled));
  paint(group, cell, kind === "block");

  const [x, y] = [width / 2 - (height / 2) * lean, height / 2];
  if (settings.has("color-only-cell-bottom") && kind === "light" && !shape) {
    const stripe = { width, y: height - 4, height: 4, transform: slant };
    group.append(svg("rect", { class: "stripe", ...stripe }));
    group.classList.add("striped");
  }
  const href = safeImage(cell.imageUrl, remoteImages);
  if (href) {
    group.append(svg("image", { href, width, height, transform: slant }));
    group.classList.add("pictured");
  }
  if (cell.circled) {
    const ring = { cx: width / 2, cy: y, rx: width / 2 - 0.6, ry: y - 0.6, transform: slant };
    group.append(svg("ellipse", { class: "circle", ...ring }));
  }
  if (cell.label && shape)
    group.append(svg("text", { class: "label", ...shape.label }, cell.label));
  else if (cell.label) group.append(cornerText(cell.label, "TL", geometry));
  for (const { text = "", corner = "TR" } of cell.marks ?? []) {
    group.append(cornerText(text, corner, geometry));
  }
  const letters = svg("text", { class: "letters", x, y: y + (shape ? 1 : 2.6) });
  if (kind === "printed") setLetters(letters, cell.solution ?? "", geometry);
  if (kind !== "block") group.append(letters);
  return { group, letters, text: "", states: "", nina: "" };
}

/** @type {(game: Game, geometry: Geometry) => SVGElement[]} */
function solverMarks({ fill, cursor, model }, geometry) {
  const { width, height, lean, corners } = geometry;
  /** @type {(index: number, kind: string, d: string) => SVGElement[]} */
  const inCell = (index, kind, d) => {
    if (!model.isOpen(index)) return [];
    const transform = `matrix(1 0 ${-lean} 1 ${corners[index].x} ${corners[index].y})`;
    return [svg("path", { class: kind, d, transform })];
  };
  const bars = fill.jotted(/^bar:(right|below):\d+$/).flatMap((key) => {
    const [, side, index] = key.split(":");
    const mark = () => edgeMark(geometry, Number(index), /** @type {"right"} */ (side), "own-bar");
    return model.isOpen(Number(index)) ? [mark()] : [];
  });
  // A highlighted run shows its own way, unless it is one cell or runs backwards.
  const isPlain = !cursor.run?.isFree && ["across", "down"].includes(cursor.direction);
  const turn = isPlain ? undefined : ARROW_TURNS[cursor.direction];
  const arrows = turn === undefined ? [] : inCell(cursor.cell, "arrow", "M2.5 0l-4.5-3v6z");
  for (const arrow of arrows) {
    const place = `translate(${width - 4} ${height - 4}) rotate(${turn})`;
    arrow.setAttribute("transform", `${arrow.getAttribute("transform")} ${place}`);
  }
  return [
    ...[...fill.wrong].flatMap((at) => inCell(at, "slash", `M${width - 1} 1L1 ${height - 1}`)),
    ...[...fill.revealed].flatMap((at) => inCell(at, "flag", `M${width - 7} 0h7v7z`)),
    ...bars,
    ...arrows,
  ];
}

/** @type {(game: Game, geometry: Geometry) => SVGSVGElement} */
export function gridPicture(game, geometry) {
  const { model, fill, cursor } = game;
  const { box, corners } = geometry;
  const drawings = setterDrawings(game.settings);
  // Blocks come first, so that the lines of the lights are drawn over them.
  const [blocks, lights, own] = [svg("g"), svg("g"), svg("g", { class: "marks" })];
  const marks = printedMarks(model, geometry);
  /** @type {Map<number, ReturnType<typeof drawCell>>} */
  const drawn = new Map();
  for (const [index, cell] of model.cells.entries()) {
    for (const decoration of drawings.decorationsOf(cell)) {
      decoration.setAttribute("transform", `translate(${corners[index].x} ${corners[index].y})`);
      marks.append(decoration);
    }
    if (cell.kind === "KIND_VOID" && !cell.diagramless) continue;
    const view = drawCell(game, geometry, index, drawings.shapeOf(cell));
    (view.group.matches(".block") ? blocks : lights).append(view.group);
    if (model.isOpen(index)) drawn.set(index, view);
  }
  for (const entry of model.crossword.sentenceEntries ?? []) {
    for (const at of model.entries[entry]?.cells ?? [])
      drawn.get(at)?.group.classList.add("shaded");
  }

  game.watch(() => {
    const active = new Set(cursor.run?.cells);
    const ninas = new Map(
      game.ninas?.ninas?.flatMap((nina, at) =>
        (nina.cells ?? []).map((i) => [i, ninaColor(nina, at)]),
      ),
    );
    for (const [index, view] of drawn) {
      const text = fill.isBlock(index) ? "" : fill.cells[index];
      if (text !== view.text) setLetters(view.letters, text, geometry);
      const overwritten = fill.overwritten.get(index) ?? 0;
      const nina = ninas.get(index) ?? "";
      const states = [
        index === cursor.cell ? "current" : active.has(index) && "active",
        index === game.rebusCell && "rebus",
        fill.isBlock(index) && "blocked",
        fill.pencilled.has(index) && "pencilled",
        fill.wrong.has(index) && "wrong",
        // Two names in turn, because only a new name starts an animation again.
        overwritten > 0 && `overwritten-${overwritten % 2}`,
        nina && "nina",
      ]
        .filter(Boolean)
        .join(" ");
      if (states !== view.states) view.group.dataset.state = states;
      if (nina !== view.nina) view.group.style.setProperty("--nina", nina);
      Object.assign(view, { text, states, nina });
    }
    own.replaceChildren();
    for (const mark of solverMarks(game, geometry)) own.append(mark);
  });
  const viewBox = `${box.x} ${box.y} ${box.width} ${box.height}`;
  return svg("svg", { class: "grid", viewBox, "aria-hidden": "true" }, blocks, lights, marks, own);
}
