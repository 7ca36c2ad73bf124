import { html } from "/player/dom.js";
import { attempt, connection, part, showPlayer } from "./parts.js";

/** @typedef {import("#schema/genres").GenreJson} Genre */

/** @param {HTMLElement} section */
export async function setUpGenres(section) {
  /** @type {{genres: Genre[]}} */
  const { genres } = await connection.call("CheckingService/ListGenres", { pageSize: 1000 });
  genres.sort((a, b) => (a.texts?.title ?? "").localeCompare(b.texts?.title ?? ""));
  const groups = [...new Set(genres.map(({ family }) => family))].sort().map((label) => {
    const options = genres
      .filter(({ family }) => family === label)
      .map(({ name, code, texts }) =>
        html("option", { value: name, selected: code === "masyu" }, texts?.title),
      );
    return html("optgroup", { label }, ...options);
  });
  const picker = part(section, "select");
  picker.replaceChildren(...groups);

  async function playExample() {
    /** @type {Genre} */
    const { name, example } = await connection.call("CheckingService/GetGenre", {
      name: picker.value,
    });
    if (name === picker.value) showPlayer(section, { logic: example?.puzzle });
  }

  picker.addEventListener("change", () => attempt(playExample));
  part(section, "button").addEventListener("click", () => showPlayer(section));
  await playExample();
}
