/** Plays a logic puzzle of any genre, from the layout that the server declares for it. */

import { html } from "../dom.js";
import { Board } from "./board.js";
import { Verdict } from "./verdict.js";
import { wordsFor } from "./words.js";

/**
 * @param {HTMLElement} container
 * @param {object} options
 * @param {import("#schema/puzzle").PuzzleJson} options.puzzle
 * @param {import("../backend.js").Backend} options.backend
 * @param {import("../connect.js").Connection} options.connection
 * @param {string} options.language
 */
export async function playLogic(container, { puzzle, backend, connection, language }) {
  const { solution: _, ...logic } = puzzle.logic ?? {};
  /** @type {[import("#schema/genres").GenreJson, import("#schema/puzzle").ProgressJson]} */
  const [genre, saved] = await Promise.all([
    connection.call("CheckingService/GetGenre", {
      name: `genres/${logic.genre}`,
      language,
      puzzle: logic,
    }),
    backend.load(),
  ]);
  const words = wordsFor(language);
  const [area, verdict] = [html("div", { class: "logic" }), new Verdict()];
  container.append(html("div", { class: "logic" }, rulesOf(genre, words), area, verdict.root));
  const board = new Board(area, genre.layout ?? {}, words, logic.clues ?? {});
  const { sheet } = board;
  sheet.replace(saved.answer, saved.notes);

  const startedAt = performance.now() - 1000 * (saved.elapsedSeconds ?? 0);
  const progress = () => ({
    answer: sheet.marks(),
    notes: sheet.notes(),
    elapsedSeconds: Math.round((performance.now() - startedAt) / 1000),
  });
  board.onChange = () => {
    verdict.show("");
    backend.save(progress());
  };

  async function check() {
    const judged = sheet.layers;
    const result = await backend.check({ progress: progress() });
    if (judged !== sheet.layers) return; // The board has moved on.
    const { violations = [], unmetRules = [] } = result;
    const elements = violations.flatMap((violation) => violation.elements ?? []);
    board.drawing.markErrors(elements.flatMap((element) => sheet.lattice.find(element) ?? []));
    const reasons = (violations.length ? violations : unmetRules).map((each) => each.message);
    verdict.show([...new Set([result.message, ...reasons])].join("\n"), violations.length > 0);
  }

  async function revealCell() {
    if (!board.cursor) return verdict.show(words.selectFirst);
    const scope = { element: board.cursor.element };
    const { marks, emptyElements = [] } = await backend.reveal({ progress: progress(), scope });
    sheet.checkpoint();
    for (const place of emptyElements.flatMap((e) => sheet.lattice.find(e) ?? []))
      sheet.erase(place);
    sheet.add(marks);
    sheet.onChange();
  }

  async function revealAll() {
    if (confirm(words.reallyReveal))
      board.replace((await backend.reveal({ progress: progress() })).marks);
  }

  async function submit() {
    if (!confirm(words.reallySubmit)) return;
    const given = (await backend.submit?.(progress()))?.verdict;
    if (given === "VERDICT_RIGHT") verdict.show(words.submittedRight);
    else verdict.show(given ? words.submittedWrong : words.submitted, given !== undefined);
  }

  if (backend.canCheck) board.toolbar.prepend(verdict.button(words.check, check));
  if (backend.canReveal) {
    board.toolbar.append(
      verdict.button(words.revealCell, revealCell),
      verdict.button(words.revealAll, revealAll),
    );
  }
  if (backend.submit) board.toolbar.append(verdict.button(words.submit, submit));
}

/** @type {(genre: import("#schema/genres").GenreJson, words: import("./words.js").Words) => HTMLElement} */
export function rulesOf({ texts = {} }, words) {
  return html(
    "details",
    { open: true },
    html("summary", {}, `${words.rules}: ${texts.title}`),
    html("p", {}, texts.rules),
    html("p", { class: "how" }, texts.controls),
  );
}
