import { toBase64 } from "/player/connect.js";
import { html } from "/player/dom.js";
import { attempt, connection, part } from "./parts.js";

// The solver is quicker than the eye, so each pass stays this long.
const PASS_MILLISECONDS = 400;
/** @type {Record<string, string>} */
const ENDINGS = {
  SOLVE_STATUS_UNIQUE: "Solved, and proved unique.",
  SOLVE_STATUS_MULTIPLE: "There is more than one solution. This is one of them.",
  SOLVE_STATUS_NONE: "The clues contradict each other.",
  SOLVE_STATUS_UNFINISHED: "Time ran out. These digits are known.",
};

/** @param {HTMLElement} section */
export async function setUpSolver(section) {
  const [source, status] = [part(section, "textarea"), part(section, "p", "[role=status]")];
  const button = part(section, "button");
  source.value = await (await fetch("example.xnum")).text();

  /** @type {(rows: string[], before: string[]) => void} */
  function showGrid(rows, before) {
    const cell = (/** @type {string} */ mark, /** @type {string | undefined} */ was) => {
      const kind = mark === "#" ? "block" : mark !== "." && mark !== was ? "new" : undefined;
      return html("td", { class: kind }, /\d/.test(mark) ? mark : " ");
    };
    const lines = rows.map((row, y) =>
      html("tr", {}, ...[...row].map((mark, x) => cell(mark, before[y]?.[x]))),
    );
    const table = part(section, "table");
    table.style.maxWidth = `${3.5 * rows.length}rem`;
    table.replaceChildren(...lines);
  }

  async function solve() {
    const document = {
      filename: "puzzle.xnum",
      content: toBase64(new TextEncoder().encode(source.value)),
    };
    /** @type {AsyncIterable<import("#schema/solver").SolveCrossnumberResponseJson>} */
    const events = connection.stream("SolverService/SolveCrossnumber", {
      source: { document },
      timeout: "30s",
    });
    /** @type {string[]} */
    let shown = [];
    for await (const { progress, result } of events) {
      const grid = (result ?? progress)?.grid ?? [];
      if (!result && grid.join() === shown.join()) continue;
      showGrid(grid, result ? grid : shown);
      shown = grid;
      status.textContent = result
        ? ENDINGS[result.status ?? ""]
        : `Pass ${progress?.passNumber}: ${progress?.knownCells ?? 0} of ${progress?.totalCells} digits are known.`;
      if (!result) await new Promise((resolve) => setTimeout(resolve, PASS_MILLISECONDS));
    }
  }

  part(section, "form").addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    status.textContent = "Solving…";
    showGrid([], []);
    if (!(await attempt(solve))) status.replaceChildren();
    button.disabled = false;
  });
}
