/** A puzzle's title, and who made it. */

import { html } from "./dom.js";

/** @param {import("#schema/puzzle").PuzzleJson} puzzle */
export function heading({ metadata = {} }) {
  const { title, author, editor, date } = metadata;
  const byline = [author && `By ${author}`, editor && `Edited by ${editor}`, date].filter(Boolean);
  return html(
    "header",
    { class: "heading", hidden: !title && !byline.length },
    title && html("h2", { dir: "auto" }, title),
    byline.length > 0 && html("p", { class: "byline" }, byline.join(" · ")),
  );
}
