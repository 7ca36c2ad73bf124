"""Which clues conflict, and which are not needed: both found by solving with clues left out."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from gridwork.solver.crossnumber.constants import Constants
from gridwork.solver.crossnumber.search import Search
from gridwork.xnum.budget import BudgetError
from gridwork.xnum.interpreter import Interpreter
from gridwork.xnum.program import Clue

# A puzzle may be far harder with fewer clues. Rounds, unlike seconds, are the same on every run.
_ROUNDS = 5


def _asserted(interpreter: Interpreter) -> list[Clue]:
    return [clue for clue in interpreter.program.clues if clue.kind != "doubtful"]


def _count_solutions(whole: Interpreter, kept: Sequence[Clue], wanted: int) -> int | None:
    """Up to `wanted`, with only these clues; None if that could not be settled."""
    positions = {clue.position for clue in kept}
    clues = [x for x in whole.program.clues if x.position in positions or x.kind == "doubtful"]
    interpreter = Interpreter(replace(whole.program, clues=clues), whole.budget.deadline)
    interpreter.constants = whole.constants
    with closing(Constants(interpreter)) as constants:
        search = Search(interpreter, constants)
        try:
            is_complete = search.run(wanted, _ROUNDS)
        except BudgetError:
            return None
    return len(search.solutions) if is_complete or len(search.solutions) == wanted else None


def redundancy(interpreter: Interpreter) -> Iterator[tuple[Clue, bool | None]]:
    """For each clue of a puzzle with one solution: whether it still has just one without it."""
    clues = _asserted(interpreter)
    for clue in clues:
        count = _count_solutions(interpreter, [other for other in clues if other is not clue], 2)
        yield clue, None if count is None else count == 1


def conflict(interpreter: Interpreter, culprits: Sequence[str]) -> tuple[list[Clue], bool]:
    """Clues of a puzzle with no solution that cannot all hold, and whether each is needed."""
    rest = _nearest_first(interpreter, culprits)
    needed: list[Clue] = []
    is_minimal = True

    def clash(count: int) -> bool | None:
        found = _count_solutions(interpreter, needed + rest[:count], 1)
        return None if found is None else found == 0

    # `needed + rest` always conflicts. The last clue of the shortest start that does is needed.
    while rest:
        low, high, step, below = -1, len(rest), 1, None
        while high - low > 1:
            count = min(low + step, (low + high) // 2)
            if outcome := clash(count):
                high = count
            else:
                low, step, below = count, 2 * step, outcome
        if high:
            needed.append(rest[high - 1])
            is_minimal &= below is not None
        rest = rest[: max(high - 1, 0)]
    return sorted(needed, key=lambda clue: clue.position), is_minimal


def _nearest_first(interpreter: Interpreter, culprits: Sequence[str]) -> list[Clue]:
    """A conflict tends to lie near where the solve met it, and small trials are quick."""
    lights = interpreter.program.layout.lights

    def touched(clue: Clue) -> set[int | str]:
        named = [lights[name] for name in clue.body.reads if name in lights]
        return {
            *clue.body.reads,
            *(cell for light in (*clue.lights, *named) for cell in light.cells),
        }

    waiting = {clue: touched(clue) for clue in _asserted(interpreter)}
    ordered: list[Clue] = []
    reached: set[int | str] = set()
    while waiting:
        ring = [x for x in waiting if x.name in culprits or not reached.isdisjoint(waiting[x])]
        for clue in ring or list(waiting):
            ordered.append(clue)
            reached |= waiting.pop(clue)
    return ordered
