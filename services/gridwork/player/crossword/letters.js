/** Letters of any script, and the enumerations that count them. */

const GRAPHEMES = new Intl.Segmenter(undefined, { granularity: "grapheme" });
const TURKIC = /^(tr|az)\b/i;

/**
 * A letter may be several code points, as स्ता is.
 * @param {string} text
 */
export function lettersOf(text) {
  return Array.from(GRAPHEMES.segment(text), ({ segment }) => segment);
}

/**
 * Capitals, except where that would make two letters of one, as of ß.
 * @param {string} text
 * @param {string} language
 */
export function capitals(text, language) {
  return Array.from(text.normalize(), (letter) => {
    // Georgian has capitals, but does not write words in them.
    if (/\p{Script=Georgian}/u.test(letter)) return letter;
    const upper = TURKIC.test(language) ? letter.toLocaleUpperCase("tr") : letter.toUpperCase();
    return upper.length === letter.length ? upper : letter;
  }).join("");
}

/**
 * One spelling for texts that differ only in letter case, spacing or Unicode form.
 * @param {string} text
 * @param {string} language
 */
export function folded(text, language) {
  const bare = text.replace(/\s|\u200c|\u200d|\ufe0e|\ufe0f/g, "").normalize();
  if (TURKIC.test(language)) return bare.toLocaleLowerCase("tr");
  return bare.replaceAll("İ", "i").toLowerCase().toUpperCase().normalize();
}

/**
 * As `folded`, for a whole answer, in which punctuation does not count either.
 * @param {string} text
 * @param {string} language
 */
export function foldedWords(text, language) {
  const kept = folded(text, language);
  return kept.replace(/\p{P}/gu, "") || kept;
}

/**
 * `3,4-2` as a text for each letter: what follows it. Empty if it is not all numbers.
 * @param {string} [enumeration]
 */
export function breaksOf(enumeration = "") {
  if (!/^[1-9][\d\-,.'’ ]*$/.test(enumeration) || /\d{4}/.test(enumeration)) return [];
  return Array.from(enumeration.slice(0, 200).matchAll(/(\d+)(\D*)/g)).flatMap(([, size, after]) =>
    Array.from({ length: Number(size) }, (_, at) =>
      at + 1 < Number(size) ? "" : (after.match(/[-.'’]/)?.[0] ?? (after && " ")),
    ),
  );
}

/**
 * `ICECREAM` and `3,5` make `ICE CREAM`.
 * @param {string} answer
 * @param {string} [enumeration]
 */
export function inWords(answer, enumeration) {
  const [letters, breaks] = [lettersOf(answer), breaksOf(enumeration)];
  return letters.length === breaks.length
    ? letters.map((l, at) => l + breaks[at]).join("")
    : answer;
}

/**
 * `3,2-2` as `??? ??-??`.
 * @param {string} [enumeration]
 */
export function blanksFor(enumeration) {
  return breaksOf(enumeration)
    .map((after) => `?${after}`)
    .join("");
}
