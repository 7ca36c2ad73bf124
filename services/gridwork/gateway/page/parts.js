/** What the front page's sections share: the server, the error line and the player. */

import { Connection, GridworkError } from "/player/connect.js";
import { html } from "/player/dom.js";

export const connection = new Connection(new URL(".", location.href).href);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {ParentNode} parent
 * @param {Tag} tag
 * @param {string} [more] The rest of its selector.
 */
export function part(parent, tag, more = "") {
  return /** @type {HTMLElementTagNameMap[Tag]} */ (parent.querySelector(tag + more));
}

/** Returns whether the action worked. Its failure is shown on the page. */
export async function attempt(/** @type {() => Promise<unknown>} */ action) {
  const problem = part(document, "p", "#problem");
  problem.textContent = "";
  try {
    await action();
    return true;
  } catch (error) {
    if (error instanceof GridworkError && error.code === "unauthenticated") {
      part(document, "form", "#key").hidden = false;
      if (!connection.token) return false;
    }
    problem.textContent = error instanceof Error ? error.message : String(error);
    return false;
  }
}

/**
 * @param {HTMLElement} section
 * @param {import("#schema/puzzle").PuzzleJson} [data] With none, the author's board.
 */
export function showPlayer(section, data) {
  const attributes = { token: connection.token || undefined, author: !data };
  const player = html(/** @type {"div"} */ ("gridwork-puzzle"), attributes);
  part(section, "div", ".player").replaceChildren(Object.assign(player, data && { data }));
}
