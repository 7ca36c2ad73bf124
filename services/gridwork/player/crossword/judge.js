/** Checks and reveals a crossword in the page, by the same rules as CheckingService. */

import { folded, foldedWords } from "./letters.js";
import { BLOCK, linkedCells } from "./model.js";

/** @typedef {import("#schema/crossword").CellJson} Cell */
/** @typedef {import("../backend.js").Progress} Progress */
/** @typedef {import("../backend.js").Scope} Scope */

/** @param {Cell} cell */
const isLight = (cell) => !cell.kind || cell.kind === "KIND_UNSPECIFIED";
/** @param {Cell} cell */
const isOpen = (cell) => isLight(cell) || (cell.kind === "KIND_BLOCK" && cell.diagramless);

/** @param {Cell} cell */
function variants(cell) {
  const first = cell.solution || cell.prefilled;
  return first ? [first, ...(cell.alternatives ?? [])] : [];
}

/**
 * The .puz checksum of a fill, which is all that a scrambled solution can be checked by.
 * @param {import("#schema/crossword").GridJson} grid
 * @param {string[]} entered
 */
function scrambleChecksum({ cells = [], width = 1 }, entered) {
  let sum = 0;
  for (let column = 0; column < width; column++) {
    for (let index = column; index < cells.length; index += width) {
      if (!isLight(cells[index])) continue;
      sum = ((sum >> 1) + ((sum & 1) << 15) + entered[index].toUpperCase().charCodeAt(0)) & 0xffff;
    }
  }
  return sum;
}

/** A fill beside the solution. */
class Attempt {
  /**
   * @param {import("#schema/puzzle").PuzzleJson} puzzle
   * @param {Progress} progress
   */
  constructor({ crossword = {}, metadata }, progress) {
    this.crossword = crossword;
    this.language = metadata?.language ?? "";
    this.cells = crossword.grid?.cells ?? [];
    this.entered = this.cells.map((cell, at) => progress.cells?.[at] || cell.prefilled || "");
    /** @type {Map<number, number>} */
    this.chosenVariants = new Map();
  }

  /** @type {(index: number, value: string) => boolean} */
  matches(index, value) {
    return folded(this.entered[index], this.language) === folded(value, this.language);
  }

  /**
   * The first variant that the most squares of a linked group agree with.
   * @param {number} group
   */
  #variantOf(group) {
    if (!this.chosenVariants.has(group)) {
      const squares = this.cells.flatMap((cell, index) =>
        cell.alternativeGroup === group && cell.alternatives?.length
          ? [{ index, values: variants(cell) }]
          : [],
      );
      const length = Math.max(...squares.map(({ values }) => values.length));
      const votes = Array.from(
        { length },
        (_, at) => squares.filter((s) => this.matches(s.index, s.values[at] ?? s.values[0])).length,
      );
      this.chosenVariants.set(group, votes.indexOf(Math.max(...votes)));
    }
    return this.chosenVariants.get(group) ?? 0;
  }

  /** @param {number} index */
  rightValues(index) {
    const cell = this.cells[index];
    if (cell.kind === "KIND_BLOCK") return [BLOCK];
    const values = variants(cell);
    if (!cell.alternativeGroup || values.length < 2) return values;
    return [values[this.#variantOf(cell.alternativeGroup)] ?? values[0]];
  }

  /** @param {import("#schema/checking").ClueIndexJson} place */
  clueAt({ list = 0, index = 0 }) {
    return this.crossword.clueLists?.[list].clues?.[index] ?? {};
  }

  /** @param {number[]} [entries] */
  pathOf(entries = []) {
    const paths = entries.map((entry) => this.crossword.entries?.[entry].cells ?? []);
    return linkedCells(paths).filter((index) => isOpen(this.cells[index]));
  }

  /** @param {Scope} scope */
  cellsIn({ cell, entry, clue, question }) {
    if (question !== undefined) return [];
    if (entry !== undefined) return [...new Set(this.pathOf([entry]))];
    if (clue) return [...new Set(this.pathOf(this.clueAt(clue).entries))];
    return (cell === undefined ? [...this.cells.keys()] : [cell]).filter((index) =>
      isOpen(this.cells[index]),
    );
  }

  /**
   * Those that have an answer.
   * @param {Scope} scope
   */
  questionsIn(scope) {
    return (this.crossword.questions ?? []).flatMap(({ answer }, index) =>
      answer && (scope.question === index || !Object.keys(scope).length) ? [{ index, answer }] : [],
    );
  }
}

/**
 * @param {import("#schema/checking").ViolationJson[]} violations
 * @param {boolean} isComplete
 * @returns {import("#schema/checking").CheckResponseJson}
 */
function verdictOn(violations, isComplete) {
  if (violations.length) return { verdict: "VERDICT_WRONG", violations };
  return { verdict: isComplete ? "VERDICT_RIGHT" : "VERDICT_INCOMPLETE" };
}

/** @type {(attempt: Attempt, progress: Progress, scope: Scope) => ReturnType<typeof verdictOn>} */
function check(attempt, progress, scope) {
  const { crossword, entered, language } = attempt;
  const [cells, asked] = [attempt.cellsIn(scope), attempt.questionsIn(scope)];
  const given = progress.questionAnswers ?? [];
  const answered = asked.filter(({ index }) => given[index]?.trim());
  const questions = answered
    .filter((q) => foldedWords(given[q.index], language) !== foldedWords(q.answer, language))
    .map(({ index }) => index);
  /** @type {import("#schema/checking").ViolationJson[]} */
  const violations = questions.length ? [{ code: "wrong_questions", questions }] : [];
  const needed = crossword.scramble ? cells.filter((at) => isLight(attempt.cells[at])) : cells;
  const isFull = needed.every((index) => entered[index]);
  if (crossword.scramble && cells.length) {
    if (!isFull) throw new Error("The solution is scrambled, so only a full grid can be checked.");
    if (scrambleChecksum(crossword.grid ?? {}, entered) !== (crossword.scramble.checksum ?? 0)) {
      violations.push({ code: "wrong_checksum" });
    }
  } else {
    const known = cells.filter((index) => attempt.rightValues(index).length);
    const wrong = known.filter(
      (at) => entered[at] && !attempt.rightValues(at).some((value) => attempt.matches(at, value)),
    );
    if (wrong.length) violations.unshift({ code: "wrong_cells", cells: wrong });
    else if (known.length ? isFull && known.length < cells.length : !asked.length) {
      throw new Error("The puzzle has no solution to check that by.");
    }
  }
  return verdictOn(violations, isFull && answered.length === asked.length);
}

/** @type {(attempt: Attempt, scope: Scope, given: string) => ReturnType<typeof verdictOn>} */
function checkClueAnswer(attempt, scope, given) {
  const clue = attempt.clueAt(scope.clue ?? {});
  const letters = attempt.pathOf(clue.entries).map((index) => attempt.cells[index].solution);
  const answers = [clue.answer, letters.every(Boolean) && letters.join("")].flatMap((answer) =>
    answer ? [foldedWords(answer, attempt.language)] : [],
  );
  if (!answers.length) throw new Error("The puzzle has no answer to this clue.");
  const isRight = answers.includes(foldedWords(given, attempt.language));
  return verdictOn(isRight ? [] : [{ code: "wrong_answer" }], true);
}

/**
 * @param {Attempt} attempt
 * @param {Scope} scope
 * @param {boolean} hasSolution
 * @returns {import("#schema/checking").RevealResponseJson}
 */
function reveal(attempt, scope, hasSolution) {
  if (scope.ninas) return { ninas: attempt.crossword.ninas };
  const cells = (hasSolution ? attempt.cellsIn(scope) : []).flatMap((index) => {
    const right = attempt.rightValues(index);
    const value = right.find((each) => attempt.matches(index, each)) ?? right[0];
    const alternatives = variants(attempt.cells[index]).filter((other) => other !== value);
    return value ? [{ index, value, alternatives }] : [];
  });
  const values = new Map(cells.map(({ index, value }) => [index, value]));
  const isWhole = scope.grid || !Object.keys(scope).length;
  const clues = (attempt.crossword.clueLists ?? []).flatMap(({ clues = [] }, list) =>
    clues.flatMap(({ entries = [], answer, annotation, text }, index) => {
      const isNamed = scope.clue?.list === list && scope.clue.index === index;
      if (!(isWhole || isNamed || (entries.length === 1 && entries[0] === scope.entry))) return [];
      const letters = attempt.pathOf(entries).map((at) => values.get(at));
      const known = answer || (letters.every(Boolean) ? letters.join("") : "");
      const clue = { clue: { list, index }, answer: known, annotation, text, entries };
      return known || annotation ? [clue] : [];
    }),
  );
  const answers = attempt.questionsIn(scope).map(({ index, answer }) => [index, answer]);
  const ninas = isWhole ? attempt.crossword.ninas : [];
  if (!(cells.length || clues.length || answers.length || ninas?.length)) {
    throw new Error("The puzzle has nothing to reveal there.");
  }
  return { cells, clues, ninas, questionAnswers: Object.fromEntries(answers) };
}

/**
 * A marked filler is an unknown letter, for as long as it makes up most of any entry.
 * @param {import("#schema/puzzle").PuzzleJson} given
 */
function withoutFillers(given) {
  const filler = given.extensions?.["puz:filler"];
  if (!filler) return given;
  const puzzle = structuredClone(given);
  const { grid: { cells = [] } = {}, entries = [] } = puzzle.crossword ?? {};
  const fillers = new Set(cells.filter((c) => isLight(c) && !c.prefilled && c.solution === filler));
  const paths = entries.map((entry) => entry.cells ?? []);
  if (paths.some((path) => 2 * path.filter((at) => fillers.has(cells[at])).length > path.length)) {
    for (const cell of fillers) delete cell.solution;
  }
  return puzzle;
}

/**
 * @param {import("#schema/puzzle").PuzzleJson} given
 * @returns {import("../backend.js").Judge}
 */
export function pageJudge(given) {
  const puzzle = withoutFillers(given);
  const { grid, clueLists = [], ninas = [], scramble } = puzzle.crossword ?? {};
  const canCheck = (grid?.cells ?? []).some((c) => isLight(c) && c.solution && !c.prefilled);
  const hasSolution = canCheck && !scramble;
  const clues = clueLists.flatMap((list) => list.clues ?? []);
  const canReveal = hasSolution || clues.some((clue) => clue.answer || clue.annotation?.spans);
  return {
    canCheck,
    canReveal,
    hasNinas: ninas.length > 0,
    async check({ progress, scope = {}, clueAnswer }) {
      const attempt = new Attempt(puzzle, progress);
      if (clueAnswer) return checkClueAnswer(attempt, scope, clueAnswer);
      return check(attempt, progress, scope);
    },
    async reveal({ progress, scope = {} }) {
      const response = reveal(new Attempt(puzzle, progress), scope, hasSolution);
      if (!Object.keys(scope).length) response.explanation = puzzle.metadata?.explanation;
      return response;
    },
  };
}
