"""The crossnumber engine.

Clues are lowered to terms over cells and entries (`lowering`), which become propagators
(`model`). Those narrow a `state`, cheapest first (`propagation`), and `search` finishes. A
propagator may only remove what no solution has; a full grid is judged by the plain interpreter.
"""
