/** Sets a logic puzzle of any genre, and saves it to the library. */

import { html } from "../dom.js";
import { Board } from "./board.js";
import { rulesOf } from "./play.js";
import { Verdict } from "./verdict.js";
import { wordsFor } from "./words.js";

/**
 * @typedef {import("#schema/genres").GenreJson} Genre
 * @typedef {import("#schema/logic").LogicPuzzleJson} LogicPuzzle
 * @typedef {import("#schema/library").StoredPuzzleJson} StoredPuzzle
 */

const PARAMETERS = /** @type {const} */ ([
  ["quantity", "needsQuantity"],
  ["letters", "needsLetters"],
  ["pieces", "needsPieces"],
  ["fleet", "needsFleet"],
]);

/**
 * @param {HTMLElement} container
 * @param {object} options
 * @param {import("../connect.js").Connection} options.connection
 * @param {string} options.language
 * @param {string} options.name The id of a stored puzzle to edit, or of a new one.
 */
export async function authorLogic(container, { connection, language, name }) {
  const { genres } = await connection.call("CheckingService/ListGenres", {
    language,
    pageSize: 1000,
  });
  const id = name.replace(/^puzzles\//, "");
  const stored = id ? await find(connection, id) : undefined;
  await new Author(container, connection, language, genres).open(id, stored);
}

/** @type {(connection: import("../connect.js").Connection, id: string) => Promise<StoredPuzzle | undefined>} */
async function find(connection, id) {
  try {
    return await connection.call("LibraryService/GetPuzzle", { name: `puzzles/${id}` });
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code === "not_found") return undefined;
    throw error;
  }
}

class Author {
  #verdict = new Verdict();
  #rules = html("div");
  #area = html("div", { class: "logic" });
  #inputs = {
    width: html("input", { type: "number", min: 1, max: 100 }),
    height: html("input", { type: "number", min: 1, max: 100 }),
    quantity: html("input", { type: "number", min: 0 }),
    letters: html("input"),
    pieces: html("input"),
    fleet: html("input"),
    id: html("input", { required: true }),
    title: html("input"),
    series: html("input"),
  };
  /** @type {Genre} */
  #genre = {};
  /** The puzzle that the board shows, less its clues. @type {LogicPuzzle} */
  #shape = {};
  /** @type {Board | undefined} */
  #board;
  /** @type {StoredPuzzle | undefined} */
  #stored;
  #isRedrawn = false;
  /** Changes are drawn in the order that they were made. */
  #drawing = Promise.resolve();

  /**
   * @param {HTMLElement} container
   * @param {import("../connect.js").Connection} connection
   * @param {string} language
   * @param {Genre[]} genres
   */
  constructor(container, connection, language, genres) {
    this.connection = connection;
    this.language = language;
    this.words = wordsFor(language);
    const titled = genres.map(({ code, texts }) => ({ code, title: texts?.title ?? "" }));
    const options = titled
      .sort((a, b) => a.title.localeCompare(b.title))
      .map(({ code, title }) => html("option", { value: code }, title));
    this.picker = html("select", {}, ...options);
    const fields = Object.entries(this.#inputs).map(([name, input]) =>
      html("label", {}, this.words[/** @type {"id"} */ (name)], input),
    );
    const onchange = (/** @type {Event} */ { target }) =>
      this.#then(() => (target === this.picker ? this.#startGenre(false) : this.#reshape()));
    const submitting =
      (/** @type {() => Promise<void>} */ action) => (/** @type {Event} */ event) => {
        event.preventDefault();
        this.#then(action);
      };
    const picker = html("label", {}, this.words.genre, this.picker);
    const shape = html(
      "form",
      { onchange, onsubmit: submitting(async () => {}) },
      picker,
      ...fields.slice(0, -3),
    );
    const saving = html(
      "form",
      { onsubmit: submitting(() => this.#save()) },
      ...fields.slice(-3),
      html("button", {}, this.words.save),
    );
    container.append(
      html("div", { class: "logic" }, shape, this.#rules, this.#area, saving, this.#verdict.root),
    );
  }

  /** @type {(id: string, stored?: StoredPuzzle) => Promise<void>} */
  async open(id, stored) {
    this.#stored = stored;
    this.#inputs.id.value = id;
    this.#inputs.title.value = stored?.title ?? "";
    this.#inputs.series.value = stored?.series ?? "";
    if (stored && !stored.puzzle?.logic) throw new Error(`${stored.name} is not a logic puzzle.`);
    await (stored?.puzzle?.logic ? this.#draw(stored.puzzle.logic) : this.#startGenre(false));
    this.#isRedrawn = false;
  }

  /** @param {() => Promise<void>} action */
  #then(action) {
    this.#drawing = this.#drawing.then(() => this.#verdict.attempt(action));
  }

  /** @param {boolean} withClues */
  async #startGenre(withClues) {
    const name = `genres/${this.picker.value}`;
    /** @type {Genre} */
    const { example } = await this.connection.call("CheckingService/GetGenre", { name });
    await this.#draw({ ...example?.puzzle, clues: withClues ? example?.puzzle?.clues : {} });
  }

  /** The clues that still fit are kept. */
  async #reshape() {
    const { width, height } = this.#inputs;
    const { properties = {} } = this.#genre;
    const given = PARAMETERS.filter(([name, need]) => properties[need] && this.#inputs[name].value);
    await this.#draw({
      genre: this.#shape.genre,
      width: width.valueAsNumber,
      height: (properties.squareOnly ? width : height).valueAsNumber,
      parameters: Object.fromEntries(given.map(([name]) => [name, this.#inputs[name].value])),
      clues: this.#board?.sheet.marks(),
    });
  }

  /** @param {LogicPuzzle} puzzle */
  async #draw({ genre: code = "", width, height, parameters = {}, clues }) {
    const shape = { genre: code, width, height, parameters };
    const request = { name: `genres/${code}`, language: this.language, puzzle: shape };
    this.#genre = await this.connection.call("CheckingService/GetGenre", request);
    this.#shape = shape;
    const { properties = {}, layout = {} } = this.#genre;
    /** @type {(input: HTMLInputElement, value: unknown, isShown?: boolean) => void} */
    const show = (input, value, isShown) => {
      input.value = String(value ?? "");
      /** @type {HTMLElement} */ (input.parentElement).hidden = !isShown;
    };
    this.picker.value = code;
    show(this.#inputs.width, width, !properties.fixedWidth);
    show(this.#inputs.height, height, !properties.fixedHeight && !properties.squareOnly);
    for (const [name, need] of PARAMETERS)
      show(this.#inputs[name], parameters[name], properties[need]);
    this.#rules.replaceChildren(
      rulesOf({ texts: { ...this.#genre.texts, controls: "" } }, this.words),
    );
    this.#board = new Board(this.#area, layout, this.words);
    this.#board.sheet.replace(clues);
    this.#board.onChange = () => {
      this.#isRedrawn = true;
      this.#verdict.show("");
    };
    this.#board.toolbar.append(
      this.#verdict.button(this.words.example, () => this.#startGenre(true)),
    );
    this.#board.onChange();
  }

  async #save() {
    const { id, title, series } = this.#inputs;
    const name = `puzzles/${id.value.trim()}`;
    const earlier = this.#stored?.name === name ? this.#stored : undefined;
    const metadata = { ...earlier?.puzzle?.metadata, title: title.value };
    const logic = { ...this.#shape, clues: this.#board?.sheet.marks() };
    // A stored solution holds only while the board is as it was.
    const solution = this.#isRedrawn ? undefined : earlier?.puzzle?.logic?.solution;
    const puzzle = { ...earlier?.puzzle, metadata, logic: { ...logic, solution } };
    const storedPuzzle = { name, puzzle, series: series.value, etag: earlier?.etag };
    this.#stored = await (earlier
      ? this.connection.call("LibraryService/UpdatePuzzle", {
          storedPuzzle,
          updateMask: "puzzle,series",
        })
      : this.connection.call("LibraryService/CreatePuzzle", { storedPuzzle }));
    this.#verdict.show(this.words.saved);
  }
}
