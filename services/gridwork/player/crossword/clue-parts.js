/** The pieces that a clue is shown with, in its list or above the grid. */

import { html } from "../dom.js";
import { plainText, richText } from "../rich-text.js";
import { actionButton } from "./controls.js";
import { blanksFor, foldedWords, inWords } from "./letters.js";
import { clueKey } from "./model.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./model.js").Clue} Clue */

/** @param {{enumeration?: string, enumerationHidden?: boolean}} asked A clue or a question. */
export function shownEnumeration({ enumeration = "", enumerationHidden }) {
  return enumerationHidden ? "" : enumeration;
}

/**
 * The answer, and any others that Schrödinger squares allow.
 * @type {(game: Game, clue: Clue, answer: string) => string}
 */
function answersTo(game, { run, json }, answer) {
  const cells = run?.cells ?? [];
  const count = Math.max(0, ...cells.map((index) => game.alternatives.get(index)?.length ?? 0));
  const others = Array.from({ length: game.fill.areFilled(cells) ? count : 0 }, (_, at) =>
    cells.map((index) => game.alternatives.get(index)?.[at] ?? game.fill.cells[index]).join(""),
  );
  return [answer, ...others].map((each) => inWords(each, json.enumeration)).join(" / ");
}

/**
 * The wording and, once it is revealed, the answer and how it works.
 * @type {(game: Game, clue: Clue) => HTMLElement}
 */
export function wording(game, clue) {
  const { remoteImages, model, settings } = game;
  const revealed = game.revealedClues.get(clue.key);
  // From the library, only a reveal has the words of a nina marked.
  const withNinas = game.ninas?.clues?.find((each) => clueKey(each.clue) === clue.key);
  const enumeration = shownEnumeration(clue.json);
  const node = html(
    "span",
    { class: revealed ? "wording revealed" : "wording" },
    richText(revealed?.text ?? withNinas?.text ?? clue.json.text, remoteImages),
    enumeration && " ",
    enumeration && html("span", { class: "enumeration" }, `(${enumeration})`),
  );
  if (!revealed || clue.parent) return node;
  const { answer = "", annotation } = revealed;
  const isRepeated = foldedWords(plainText(annotation), model.language).startsWith(
    foldedWords(answer, model.language),
  );
  if (!isRepeated && !settings.has("no-auto-solution-in-anno")) {
    node.append(" ", html("b", { class: "solution" }, answersTo(game, clue, answer)));
  }
  if (annotation?.spans?.length) {
    node.append(" ", html("span", { class: "annotation" }, richText(annotation, remoteImages)));
  }
  return node;
}

/**
 * A text box whose text is one of the solver's jottings. Call `refresh` to show it.
 * @param {Game} game
 * @param {string} key
 * @param {import("../dom.js").Attributes} attributes
 */
export function jottingBox(game, key, attributes) {
  const oninput = () => {
    game.fill.jot(key, box.value);
    game.update();
  };
  const box = html("input", { autocomplete: "off", spellcheck: "false", ...attributes, oninput });
  const refresh = () => {
    if (box.value !== game.fill.jotting(key)) box.value = game.fill.jotting(key);
  };
  return { box, refresh };
}

/**
 * The blanks for an answer that cannot go straight into the grid, if the clue has them.
 * @param {import("./actions.js").Actions} actions
 * @param {Clue} clue
 */
export function placeholder(actions, clue) {
  const { game } = actions;
  const { model, settings } = game;
  const { json, key } = clue;
  if (!model.hasPlaceholder(clue)) return undefined;
  const prompt = json.placeholder?.prompt || blanksFor(shownEnumeration(json));
  const size = Math.min(Math.max(json.placeholder?.length ?? 0, prompt.length) || 12, 60);
  const { box, refresh } = jottingBox(game, `placeholder:${key}`, {
    placeholder: prompt,
    size: size + 1,
    maxlength: 500,
    "aria-label": `${settings.label("placeholder.hover")}: ${game.clueName(clue)}`,
  });
  const title = settings.label("placeholder-copy.hover");
  const copy = () => actions.copyPlaceholder(clue);
  const canCopy = !model.isDiagramless && !settings.has("hide-copy-placeholder-buttons");
  const node = html(
    "span",
    { class: "placeholder" },
    box,
    canCopy &&
      actionButton(actions, settings.label("placeholder-copy"), copy, {
        title,
        "aria-label": title,
      }),
  );
  return { node, refresh };
}

/**
 * A button that gives one more hint each time, and the place where they are shown.
 * @param {Game} game
 * @param {import("#schema/text").RichTextJson[]} texts
 */
export function hints({ settings, remoteImages }, texts) {
  const list = html("div", { class: "hints", "aria-live": "polite" });
  const showNext = () => {
    const text = texts[list.childElementCount];
    const attributes = { title: settings.label("hint.hover"), onclick: hideAll };
    if (!text) return hideAll();
    list.append(html("p", attributes, `${settings.label("hint")}: `, richText(text, remoteImages)));
    if (list.childElementCount === texts.length) button.textContent = settings.label("hint.hover");
  };
  const hideAll = () => {
    list.replaceChildren();
    button.textContent = settings.label("hint-bulb");
  };
  const button = html("button", {
    type: "button",
    class: "hint",
    title: settings.label("hint-bulb.hover") || undefined,
    hidden: !texts.length,
    onmousedown: (event) => event.preventDefault(),
    onclick: showNext,
  });
  hideAll();
  return { button, list };
}
