// Black and white are part of the rules, so the board is light paper in dark mode too.
export const STYLES = `
.logic { display: grid; grid-template-columns: minmax(0, 1fr); gap: .6rem; }
.logic > *, .logic details p { margin: 0; }
.logic details { max-width: 44rem; }
.logic details p { margin-top: .35rem; white-space: pre-line; }
.logic summary { cursor: pointer; font-weight: 600; }
.logic .how { color: var(--gw-muted); font-size: .9em; }
.logic .beside { display: flex; flex-wrap: wrap; gap: .75rem; align-items: start; }
.logic .frame { min-width: 0; overflow: auto; border-radius: 6px; }
.logic .frame:focus-visible { outline: 2px solid var(--gw-accent); outline-offset: 2px; }
.logic .board { display: block; width: 100%; cursor: pointer; user-select: none; }

.paper { background: #fff; fill: none; stroke-linecap: round; stroke-linejoin: round;
  text-anchor: middle; font-family: system-ui, sans-serif; print-color-adjust: exact; }
.paper .ROLE_CLUE { color: #1b1b1f; }
.paper .ROLE_ANSWER { color: #1d5fbf; }
.paper .ROLE_NOTE { color: #56708f; }
.paper .TONE_BLACK { color: #2b2b30; }
.paper .TONE_WHITE { color: #fff; }
.paper .TONE_SHADE { color: #8f9bb0; }
.paper .TONE_TINT { color: #dcdfe4; }
.paper .TONE_YELLOW { color: #ffd54a; }
.paper .TONE_GREEN { color: #3e9b55; }
.paper .TONE_BLUE { color: #3a8fd9; }
.paper .filled { fill: currentColor; }
.paper .stroked { stroke: currentColor; }
.paper .outlined { stroke: #1b1b1f; }
.paper .grid { stroke: #9a9ca5; stroke-width: .022; }
.paper .faint { stroke-dasharray: .04 .1; }
.paper .dots { stroke: #1b1b1f; stroke-width: .1; }
.paper .walls { stroke: #1b1b1f; stroke-width: .06; }
.paper .borders { stroke: currentColor; stroke-width: .08; }
.paper .errors { color: #d92d20; }
.paper .cursor { color: #f0a500; }
.paper .area { fill: currentColor; fill-opacity: .25; stroke: currentColor; stroke-width: .05; }
.paper .line { stroke: currentColor; stroke-opacity: .55; stroke-width: .28; }

.logic .chooser, .logic-tools, .logic .pieces, .logic form { display: flex; flex-wrap: wrap; gap: .35rem; }
.logic .chooser { position: sticky; bottom: 0; padding: .25rem 0; background: var(--gw-paper); }
.logic .chooser:empty, .logic .verdict:empty { display: none; }
.logic .chooser .value { width: 2.6rem; height: 2.6rem; padding: 0; overflow: hidden; }
.logic .chooser svg { display: block; }
.logic .chooser [aria-pressed=true] { background: var(--gw-accent); color: var(--gw-paper); }
.logic .pieces { flex: 1 1 9rem; max-width: 18rem; align-items: start; }
.logic .pieces button { min-width: 0; min-height: 0; padding: .3rem; border: 0; background: none; }
.logic .pieces svg { display: block; fill: var(--gw-ink); stroke: var(--gw-paper); stroke-width: .1; }
.logic .pieces [aria-pressed=true] { opacity: .25; }
.logic .verdict { white-space: pre-line; font-weight: 600; max-width: 44rem; }
.logic .verdict.bad { color: var(--gw-error); }
.logic form { gap: .5rem .75rem; align-items: end; }
.logic label { display: grid; gap: .15rem; font-size: .9em; color: var(--gw-muted); }
.logic label[hidden] { display: none; }
.logic input { width: 9rem; }
.logic input[type=number] { width: 5rem; }
.logic .spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

@media screen and (prefers-color-scheme: dark) { .paper { background: #e6e7eb; } }
@media print {
  .logic .chooser, .logic-tools, .logic .how, .logic .verdict, .paper .cursor { display: none; }
}
`;
