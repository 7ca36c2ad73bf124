/** All that the solver has entered, which is saved as a Progress. */

import { BLOCK } from "./model.js";

export class Fill {
  /** It goes up with every change that is to be saved. */
  version = 0;
  /** How often each cell has had one letter replaced by another. @type {Map<number, number>} */
  overwritten = new Map();

  /**
   * @param {import("./model.js").Model} model
   * @param {import("../backend.js").Progress} saved
   */
  constructor(model, saved) {
    // The puzzle may have been replaced by one of another size.
    const kept = saved.cells?.length === model.cells.length ? saved : {};
    this.model = model;
    this.cells = model.cells.map((cell, index) =>
      model.isOpen(index) ? cell.prefilled || String(kept.cells?.[index] ?? "") : "",
    );
    this.pencilled = new Set(kept.pencilledCells);
    this.revealed = new Set(kept.revealedCells);
    this.wrong = new Set(kept.wrongCells);
    this.answers = model.questions.map((_, index) => saved.questionAnswers?.[index] ?? "");
    this.jottings = new Map(Object.entries(saved.jottings ?? {}));
    this.seconds = saved.elapsedSeconds ?? 0;
    this.isTimerStopped = Boolean(saved.timerStopped);
  }

  /** @returns {import("../backend.js").Progress} */
  progress() {
    return {
      cells: [...this.cells],
      pencilledCells: [...this.pencilled],
      revealedCells: [...this.revealed],
      wrongCells: [...this.wrong],
      questionAnswers: [...this.answers],
      jottings: Object.fromEntries(this.jottings),
      elapsedSeconds: this.seconds,
      timerStopped: this.isTimerStopped,
    };
  }

  /** @param {number} index */
  isEditable(index) {
    return this.model.isOpen(index) && !this.model.cells[index].prefilled;
  }

  /** @param {number} index */
  isBlock(index) {
    return this.cells[index] === BLOCK && Boolean(this.model.cells[index].diagramless);
  }

  /** @param {number[]} cells */
  areFilled(cells) {
    return cells.every((index) => this.cells[index]);
  }

  /**
   * @param {number} index
   * @param {string} text
   * @param {"pencilled" | "revealed"} [mark]
   */
  write(index, text, mark) {
    for (const twin of this.model.twinsOf(index)) {
      if (!this.isEditable(twin)) continue;
      if (this.cells[twin] !== text) {
        this.wrong.delete(twin);
        this.revealed.delete(twin);
      }
      this.pencilled.delete(twin);
      this.cells[twin] = text;
      if (mark && text) this[mark].add(twin);
      this.version++;
    }
  }

  /** @param {number[]} cells */
  markWrong(cells) {
    for (const index of cells) this.wrong.add(index);
    this.version++;
  }

  /** @type {(index: number, text: string) => void} */
  answer(index, text) {
    this.answers[index] = text;
    this.version++;
  }

  /** @param {string} key */
  jotting(key) {
    return this.jottings.get(key) ?? "";
  }

  /** @type {(key: string, text: string) => void} */
  jot(key, text) {
    if (text === this.jotting(key)) return;
    if (text) this.jottings.set(key, text);
    else this.jottings.delete(key);
    this.version++;
  }

  /** @param {string} key */
  toggle(key) {
    this.jot(key, this.jotting(key) ? "" : "true");
  }

  /**
   * @param {RegExp} pattern
   * @returns {string[]} The jottings' keys that match.
   */
  jotted(pattern) {
    return [...this.jottings.keys()].filter((key) => pattern.test(key));
  }

  /** @returns {() => void} What puts the grid back as it is now. */
  snapshot() {
    const { cells, pencilled, revealed, wrong, overwritten } = this;
    const kept = structuredClone({ cells, pencilled, revealed, wrong, overwritten });
    return () => {
      Object.assign(this, structuredClone(kept));
      this.version++;
    };
  }
}
