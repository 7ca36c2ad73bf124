/** What is answered beside the grid: questions, a metapuzzle, and a kryss's solution sentence. */

import { html } from "../dom.js";
import { richText } from "../rich-text.js";
import { hints, shownEnumeration } from "./clue-parts.js";
import { actionButton } from "./controls.js";
import { blanksFor, breaksOf, capitals } from "./letters.js";

/** @type {(actions: import("./actions.js").Actions, index: number) => HTMLElement} */
function question(actions, index) {
  const { game } = actions;
  const { fill, model } = game;
  const json = model.questions[index];
  const enumeration = shownEnumeration(json);
  const keepsCase = Boolean(json.extensions?.["exolve:lowercase-ok"] || json.metapuzzle);
  /** @param {string} text */
  const cased = (text) => (keepsCase ? text : capitals(text, model.language));
  const box = html("input", {
    id: `question-${index}`,
    class: keepsCase ? undefined : "capitals",
    size: Math.min(breaksOf(json.enumeration).length * 1.5 || 28, 60) + 2,
    maxlength: 2000,
    placeholder: blanksFor(enumeration).slice(0, 60),
    autocomplete: "off",
    oninput: () => {
      fill.answer(index, cased(box.value));
      game.wrongQuestions.delete(index);
      game.update();
    },
  });
  game.watch(() => {
    if (cased(box.value) !== cased(fill.answers[index])) box.value = fill.answers[index];
    box.ariaInvalid = String(game.wrongQuestions.has(index));
  });
  const { button, list } = hints(game, json.hints ?? []);
  const check = () => actions.checkScope({ question: index });
  return html(
    "div",
    { class: "question" },
    html(
      "label",
      { for: box.id },
      json.metapuzzle && html("b", {}, "Metapuzzle: "),
      richText(json.text, game.remoteImages),
      enumeration && ` (${enumeration})`,
    ),
    html(
      "div",
      { class: "row" },
      box,
      json.metapuzzle && game.backend.canCheck && actionButton(actions, "Check answer", check),
      button,
    ),
    list,
  );
}

/** @param {import("./game.js").Game} game */
function sentence(game) {
  const { model, fill } = game;
  const words = (model.crossword.sentenceEntries ?? []).map((at) => model.entries[at]?.cells ?? []);
  const text = html("span", { class: "sentence" });
  game.watch(() => {
    text.textContent = words
      .map((word) => word.map((at) => fill.cells[at] || "·").join(""))
      .join(" ");
  });
  return words.length > 0 && html("p", { class: "question" }, html("b", {}, "Solution: "), text);
}

/** @param {import("./actions.js").Actions} actions */
export function questions(actions) {
  const asked = actions.game.model.questions.map((_, index) => question(actions, index));
  return html("div", { class: "questions" }, sentence(actions.game), ...asked);
}
