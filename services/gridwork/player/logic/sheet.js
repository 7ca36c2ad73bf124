/** What has been put on a board through its controls, with undo. */

import { CELL, CONNECTOR, EDGE } from "./lattice.js";

/**
 * @typedef {import("./lattice.js").Place} Place
 * @typedef {import("#schema/genres").ControlJson} Control
 * @typedef {import("#schema/genres").ChoiceJson} Choice
 * @typedef {import("#schema/logic").MarksJson} Marks
 *
 * @typedef {object} Layers
 * @property {Map<Place, string>} values The solver's answer, or the author's clues.
 * @property {Map<Place, string[]>} notes
 * @property {Set<Place>} borders The edges of regions.
 */

const LONGEST_HISTORY = 500;

/** @type {(lattice: import("./lattice.js").Lattice, marks?: Marks) => [Place, string][]} */
export function placed(lattice, marks) {
  return (marks?.marks ?? []).flatMap(({ element, value = "" }) => {
    const place = lattice.find(element);
    return place ? [[place, value]] : [];
  });
}

export class Sheet {
  /** @type {Layers} */
  layers = { values: new Map(), notes: new Map(), borders: new Set() };
  /** @type {Layers[]} */
  #past = [];
  /** @type {Layers[]} */
  #future = [];
  onChange = () => {};

  /**
   * @param {import("./lattice.js").Lattice} lattice
   * @param {Control[]} controls
   * @param {Marks} [clues] What a solver is given. An author has none.
   */
  constructor(lattice, controls, clues) {
    this.lattice = lattice;
    this.controls = controls;
    this.isAuthor = !clues;
    this.clues = new Map(placed(lattice, clues));
    this.clueBorders = lattice.borders(clues?.regions ?? []);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @type {(control: Control, place: Place) => boolean} */
  applies({ kind = CELL, sides, innerOnly, onUnclued, onClues }, place) {
    if (kind !== place.kind || (innerOnly && !place.inner)) return false;
    if (sides && !sides.includes(place.element.side ?? place.sides[0])) return false;
    return (kind === CONNECTOR ? place.cells : [place]).every((each) => {
      const clue = this.clues.get(each);
      return clue === undefined ? onUnclued : onClues?.includes(clue);
    });
  }

  /** The control that takes a place's clicks. @param {Place} place */
  controlAt(place) {
    return this.controls.find((control) => control.click && this.applies(control, place));
  }

  /** @type {(control: Control, place: Place) => Choice | undefined} */
  chosen(control, place) {
    const { values, notes, borders } = this.layers;
    const value = control.makesRegions
      ? borders.has(place) && control.choices?.[0].value
      : values.get(place);
    return control.choices?.find((choice) =>
      choice.note ? notes.get(place)?.includes(choice.value ?? "") : choice.value === value,
    );
  }

  /** Call it before each action, so that the action is undone as a whole. */
  checkpoint() {
    const { values, notes, borders } = this.layers;
    this.#past = [...this.#past.slice(-LONGEST_HISTORY), this.layers];
    this.#future = [];
    this.layers = { values: new Map(values), notes: new Map(notes), borders: new Set(borders) };
  }

  /** @type {(control: Control, place: Place, choice: Choice | undefined) => void} */
  choose(control, place, choice) {
    const { values, notes, borders } = this.layers;
    const isAnswer = control.choices?.some((each) => !each.note);
    for (const each of control.wholeLine ? this.#lineThrough(place) : [place]) {
      if (!this.applies(control, each)) continue;
      notes.delete(each);
      if (isAnswer) (control.makesRegions ? borders : values).delete(each);
      if (choice?.note) notes.set(each, [choice.value ?? ""]);
      else if (choice && control.makesRegions) borders.add(each);
      else if (choice) values.set(each, choice.value ?? "");
    }
    this.onChange();
  }

  /** @type {(control: Control, place: Place, step?: number) => void} */
  cycle(control, place, step = 1) {
    const ring = [undefined, ...(control.choices ?? [])];
    const at = ring.indexOf(this.chosen(control, place));
    this.checkpoint();
    this.choose(control, place, ring.at((at + step) % ring.length));
  }

  /** @type {(control: Control, place: Place, value: string) => void} */
  togglePencil(control, place, value) {
    this.checkpoint();
    const had = this.layers.notes.get(place) ?? [];
    const kept = (control.choices ?? [])
      .map((choice) => (choice.note ? "" : (choice.value ?? "")))
      .filter((each) => each && had.includes(each) !== (each === value));
    this.layers.values.delete(place);
    this.layers.notes.set(place, kept);
    this.onChange();
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @type {(marks?: Marks, notes?: Marks) => void} */
  replace(marks, notes) {
    this.layers = { values: new Map(), notes: new Map(), borders: new Set() };
    this.add(marks);
    for (const [place, value] of placed(this.lattice, notes)) {
      this.layers.notes.set(place, [...(this.layers.notes.get(place) ?? []), value]);
    }
    this.onChange();
  }

  /** @param {Marks} [marks] */
  add(marks) {
    const drawsBorders = !this.isAuthor && this.controls.some((control) => control.makesRegions);
    for (const [place, value] of placed(this.lattice, marks)) {
      this.erase(place);
      if (drawsBorders && place.kind === EDGE) this.layers.borders.add(place);
      else if (this.isAuthor || this.controls.some((c) => this.applies(c, place))) {
        this.layers.values.set(place, value);
      }
    }
    for (const edge of this.lattice.borders(marks?.regions ?? [])) this.layers.borders.add(edge);
  }

  /** @param {Place} place */
  erase(place) {
    for (const layer of Object.values(this.layers)) layer.delete(place);
  }

  /** A solver's borders stay edges, since a region that is half drawn encloses nothing yet. */
  marks() {
    const { values, borders } = this.layers;
    const marks = [...values].map(([place, value]) => ({ element: place.element, value }));
    const divider = this.controls.find((control) => control.makesRegions);
    if (!divider) return { marks };
    if (this.isAuthor) return { marks, regions: this.lattice.enclosed(borders) };
    const value = divider.choices?.[0].value ?? "";
    return { marks: [...marks, ...[...borders].map(({ element }) => ({ element, value }))] };
  }

  notes() {
    const marks = [...this.layers.notes].flatMap(([{ element }, values]) =>
      values.map((value) => ({ element, value })),
    );
    return { marks };
  }

  /** @type {(from: Layers[], to: Layers[]) => void} */
  #travel(from, to) {
    const layers = from.pop();
    if (!layers) return;
    to.push(this.layers);
    this.layers = layers;
    this.onChange();
  }

  /** @param {Place} edge */
  #lineThrough(edge) {
    const axis = edge.points[0].x === edge.points[1].x ? "x" : "y";
    return this.lattice
      .all(EDGE)
      .filter(({ points }) => points.every((p) => p[axis] === edge[axis]));
  }
}
