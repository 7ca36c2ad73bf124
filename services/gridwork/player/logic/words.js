/** The logic player's own words. The rules and the verdicts come from the server. */

// By sixths of a turn, clockwise from the top. A square's sides fall on 0, 1.5, 3 and 4.5.
const TURNS = [0, 1, 1.5, 2, 3, 4, 4.5, 5];

/**
 * @param {Record<string, string>} kinds
 * @param {string[]} ways
 * @param {string[]} axes
 */
function placeNamer(kinds, ways, [rowWord, columnWord]) {
  /** @type {(kind: string, row: number, column: number, turn: number) => string} */
  return (kind, row, column, turn) => {
    const way = kind === "KIND_EDGE" || kind === "KIND_CONNECTOR" ? ways[TURNS.indexOf(turn)] : "";
    return `${kinds[kind] ?? ""} ${way} ${rowWord} ${row}, ${columnWord} ${column}`.trim();
  };
}

const ENGLISH = {
  board: "Board. Move with the arrow keys, change with Space, or type a value.",
  values: "Values",
  pieces: "Pieces",
  rules: "Rules",
  undo: "Undo",
  redo: "Redo",
  clear: "Clear",
  erase: "Erase",
  pencil: "Pencil",
  check: "Check",
  revealCell: "Reveal cell",
  revealAll: "Reveal all",
  reallyReveal: "Reveal the whole solution?",
  selectFirst: "Select a cell first.",
  submit: "Submit",
  reallySubmit: "Submit your answer?",
  submitted: "Your answer was submitted.",
  submittedRight: "Submitted, and right.",
  submittedWrong: "Submitted, but it is not right.",
  clue: "clue",
  note: "note",
  empty: "empty",
  genre: "Genre",
  width: "Width",
  height: "Height",
  quantity: "Quantity",
  letters: "Letters",
  fleet: "Fleet",
  id: "Id",
  title: "Title",
  series: "Series",
  example: "Load the example",
  save: "Save",
  saved: "Saved.",
  place: placeNamer(
    {
      KIND_OUTER_CELL: "Outside,",
      KIND_EDGE: "Edge",
      KIND_CONNECTOR: "Link",
      KIND_NODE: "Corner of",
    },
    [
      "above",
      "above right of",
      "right of",
      "below right of",
      "below",
      "below left of",
      "left of",
      "above left of",
    ],
    ["row", "column"],
  ),
};

/** @typedef {typeof ENGLISH} Words */

/** Model-written. @type {Words} */
const RUSSIAN = {
  board: "Поле. Стрелки перемещают курсор, пробел меняет значение; значение можно и набрать.",
  values: "Значения",
  pieces: "Фигуры",
  rules: "Правила",
  undo: "Отменить",
  redo: "Повторить",
  clear: "Очистить",
  erase: "Стереть",
  pencil: "Карандаш",
  check: "Проверить",
  revealCell: "Открыть клетку",
  revealAll: "Открыть всё",
  reallyReveal: "Показать всё решение?",
  selectFirst: "Сначала выберите клетку.",
  submit: "Отправить",
  reallySubmit: "Отправить ответ?",
  submitted: "Ответ отправлен.",
  submittedRight: "Ответ отправлен, и он верный.",
  submittedWrong: "Ответ отправлен, но он неверный.",
  clue: "подсказка",
  note: "пометка",
  empty: "пусто",
  genre: "Жанр",
  width: "Ширина",
  height: "Высота",
  quantity: "Количество",
  letters: "Буквы",
  fleet: "Флот",
  id: "Идентификатор",
  title: "Название",
  series: "Серия",
  example: "Загрузить пример",
  save: "Сохранить",
  saved: "Сохранено.",
  place: placeNamer(
    {
      KIND_OUTER_CELL: "Снаружи,",
      KIND_EDGE: "Сторона",
      KIND_CONNECTOR: "Связь",
      KIND_NODE: "Угол,",
    },
    [
      "сверху,",
      "сверху справа,",
      "справа,",
      "снизу справа,",
      "снизу,",
      "снизу слева,",
      "слева,",
      "сверху слева,",
    ],
    ["строка", "столбец"],
  ),
};

/** @param {string} language */
export function wordsFor(language) {
  return /^ru\b/i.test(language) ? RUSSIAN : ENGLISH;
}
