"""A model that a state can take clue by clue, for asking what some of the clues imply."""

from collections.abc import Collection, Iterable

from gridwork.solver.crossnumber.algebra import terms
from gridwork.solver.crossnumber.algebra.terms import FALSE, Key, Term, conjuncts
from gridwork.solver.crossnumber.deduction.model import Lowered, Model, equal_cells
from gridwork.solver.crossnumber.deduction.splitting import Splitting
from gridwork.solver.crossnumber.lowering.constants import Constants
from gridwork.solver.crossnumber.tables.state import FINISHED, ContradictionError, State
from gridwork.xnum.interpreter import Interpreter
from gridwork.xnum.program import Clue


class Parts(Model):
    """No cells are merged. The unplaced clues share their propagator, as do those `together`.

    It waits for no costly constant: a clue that needs one stays `pending`, and cannot be used.
    It takes over the terms of a model of the whole puzzle, if that merged no cells either.
    """

    def __init__(
        self,
        interpreter: Interpreter,
        constants: Constants,
        whole: Model | None,
        together: Collection[Clue] = (),
    ) -> None:
        self._whole = whole
        self._together = together
        # By a clue's position, the indexes of its propagators.
        self.own: dict[int, list[int]] = {}
        super().__init__(interpreter, constants)

    def without_clues(self) -> State:
        state = State(self.variables)
        state.catch_up()
        state.settle()
        state.memos, state.left_out = dict.fromkeys(range(len(self.propagators)), FINISHED), -1
        return state

    def with_clues(self, state: State, clues: Iterable[Clue]) -> State:
        """A copy, which has yet to deduce from them."""
        state = state.copy()
        for clue in clues:
            state.left_out &= ~(1 << clue.position)
            state.switch_on(self.own[clue.position])
        return state

    def keys_of(self, clue: Clue) -> set[Key]:
        return {key for index in self.own[clue.position] for key in self.propagators[index].scope}

    def _begin(self) -> None:
        super()._begin()
        if (whole := self._whole) and not whole.has_facts:
            self.variables, self.lowering = whole.variables, whole.lowering

    def _learn(self, lowered: Lowered) -> bool:
        return False

    def _add_stated(self, lowered: Lowered) -> None:
        joint = [each for each in lowered if each[0] in self._together]
        for group in [joint] + [[each] for each in lowered if each[0] not in self._together]:
            first, hinted = len(self.propagators), {key: len(x) for key, x in self.hints.items()}
            self._splitting = Splitting(self.variables, self.budget, self._propagator, self._post)
            self._sorted.clear()
            try:
                super()._add_stated([(clue, [self._with_cells(x[0])]) for clue, x in group])
            except ContradictionError:
                self._post(self._propagator(FALSE))
            for clue, _ in group:
                self.own[clue.position] = list(range(first, len(self.propagators)))
            for key, checks in self.hints.items():
                for check in checks[hinted.get(key, 0) :]:
                    check.clue_bit = sum(1 << clue.position for clue, _ in group)

    def _with_cells(self, stated: Term) -> Term:
        pairs = (pair for each in conjuncts(stated) for pair in equal_cells(each))
        return terms.all_of([stated, *(terms.equal(*map(self.variables.cell, x)) for x in pairs)])

    def _add_unplaced(self, unplaced: Lowered) -> None:
        for clue, _ in unplaced:
            self.own[clue.position].append(len(self.propagators))
        self._post(self._matching(unplaced))
