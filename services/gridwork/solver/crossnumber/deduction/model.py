"""A puzzle as variables and propagators."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import prod

from gridwork.solver.crossnumber.algebra import terms
from gridwork.solver.crossnumber.algebra.implications import by_rank, implied_by
from gridwork.solver.crossnumber.algebra.terms import FALSE, Key, Term, conjuncts
from gridwork.solver.crossnumber.algebra.variables import CellFacts, Variables
from gridwork.solver.crossnumber.deduction.differences import Differences, differing_pair
from gridwork.solver.crossnumber.deduction.matching import Matching
from gridwork.solver.crossnumber.deduction.relations import Disjunction, Propagator, Relation
from gridwork.solver.crossnumber.deduction.splitting import Splitting, cell_values
from gridwork.solver.crossnumber.lowering.clues import Lowering
from gridwork.solver.crossnumber.lowering.constants import Constants, PendingError
from gridwork.solver.crossnumber.lowering.sortings import Items
from gridwork.solver.crossnumber.tables.joining import Check
from gridwork.solver.crossnumber.tables.state import ContradictionError
from gridwork.xnum.interpreter import Interpreter
from gridwork.xnum.program import Clue, Program
from gridwork.xnum.syntax import Node
from gridwork.xnum.verify import values_of_unknown

# Entries up to this long are listed outright, and conditions on their cells filter the list.
_SHORT = 4
# A condition on more keys than this is too wide to list.
_NARROW = 3
_MANY_PAIRS = 6
_FEW_VALUES = 10_000
_MAX_HINT_WEIGHT = 40
_COUNTS = "the counts over the grid"

Scope = tuple[Key, ...]
# For each clue: what it states, and then if it fits each possible entry.
Lowered = list[tuple[Clue, list[Term]]]


class Model:
    """Raises ContradictionError if lowering alone shows that there is no solution."""

    def __init__(self, interpreter: Interpreter, constants: Constants) -> None:
        self.budget = interpreter.budget
        self.hints: dict[Key, list[Check]] = {}
        self.losses: Counter[tuple[int, Key]] = Counter()
        self.propagators: list[Propagator] = []
        # For each propagator, the clues that it comes from.
        self.origins: list[tuple[str, ...]] = []
        self.watchers: dict[Key, list[int]] = {}
        # Clues that say that cells are equal, which is built into the variables.
        self.merging: list[str] = []
        # What the clues state, before it is split up.
        self.conditions: dict[Term, None] = {}
        # Whether a matching finds places: for clues, or for the items of a sorted list.
        self.has_unplaced = any(clue.kind == "unplaced" for clue in interpreter.program.clues)
        self._interpreter = interpreter
        self._constants = constants
        self._sorted: set[Items] = set()
        self._origin: tuple[str, ...] = ()
        self._scopes: dict[frozenset[Key], Scope] = {}
        program = interpreter.program
        self._unknowns = {name: values_of_unknown(interpreter, name) for name in program.unknowns}
        self._facts = CellFacts(program.layout)
        self.pending = [clue for clue in program.clues if clue.kind != "doubtful"]
        self._begin()
        lowered = self._lower(self.pending)
        # Lowering says more about cells once it knows which are equal, and which cannot be 0.
        # What a list of alternatives happens to imply is not worth writing it all out again.
        self.has_facts = self._learn([x for x in lowered if not _is_unrolled(program, x[0].body)])
        if self.has_facts:
            self._begin()
            lowered = self._lower(self.pending)
        self._add(lowered)

    def add_pending(self) -> None:
        """Waits for the costly constants, and adds the clues that needed them."""
        self._constants.finish()
        self._add(self._lower(self.pending))

    def add_implied(self, propagator: Propagator) -> int:
        """One that follows from the counts and the other clues. Returns its index."""
        self._origin = (_COUNTS,)
        self._post(propagator)
        return len(self.propagators) - 1

    def _begin(self) -> None:
        if not all(self._facts.masks) or not all(self._unknowns.values()):
            raise ContradictionError
        self.variables = Variables(self._interpreter.program.layout, self._facts, self._unknowns)
        self.lowering = Lowering(self.variables, self._interpreter, self._constants)
        self._splitting = Splitting(self.variables, self.budget, self._propagator, self._post)

    def _lower(self, clues: Sequence[Clue]) -> Lowered:
        """Those that are ready."""
        lowered = []
        for clue in clues:
            self.budget.check_time()
            try:
                lowered.append((clue, self.lowering.clue(clue)))
            except PendingError:
                continue
        self._constants.start()
        return self._lower(clues) if self.lowering.forget_loose_sortings() else lowered

    def _learn(self, lowered: Lowered) -> bool:
        asserted = [(clue, each) for clue, found in lowered for each in conjuncts(found[0])]
        for clue, condition in asserted:
            merged = [self._facts.merge(*pair) for pair in equal_cells(condition)]
            if any(merged) and clue.name not in self.merging:
                self.merging.append(clue.name)
        before = list(self._facts.masks)
        if self.lowering.met_opaque:
            for _, condition in asserted:
                if (
                    len(condition.keys) == 1
                    and (values := cell_values(condition, self.variables, self.budget))
                    and not values[0]
                ):
                    self._facts.narrow(~min(condition.keys), ~1)
        return bool(self.merging) or before != self._facts.masks

    def _add(self, lowered: Lowered) -> None:
        unplaced = [each for each in lowered if each[0].kind == "unplaced"]
        if len(unplaced) < sum(clue.kind == "unplaced" for clue in self.pending):
            lowered, unplaced = [each for each in lowered if each[0].kind != "unplaced"], []
        added = {clue.position for clue, _ in lowered}
        self.pending = [clue for clue in self.pending if clue.position not in added]
        self._add_stated(lowered)
        if unplaced:
            self._origin = ("the unplaced clues",)
            self._add_unplaced(unplaced)

    def _add_stated(self, lowered: Lowered) -> None:
        groups: dict[tuple[Scope, bool], dict[Term, str]] = {}
        for clue, found in lowered:
            self._origin = (clue.name,)
            stated = (*conjuncts(found[0]), *self._add_sortings(clue))
            self.conditions |= dict.fromkeys(stated)
            pairs = {each: pair for each in stated if (pair := differing_pair(each))}
            if len(pairs) >= _MANY_PAIRS:
                self._post(Differences(pairs.values()))
                # Cells that differ also narrow the entries that they are in.
                stated = tuple(
                    x for x in stated if x not in pairs or self._is_within_entry(pairs[x])
                )
            for condition in (*stated, *implied_by(stated)):
                self.budget.check_time()
                for piece in self._pieces(condition):
                    self._place(piece, groups)
        self._origin = (_COUNTS,)
        for condition in self._splitting.grand_totals():
            self._post(self._propagator(condition))
        for (scope, _), group in groups.items():
            self._origin = tuple(dict.fromkeys(group.values()))
            self._post(Relation(self, scope, list(group)))

    def _add_sortings(self, clue: Clue) -> Iterator[Term]:
        """A sorted list's variables rise, and each equals an item of its own."""
        for items in self.lowering.sorted_by[clue]:
            if items not in self._sorted:
                self._sorted.add(items)
                ranked = self.lowering.sortings.ranked[items]
                fits = {
                    (~place, str(at)): self._propagator(same)
                    for place, variable in enumerate(ranked)
                    for at, item in enumerate(items)
                    if (same := terms.equal(variable, item)) is not FALSE
                }
                self._post(Matching([~place for place in range(len(ranked))], fits))
                self.has_unplaced = True
                yield from (terms.compare("<=", *pair) for pair in pairwise(ranked))

    def _add_unplaced(self, unplaced: Lowered) -> None:
        self._post(self._matching(unplaced))
        self._add_ranks([clue for clue, _ in unplaced])

    def _matching(self, unplaced: Lowered) -> Matching:
        fits = {
            (clue.position, light.name): self._propagator(term)
            for clue, found in unplaced
            for light, term in zip(clue.lights, found[1:], strict=True)
            if term is not FALSE
        }
        return Matching([clue.position for clue, _ in unplaced], fits)

    def _add_ranks(self, unplaced: list[Clue]) -> None:
        """Clues that are in the order of their answers are in the order of their lengths."""
        named = self.variables.named
        for lights in dict.fromkeys(clue.lights for clue in unplaced):
            answers = [
                named[x.answer] for x in unplaced if x.lights == lights and x.answer in named
            ]
            for condition in by_rank(answers, [named[x.name] for x in lights], self.conditions):
                for piece in conjuncts(condition):
                    self._post(self._propagator(piece))

    def _pieces(self, condition: Term) -> list[Term]:
        if condition is FALSE:
            error = ContradictionError()
            error.clues = self._origin
            raise error
        if condition.op == "ne" and len(condition.keys) <= 2:
            return [condition]
        is_wide = len(self._scope([condition])) > _NARROW
        if condition.op == "or" and is_wide:
            return [condition]
        restated, further = self._splitting.restated(condition, is_wide)
        pieces = [restated, *further] if is_wide else [condition, restated, *further]
        if is_wide and restated is not condition:
            pieces = [x for x in pieces if x is restated or len(self._scope([x])) <= _NARROW]
        return [each for piece in dict.fromkeys(pieces) for each in conjuncts(piece)]

    def _place(self, condition: Term, groups: dict[tuple[Scope, bool], dict[Term, str]]) -> None:
        scope = self._scope([condition])
        scopes = [scope]
        # Conditions on some of a long entry's cells also act together, on the whole entry.
        if len(scope) > 1 and max(scope) < 0:
            scopes += [(owner,) for owner in self._owners_of(scope)]
        check = Check(condition) if len(scope) <= _NARROW or len(scopes) > 1 else None
        is_cheap = check is None or (check.weight < _MAX_HINT_WEIGHT and not check.is_opaque)
        if check and is_cheap:
            for key in {key for each in scopes for key in each if key >= 0}:
                self.hints.setdefault(key, []).append(check)
        if self._is_better_apart(condition, scope):
            self._post(self._propagator(condition))
            scopes = scopes[1:]
        for each in scopes:
            groups.setdefault((each, is_cheap), {})[condition] = self._origin[0]

    def _is_within_entry(self, keys: Scope) -> bool:
        return max(keys) < 0 and bool(self._owners_of(keys))

    def _owners_of(self, cells: Iterable[Key]) -> list[Key]:
        """The entries that have all these cells."""
        wanted = {~cell for cell in cells}
        owners = self.variables.owners.get(min(wanted), ())
        return [key for key in owners if wanted.issubset(self.variables.cells_of(key))]

    def _scope(self, conditions: Iterable[Term]) -> Scope:
        """The keys to list: an entry stands for its cells where the conditions need them all."""
        keys = frozenset().union(*(condition.keys for condition in conditions))
        if keys not in self._scopes:
            cells_of = self.variables.cells_of
            scope = {key for key in keys if key >= 0}
            loose = {key for key in keys if key < 0} - {
                ~cell for key in scope for cell in cells_of(key)
            }
            for cell in sorted(loose, reverse=True):
                for owner in self.variables.owners.get(~cell, ()) if cell in loose else ():
                    own = {~each for each in cells_of(owner)}
                    is_within = len(own) <= _SHORT and keys <= own
                    if len(own & loose) > 1 and (own <= keys or is_within):
                        scope.add(owner)
                        loose -= own
            self._scopes[keys] = tuple(sorted(scope | loose))
        return self._scopes[keys]

    def _is_better_apart(self, condition: Term, scope: Scope) -> bool:
        if condition.op != "or":
            return False
        variables = self.variables.all
        sizes = (10 if key < 0 else variables[key].high - variables[key].low + 1 for key in scope)
        return prod(sizes) > _FEW_VALUES

    def _propagator(self, condition: Term) -> Propagator:
        scope = self._scope([condition])
        if self._is_better_apart(condition, scope):
            return Disjunction([self._propagator(each) for each in condition.args])
        return Relation(self, scope, conjuncts(condition))

    def _post(self, propagator: Propagator) -> None:
        for key in propagator.scope:
            self.watchers.setdefault(key, []).append(len(self.propagators))
        self.propagators.append(propagator)
        self.origins.append(self._origin)


def _is_unrolled(program: Program, node: Node) -> bool:
    """Whether it is an `any` over a list."""
    if node.kind == "apply" and not program.definitions[node.value].is_recursive:
        return _is_unrolled(program, program.definitions[node.value].body)
    is_any = node.kind == "call" and node.value == "any"
    return is_any and all(each.kind != "span" for each in node.walk())


def equal_cells(condition: Term) -> list[tuple[int, int]]:
    """The pairs of cells that are equal if two runs of cells spell the same number."""
    if condition.op != "eq":
        return []
    offset, parts = terms.parts_of(condition.args[0])
    if offset or sorted(factor for factor, _ in parts) != [-1, 1]:
        return []
    first, second = (terms.digits_of(term)[::-1] for _, term in parts)
    return [(~a.key, ~b.key) for a, b in zip(first, second, strict=False)]
