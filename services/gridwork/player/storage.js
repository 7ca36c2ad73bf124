/** Progress in the browser's own storage, for a puzzle that no library keeps it for. */

/** @typedef {import("./backend.js").Progress} Progress */

const PREFIX = "gridwork:";

/**
 * A 64-bit FNV-1a hash. Web Crypto is missing from pages that are not served over HTTPS.
 * @param {string} text
 */
function digest(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(36);
}

/**
 * The same for a puzzle with and without its solution, so that a contest's entries carry over.
 * @param {import("#schema/puzzle").PuzzleJson} puzzle
 */
export function storageKey({ metadata = {}, crossword, logic }) {
  if (logic) return digest(JSON.stringify({ ...logic, solution: undefined }));
  const { width, height, cells = [] } = crossword?.grid ?? {};
  // Publishers number their puzzles alike, so an id is not enough.
  if (metadata.id) return `${metadata.id}:${digest(`${width} ${height} ${metadata.author}`)}`;
  /** @type {(span: import("#schema/text").SpanJson) => string} */
  const words = (span) => (span.text ?? "") + (span.children ?? []).map(words).join("");
  const clues = (crossword?.clueLists ?? []).flatMap((list) => list.clues ?? []);
  const wording = clues.map((clue) => words({ children: clue.text?.spans }));
  const shape = cells.map((cell) => (cell.kind && !cell.diagramless ? "#" : ".")).join("");
  return digest(JSON.stringify([metadata.title, width, shape, wording]));
}

/**
 * @param {string} key
 * @param {Progress} first The progress to start from.
 * @param {(error: Error) => void} onFailure
 */
export function browserStorage(key, first, onFailure) {
  return {
    /** @returns {Promise<Progress>} */
    async load() {
      try {
        const saved = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
        return saved && typeof saved === "object" ? saved : first;
      } catch {
        return first;
      }
    },
    /** @param {Progress} progress */
    save(progress) {
      try {
        localStorage.setItem(PREFIX + key, JSON.stringify(progress));
      } catch {
        onFailure(new Error("This browser's storage is full or turned off."));
      }
    },
  };
}
