/** A puzzle's title, and who made it. */

import { Settings } from "./crossword/settings.js";
import { html } from "./dom.js";

/** @param {import("#schema/puzzle").PuzzleJson} puzzle */
export function heading(puzzle) {
  const { title, author, editor, date } = puzzle.metadata ?? {};
  const by = new Settings(puzzle).label("setter-by");
  const byline = [
    author && `${by} ${author.replace(/^by /i, "")}`,
    editor && `Edited by ${editor}`,
    date,
  ].filter(Boolean);
  return html(
    "header",
    { class: "heading", hidden: !title && !byline.length },
    title && html("h2", { dir: "auto" }, title),
    byline.length > 0 && html("p", { class: "byline" }, byline.join(" · ")),
  );
}
