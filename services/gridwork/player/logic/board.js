/** A board that takes input: its drawing, pointer, keyboard and chooser, with undo and the pieces. */

import { adoptStyles, html } from "../dom.js";
import { Chooser } from "./chooser.js";
import { Drawing, drawPieces } from "./drawing.js";
import { CELL, EDGE, Lattice, NODE, OUTER } from "./lattice.js";
import { listenToPointer } from "./pointer.js";
import { Sheet } from "./sheet.js";
import { STYLES } from "./styles.js";

/** @typedef {import("./lattice.js").Place} Place */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
// Keys that come this close together make one value, such as 12.
const TYPING_MILLISECONDS = 1000;

export class Board {
  /** @type {Place | undefined} */
  cursor;
  onChange = () => {};
  #typed = { text: "", at: 0 };
  #spoken = html("p", { class: "spoken", role: "status" });

  /**
   * @param {HTMLElement} container It is already on the page.
   * @param {import("#schema/genres").LayoutJson} layout
   * @param {import("./words.js").Words} words
   * @param {import("#schema/logic").MarksJson} [clues] None for an author.
   */
  constructor(container, layout, words, clues) {
    const controls = (clues ? layout.solverControls : layout.authorControls) ?? [];
    this.words = words;
    this.sheet = new Sheet(new Lattice(layout), controls, clues);
    this.drawing = new Drawing(layout, this.sheet);
    this.chooser = new Chooser(this.drawing, words);
    const undo = html("button", { onclick: () => this.sheet.undo() }, words.undo);
    const redo = html("button", { onclick: () => this.sheet.redo() }, words.redo);
    const clear = html("button", { onclick: () => this.replace({}) }, words.clear);
    this.toolbar = html("div", { class: "logic-tools" }, undo, redo, clear);
    const refresh = () => {
      this.drawing.update();
      undo.disabled = !this.sheet.canUndo;
      redo.disabled = !this.sheet.canRedo;
      this.#speak();
    };
    this.sheet.onChange = () => {
      refresh();
      this.onChange();
    };

    const onkeydown = (/** @type {KeyboardEvent} */ event) =>
      this.#press(event) && event.preventDefault();
    const attributes = {
      class: "frame",
      tabindex: 0,
      role: "application",
      "aria-label": words.board,
    };
    this.frame = html("div", { ...attributes, onkeydown }, this.drawing.root);
    this.frame.style.flex = `0 1 ${this.drawing.fullWidth}`;
    listenToPointer(this.drawing, (place, step) => this.#click(place, step));
    adoptStyles(container, STYLES);
    container.replaceChildren(
      html("div", { class: "beside" }, this.frame, piecesOf(layout, words)),
      this.chooser.root,
      this.toolbar,
      this.#spoken,
    );
    // The keys are there from the start, so that the page does not jump at the first click.
    const places = this.sheet.lattice.all();
    this.chooser.show(places.find((p) => this.sheet.controlAt(p) === controls[0]));
    this.chooser.show(undefined);
    refresh();
  }

  /** As one step that can be undone. @param {import("#schema/logic").MarksJson} [marks] */
  replace(marks) {
    this.sheet.checkpoint();
    this.sheet.replace(marks);
  }

  /** @type {(place: Place, step: number) => void} */
  #click(place, step) {
    const control = this.sheet.controlAt(place);
    this.#moveTo(place, control?.click === "CLICK_CHOOSER");
    if (control?.click === "CLICK_CYCLE") this.sheet.cycle(control, place, step);
  }

  /** @type {(place: Place, showCursor: boolean) => void} */
  #moveTo(place, showCursor) {
    this.cursor = place;
    this.#typed.text = "";
    this.drawing.showCursor(showCursor ? place : undefined);
    this.chooser.show(place);
    this.#speak();
  }

  /** Returns whether the key was one of ours. @param {KeyboardEvent} event */
  #press({ key, ctrlKey, metaKey, altKey, shiftKey, timeStamp }) {
    const { sheet, cursor: place } = this;
    if (ctrlKey || metaKey || altKey) {
      const letter = altKey ? "" : key.toLowerCase();
      if (letter === "y" || (letter === "z" && shiftKey)) sheet.redo();
      else if (letter === "z") sheet.undo();
      return letter === "y" || letter === "z";
    }
    if (key in ARROWS) {
      this.#moveTo(place ? this.#towards(place, ARROWS[key]) : sheet.lattice.all(CELL)[0], true);
      this.drawing.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
      return true;
    }
    const control = place && this.#keyboardControl(place);
    if (!place || !control) return false;
    if (key === " " || key === "Enter") sheet.cycle(control, place, shiftKey ? -1 : 1);
    else if (key === "Backspace" || key === "Delete") this.chooser.pick(control, place);
    else {
      const goesOn = timeStamp - this.#typed.at < TYPING_MILLISECONDS && !this.chooser.pencil;
      const named = (/** @type {string} */ text) =>
        control.choices?.find(({ value }) => value?.toLowerCase() === text.toLowerCase());
      const text = goesOn && named(this.#typed.text + key) ? this.#typed.text + key : key;
      this.#typed = { text, at: timeStamp };
      if (!named(text)) return false;
      this.chooser.pick(control, place, named(text));
    }
    return true;
  }

  /** What can only be dragged with a pointer is cycled with the keys. @param {Place} place */
  #keyboardControl(place) {
    const { sheet } = this;
    const rival =
      place.kind !== CELL && sheet.lattice.at(place.kind === EDGE ? "KIND_CONNECTOR" : EDGE, place);
    const control = sheet.controls.find(
      (each) => sheet.applies(each, place) || (rival && sheet.applies(each, rival)),
    );
    return control && sheet.applies(control, place) ? control : undefined;
  }

  /** The next stop that way: a cell, or anything else that takes input. */
  #towards(/** @type {Place} */ from, /** @type {number[]} */ [dx, dy]) {
    // Edges lead from the cells to the nodes.
    const hasNodes = this.sheet.controls.some((control) => control.kind === NODE);
    let [best, lowest] = [from, Number.POSITIVE_INFINITY];
    for (const place of this.sheet.lattice.all()) {
      const [x, y] = [place.x - from.x, place.y - from.y];
      const [ahead, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
      if (ahead < 0.01 || ahead + 2 * aside >= lowest) continue;
      const isCell = place.kind === CELL || place.kind === OUTER;
      if (isCell || (hasNodes && place.kind === EDGE) || this.#keyboardControl(place)) {
        [best, lowest] = [place, ahead + 2 * aside];
      }
    }
    return best;
  }

  #speak() {
    const { cursor: place, words } = this;
    if (!place) return;
    const { column = 0, row = 0, side = 0 } = place.element;
    const contents = this.drawing.describe(place).map(({ role, label }) => {
      const prefix = { ROLE_CLUE: words.clue, ROLE_NOTE: words.note }[role];
      return prefix ? `${prefix} ${label}` : label;
    });
    const where = words.place(
      place.kind,
      row + 1,
      column + 1,
      this.sheet.lattice.isHex ? side : 1.5 * side,
    );
    this.#spoken.textContent = `${where}: ${contents.join(", ") || words.empty}`;
  }
}

/** A solver can tick each piece off. */
function piecesOf(
  /** @type {import("#schema/genres").LayoutJson} */ layout,
  /** @type {import("./words.js").Words} */ words,
) {
  const onclick = (/** @type {{currentTarget: Element}} */ { currentTarget: piece }) => {
    piece.ariaPressed = String(piece.ariaPressed !== "true");
  };
  const pieces = drawPieces(layout).map(({ label, picture }) =>
    html(
      "button",
      { "aria-label": label, title: label, "aria-pressed": "false", onclick },
      picture,
    ),
  );
  return (
    pieces.length > 0 &&
    html("div", { class: "pieces", role: "group", "aria-label": words.pieces }, ...pieces)
  );
}
