"""Asks whether some of a puzzle's clues have a solution, many times over with one model."""

from collections.abc import Sequence
from random import Random

from gridwork.solver.crossnumber.deduction.model import Model
from gridwork.solver.crossnumber.deduction.parts import Parts
from gridwork.solver.crossnumber.deduction.propagation import Propagation
from gridwork.solver.crossnumber.deduction.relations import AT_ONCE
from gridwork.solver.crossnumber.lowering.constants import Constants
from gridwork.solver.crossnumber.searching.search import FIRST_CEILING, LAST_CEILING, Search
from gridwork.solver.crossnumber.tables.state import ContradictionError, State
from gridwork.xnum.interpreter import Interpreter
from gridwork.xnum.program import Clue

# With clues left out, there is less to deduce and a solution is easier to hit on.
CEILING = 20_000
# The dead ends of each attempt. An unlucky first guess is soon given up.
_ATTEMPTS = (8, 8, 16, 32, 64)
# Costly deduction is tried once so many have failed.
_CHEAP_ATTEMPTS = 2
_WORK = 5000


class Trials(Search):
    def __init__(self, interpreter: Interpreter, constants: Constants, whole: Model | None) -> None:
        super().__init__(interpreter, constants)
        self.model = self._parts = Parts(interpreter, constants, whole)
        self.random = Random(0)
        self.pending = self._parts.pending
        self.empty = self._parts.without_clues()
        self._propagation = Propagation(self._parts)
        # What each clue implies by itself, and the ceilings of the propagators that a proof needed.
        self._alone: dict[Clue, State] = {}
        self._raised: dict[int, float] = {}

    def extended(self, state: State, clues: Sequence[Clue]) -> State:
        """Raises ContradictionError."""
        state = self._parts.with_clues(state, clues)
        for clue in clues:
            if clue.kind != "unplaced":
                self._recall(state, clue)
        self._propagation.run(state, AT_ONCE, self._raised)
        return state

    def _recall(self, state: State, clue: Clue) -> None:
        """Applies what the clue implies by itself, which is worked out only once."""
        if clue not in self._alone:
            alone = self._parts.with_clues(self.empty, [clue])
            self._propagation.run(alone, CEILING, self._raised)
            self._alone[clue] = alone
        alone = self._alone[clue]
        state.memos |= {
            x: alone.memos[x] for x in self._parts.own[clue.position] if x in alone.memos
        }
        for key in self._parts.keys_of(clue):
            if alone.stamps[key] == self.empty.stamps[key]:
                continue
            if (table := alone.table(key)) is None:
                state.clamp(key, *alone.bounds(key))
            elif state.stamps[key] == self.empty.stamps[key]:
                state.restrict(key, table)
            else:
                state.restrict(key, table[state.allows(key, table)])

    def is_refuted(self, clues: Sequence[Clue], culprits: Sequence[str]) -> bool:
        """Whether deduction shows that they conflict. If so, its costly steps stay allowed.

        A clue at which a search kept failing may do more work than the others.
        """
        own = (self._parts.own[clue.position] for clue in clues if clue.name in culprits)
        raised: dict[int, float] = {index: LAST_CEILING for indexes in own for index in indexes}
        return self._is_refuted(self._parts.with_clues(self.empty, clues), raised)

    def _is_refuted(self, state: State, raised: dict[int, float] | None = None) -> bool:
        try:
            self._propagation.run(state, FIRST_CEILING, raised)
        except ContradictionError as error:
            self._raised |= {
                index: max(2 * allowance, CEILING)
                for index, allowance in self._propagation.fruitful.items()
                if error.reasons >> index & 1
            }
            return True
        return False

    def has_solution(self, state: State) -> bool | None:
        """None if that is not settled."""
        program, variables = self._interpreter.program, self._parts.variables
        self._clues = [
            x
            for x in program.clues
            if x.kind != "doubtful" and not state.left_out >> x.position & 1
        ]
        keys = set().union(*map(self._parts.keys_of, self._clues))
        cells = {cell for key in keys for cell in variables.cells_of(key) or [~key]}
        self._cells = [cell for cell in program.layout.cells if cell in cells]
        self.root = state
        self.solutions.clear()
        self._eager.clear()
        propagation, end = self._propagation, self._propagation.work + _WORK
        for attempt, dead_ends in enumerate(_ATTEMPTS):
            if attempt == _CHEAP_ATTEMPTS and self._is_refuted(state := state.copy()):
                return False
            self._lists_first = attempt % 2 == 0
            limit = self.dead_ends + dead_ends
            steps = self._guessing(state.copy(), CEILING)
            is_cut_short = any(
                self.solutions or self.dead_ends >= limit or propagation.work > end for _ in steps
            )
            for fill in self.solutions.values():
                self.hunch |= {cell: fill.digits[cell] for cell in self._cells}
            if self.solutions or not is_cut_short:
                return bool(self.solutions)
            if propagation.work > end:
                break
        return None
