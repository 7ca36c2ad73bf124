"""Trials on the SAT engine, which keeps what it learns from one to the next."""

from collections.abc import Sequence

from gridwork.solver.crossnumber.deduction.model import Model
from gridwork.solver.crossnumber.deduction.parts import Parts
from gridwork.solver.crossnumber.deduction.propagation import Propagation
from gridwork.solver.crossnumber.lowering.constants import Constants, PendingError
from gridwork.solver.crossnumber.searching.learning import Learning
from gridwork.solver.crossnumber.searching.search import Search
from gridwork.solver.crossnumber.searching.trials import CEILING
from gridwork.xnum.interpreter import Interpreter
from gridwork.xnum.program import Clue

_WORK = 3000


class Selection(Search):
    """The `fixed` clues hold in every trial. Raises ContradictionError or PendingError.

    Fix the wide clues: without what counts over the grid imply, a trial takes seconds.
    """

    def __init__(
        self,
        interpreter: Interpreter,
        constants: Constants,
        whole: Model | None,
        fixed: Sequence[Clue],
    ) -> None:
        super().__init__(interpreter, constants)
        self.model = self._parts = parts = Parts(interpreter, constants, whole, fixed)
        if parts.pending:
            raise PendingError
        self.fixed = fixed
        self._optional = [x for x in self._clues if x.kind != "doubtful" and x not in fixed]
        self._propagation = Propagation(parts)
        self._base = parts.with_clues(parts.without_clues(), fixed)
        self._propagation.run(self._base, CEILING)
        self._learner = Learning(parts, self._base, [parts.own[x.position] for x in self._optional])
        # Writing the clauses is no part of the first trial's work.
        for _ in self._learner.stating():
            self._learner.work = 0

    def has_solution(self, clues: Sequence[Clue]) -> bool | None:
        """None if that is not settled."""
        self._learner.chosen = [at for at, x in enumerate(self._optional) if x in clues]
        self._clues = clues
        self.root = self._parts.with_clues(self._base, [x for x in clues if x not in self.fixed])
        self.solutions.clear()
        is_exhausted = self._turn(self._checking(self._learner), 1, _WORK)
        return None if is_exhausted is None else bool(self.solutions)

    def used(self) -> set[Clue]:
        """After a trial with no solution: clues that are enough for that."""
        return {*self.fixed, *(self._optional[at] for at in self._learner.core())}
