"""Which clues conflict, and which are not needed: both found by solving with clues left out."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

from gridwork.solver.crossnumber.deduction.folds import Fold
from gridwork.solver.crossnumber.deduction.model import Model
from gridwork.solver.crossnumber.lowering.constants import Constants, PendingError
from gridwork.solver.crossnumber.searching.explaining import needed_of
from gridwork.solver.crossnumber.searching.search import Search
from gridwork.solver.crossnumber.searching.trials import CEILING, Trials
from gridwork.solver.crossnumber.tables.state import ContradictionError, State
from gridwork.xnum.budget import BudgetError, OutOfTimeError
from gridwork.xnum.interpreter import Interpreter
from gridwork.xnum.program import Clue, Layout, Program

# A puzzle may be far harder with fewer clues. Rounds, unlike seconds, are the same on every run.
_REDUNDANCY_ROUNDS = 3
_BRIEF, _LONG = 0.6, 2
# Trials of one kind stop when so many end unsettled.
_PATIENCE = 3
# With more clues left unsettled than this, one long trial would not prove a conflict minimal.
_FEW_UNSETTLED = 6
_MANY_ORDERED = 15
_NARROW = 10


def _asserted(interpreter: Interpreter) -> list[Clue]:
    return [clue for clue in interpreter.program.clues if clue.kind != "doubtful"]


def _with_only(program: Program, kept: Sequence[Clue]) -> Program:
    positions = {clue.position for clue in kept}
    clues = [x for x in program.clues if x.position in positions or x.kind == "doubtful"]
    return replace(program, clues=clues)


def _trial(
    whole: Interpreter, kept: Sequence[Clue], wanted: int, rounds: float, hunch: dict[int, int]
) -> tuple[int | None, Search]:
    """Counts up to `wanted` solutions, with only these clues; None if that is not settled."""
    program = _with_only(whole.program, kept)
    if wanted == 1:
        # Any digit will do for a cell that no clue sees, and giving it one saves a guess.
        layout = program.layout
        unseen = set(layout.cells).difference(*(_touched(layout, x) for x in program.clues))
        givens = dict.fromkeys(unseen, 1) | layout.givens
        program = replace(program, layout=layout._replace(givens=givens))
    interpreter = whole.of(program)
    with closing(Constants(interpreter)) as constants:
        search = Search(interpreter, constants)
        search.hunch, search.random = hunch, Random(0) if wanted == 1 else None
        try:
            is_complete = search.run(wanted, rounds, CEILING)
        except BudgetError:
            return None, search
    is_settled = is_complete or len(search.solutions) == wanted
    return len(search.solutions) if is_settled else None, search


def redundancy(interpreter: Interpreter) -> Iterator[tuple[Clue, bool | None]]:
    """For each clue of a puzzle with one solution: whether it still has just one without it."""
    clues = _asserted(interpreter)
    for clue in clues:
        rest = [x for x in clues if x is not clue]
        count, _ = _trial(interpreter, rest, 2, _REDUNDANCY_ROUNDS, {})
        yield clue, None if count is None else count == 1


def conflict(interpreter: Interpreter, failed: Search) -> tuple[list[Clue], bool]:
    """Clues of a puzzle with no solution that cannot all hold, and whether each is needed."""
    asserted = _asserted(interpreter)
    ordered = [clue for clue in asserted if clue.answer in interpreter.program.unknowns]
    # Less one clue, the order no longer gives the lengths, and not one trial would finish.
    if len(ordered) > _MANY_ORDERED and failed.suspects() is None:
        return asserted, False
    unused = failed.model.pending if failed.model else []
    nearest = _nearest_first(interpreter, failed.culprits)
    shrinking = _Shrinking(interpreter, [x for x in nearest if x not in unused])
    with suppress(OutOfTimeError):
        if _has_clues_within_clues(interpreter.program):
            shrinking.follow(failed.suspects())
        else:
            with suppress(BudgetError):
                suits_engine = _suits_engine(interpreter.program, failed)
                if not suits_engine or failed.suspects() is not None:
                    shrinking.halve(failed)
                if suits_engine:
                    shrinking.select(failed.model)
        # Brief trials go first: what they leave open is easier once the other clues have gone.
        shrinking.drop_what_can_go(_BRIEF, _PATIENCE)
        if len(set(shrinking.clues) - shrinking.needed) <= _FEW_UNSETTLED:
            shrinking.drop_what_can_go(_LONG, 1)
    clues = sorted(shrinking.clues, key=lambda clue: clue.position)
    return clues, shrinking.needed.issuperset(clues)


class _Shrinking:
    """At all times, `clues` are proved to conflict."""

    def __init__(self, interpreter: Interpreter, clues: list[Clue]) -> None:
        self._interpreter = interpreter
        self.clues = clues
        self.needed: set[Clue] = set()
        # The last solution of nearly all the clues is close to the next.
        self._hunch: dict[int, int] = {}

    def halve(self, failed: Search) -> None:
        """Quick trials that share one model: by deduction alone, and then with a few guesses."""
        interpreter, unsettled = self._with_only(self.clues), 0
        with closing(Constants(interpreter)) as constants:
            try:
                trials = Trials(interpreter, constants, failed.model)
            except ContradictionError:
                self.clues = []
                return
        trials.hunch = self._hunch
        fewer = [x for x in self._among(failed.suspects()) if x not in trials.pending]
        if trials.is_refuted(fewer, failed.culprits):
            self.clues = needed_of(fewer, trials.empty, trials.extended)
        else:
            self.follow(failed.suspects())
        if any(clue in trials.pending for clue in self.clues):
            return

        def may_stand(state: State, clue: Clue) -> bool:
            nonlocal unsettled
            outcome = trials.has_solution(state) if unsettled < _PATIENCE else None
            unsettled = unsettled + 1 if outcome is None else 0
            if outcome:
                self.needed.add(clue)
            return outcome is not False

        self.clues = needed_of(self.clues, trials.empty, trials.extended, may_stand)

    def select(self, whole: Model | None) -> None:
        """Trials by the SAT engine. One without a wide clue needs new clauses, so those go last."""
        from gridwork.solver.crossnumber.searching.selection import Selection

        selection = None
        farthest_first = [x for x in reversed(self.clues) if x not in self.needed]
        for clue in sorted(farthest_first, key=_is_wide):
            if clue not in self.clues:
                continue
            rest = [x for x in self.clues if x is not clue]
            wide = list(filter(_is_wide, rest))
            if not selection or selection.fixed != wide:
                interpreter = self._with_only(rest if _is_wide(clue) else self.clues)
                try:
                    with closing(Constants(interpreter)) as constants:
                        selection = Selection(interpreter, constants, whole, wide)
                except ContradictionError:
                    self.clues = wide
                    continue
                except PendingError:
                    return
            # Once the engine struggles, the trials that follow are no easier.
            if (outcome := selection.has_solution(rest)) is None:
                return
            if outcome:
                self.needed.add(clue)
            else:
                self.clues = list(filter(selection.used().__contains__, rest))

    def _with_only(self, kept: Sequence[Clue]) -> Interpreter:
        return self._interpreter.of(_with_only(self._interpreter.program, kept))

    def follow(self, suspects: set[str] | None) -> None:
        """Keeps only the clues that a proof used, if they are seen to be enough."""
        if len(fewer := self._among(suspects)) < len(self.clues):
            self._try(fewer, _BRIEF)

    def _among(self, suspects: set[str] | None) -> list[Clue]:
        if suspects is None:
            return self.clues
        return [x for x in self.clues if x.name in suspects or x.kind == "unplaced"]

    def drop_what_can_go(self, rounds: float, patience: int) -> None:
        """The last first, and more at a time after each run of successes."""
        unsettled: set[Clue] = set()
        successes = 0
        while len(unsettled) < patience and (
            rest := [x for x in self.clues if x not in self.needed and x not in unsettled]
        ):
            dropped = rest[-(2 ** max(0, successes - 1)) :]
            solutions = self._try([x for x in self.clues if x not in dropped], rounds)
            successes = successes + 1 if solutions == 0 else 0
            if solutions != 0 and len(dropped) == 1:
                (self.needed if solutions else unsettled).update(dropped)

    def _try(self, kept: list[Clue], rounds: float) -> int | None:
        self._interpreter.budget.check_time()
        solutions, search = _trial(self._interpreter, kept, 1, rounds, self._hunch)
        if solutions == 0:
            self.clues = kept
            self.follow(search.suspects())
        for fill in search.solutions.values():
            self._hunch = fill.digits
        return solutions


def _has_clues_within_clues(program: Program) -> bool:
    """`holds` says less once a clue is left out, so one model cannot serve all the trials."""
    bodies = [x.body for x in program.clues] + [x.body for x in program.definitions.values()]
    asks = any(x.kind == "grid" and x.value == "holds" for body in bodies for x in body.walk())
    return asks and any(clue.kind == "placed" for clue in program.clues)


def _suits_engine(program: Program, failed: Search) -> bool:
    """Whether guessing lost to learning, or would: as it does with several counts over the grid."""
    if not (model := failed.model) or model.has_unplaced or program.unknowns:
        return False
    folding = {
        names for names, x in zip(model.origins, model.propagators, strict=True) if type(x) is Fold
    }
    counts = [x for x in program.clues if _is_wide(x) and (x.name,) in folding]
    return len(counts) > 1 or failed.suspects() is None


def _is_wide(clue: Clue) -> bool:
    return len(clue.body.reads) > _NARROW


def _touched(layout: Layout, clue: Clue) -> set[int | str]:
    named = [layout.lights[name] for name in clue.body.reads if name in layout.lights]
    return {*clue.body.reads, *(cell for light in (*clue.lights, *named) for cell in light.cells)}


def _nearest_first(interpreter: Interpreter, culprits: Sequence[str]) -> list[Clue]:
    """A conflict tends to lie near where the solve met it, and small trials are quick."""
    # A rule on the whole grid is near everything, and makes each trial slow.
    clues = _asserted(interpreter)
    wide = [x for x in clues if _is_wide(x) and x.name not in culprits]
    waiting = {
        clue: _touched(interpreter.program.layout, clue) for clue in clues if clue not in wide
    }
    ordered: list[Clue] = []
    reached: set[int | str] = set()
    while waiting:
        ring = [x for x in waiting if x.name in culprits or not reached.isdisjoint(waiting[x])]
        for clue in ring or list(waiting):
            ordered.append(clue)
            reached |= waiting.pop(clue)
    return ordered + wide
