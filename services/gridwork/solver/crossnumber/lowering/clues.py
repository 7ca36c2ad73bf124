"""Turns a clue into terms: it unrolls loops, opens definitions, and works out what is constant."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, pairwise

from gridwork.solver.crossnumber.algebra import terms
from gridwork.solver.crossnumber.algebra.implications import ceiling_of
from gridwork.solver.crossnumber.algebra.terms import FALSE, TRUE, Term
from gridwork.solver.crossnumber.algebra.variables import Variables
from gridwork.solver.crossnumber.lowering import library, symbolic
from gridwork.solver.crossnumber.lowering.constants import Constants
from gridwork.solver.crossnumber.lowering.opaque import Opaque
from gridwork.solver.crossnumber.lowering.sortings import Items, Sortings
from gridwork.solver.crossnumber.lowering.symbolic import (
    Entry,
    UnlowerableError,
    condition_of,
    is_concrete,
    is_integer,
    list_of,
    number_value,
    term_of,
    truth_value,
)
from gridwork.solver.crossnumber.lowering.tallies import tally
from gridwork.xnum import values
from gridwork.xnum.budget import MAX_ITEMS, OutOfTimeError, check_items
from gridwork.xnum.comprehensions import Scope, bind
from gridwork.xnum.grid_functions import fetch, select
from gridwork.xnum.interpreter import Interpreter
from gridwork.xnum.program import Clue
from gridwork.xnum.syntax import LanguageError, Node
from gridwork.xnum.values import Light, Value

# For one clue. What is left when they run out goes to the interpreter.
_MAX_STEPS = 300_000
_MAX_DEPTH = 30
# A longer range under `any` becomes a variable, so that it is searched and not written out.
_MAX_UNROLLED_WITNESSES = 100
_MAX_WITNESS = 10**30
_MAX_ROUNDS = 5000
# The first search that is counted may make this many rows, and each later one half as many.
_TALLY_ROWS, _FEW_TALLY_ROWS = 2_000_000, 50_000


class _FailedError(Exception):
    """Carries the error of a costly constant, which is not worth meeting a second time."""


class Lowering:
    def __init__(
        self,
        variables: Variables,
        interpreter: Interpreter,
        constants: Constants,
    ) -> None:
        self._variables = variables
        self._interpreter = interpreter
        self._program = interpreter.program
        self._constants = constants
        self._steps = 0
        self._depth = 0
        self._tally_rows = _TALLY_ROWS
        self._clues: dict[Clue, list[Term]] = {}
        self.met_opaque = False
        self.sortings = Sortings(variables)
        # The long lists that each clue sorts.
        self.sorted_by: dict[Clue, dict[Items, None]] = {}
        self._sorted: dict[Items, None] | None = None

    def clue(self, clue: Clue) -> list[Term]:
        """What it states; for an unplaced clue, that and then whether it fits each entry.

        Raises PendingError if it needs a constant that is still being worked out.
        """
        if clue not in self._clues:
            self._sorted = self.sorted_by[clue] = {}
            self._clues[clue] = self._terms_of(clue)
        return self._clues[clue]

    def forget_loose_sortings(self) -> bool:
        """Returns whether some clues must be lowered again, with no variables for their lists."""
        stated = (x for found in self._clues.values() for x in terms.conjuncts(found[0]))
        if loose := self.sortings.drop_loose(stated):
            kept = (clue for clue in self._clues if loose.isdisjoint(self.sorted_by[clue]))
            self._clues = {clue: self._clues[clue] for clue in kept}
        return bool(loose)

    def _terms_of(self, clue: Clue) -> list[Term]:
        entries = [self._entry_at(light) for light in clue.lights]
        if clue.kind != "unplaced":
            return [self._whole(self._assertion, clue.body, *entries)]
        if (answer := self._variables.named.get(clue.answer)) is None:
            return [TRUE, *(self._whole(self.condition, clue.body, x) for x in entries)]
        homes = [terms.equal(answer, entry.term) for entry in entries]
        if not self._program.sees_places(clue.body):
            return [self._whole(self._assertion, clue.body, answer), *homes]
        fits = (self._whole(self.condition, clue.body, entry) for entry in entries)
        return [TRUE, *map(terms.all_of, zip(homes, fits, strict=True))]

    def _whole(self, lower: Callable[[Node, Scope], Term], body: Node, it: Value = None) -> Term:
        self._steps = self._depth = 0
        try:
            return lower(body, {} if it is None else {"it": it})
        except _FailedError as failure:
            raise failure.args[0] from None

    def _entry_at(self, light: Light) -> Entry:
        return Entry(light, self._variables.named[light.name])

    def _assertion(self, node: Node, scope: Scope) -> Term:
        """A condition that must be true, which may therefore bring variables of its own."""
        if node.kind == "and":
            return terms.all_of(self._assertion(child, scope) for child in node.children)
        depth = self._depth
        with suppress(UnlowerableError):
            if node.kind == "apply" and not node.is_constant:
                self._step()
                return condition_of(self._opened(node, scope, self._assertion))
            if node.kind == "call" and node.value == "all" and not node.is_constant:
                return self._each_asserted(node.children[0], scope)
            is_any = node.kind == "call" and node.value == "any"
            if is_any and node.children[0].kind == "comprehension":
                return self._witnessed(node.children[0], scope)[0]
        self._depth = depth
        return self.condition(node, scope)

    def _each_asserted(self, loop: Node, scope: Scope) -> Term:
        if loop.kind != "comprehension":
            raise UnlowerableError
        return terms.all_of(
            self._assertion(loop.children[0], inner)
            if guard is TRUE
            else terms.any_of([terms.negation(guard), self.condition(loop.children[0], inner)])
            for inner, guard in self._rounds(loop.children[1:], scope, TRUE)
        )

    def _witnessed(
        self, loop: Node, outer: Scope, *, asserted: bool = True
    ) -> tuple[Term, list[Term]]:
        """That a round passes, with a new variable for each of the loop's, and those variables."""
        element, *clauses = loop.children
        scope, parts, rounds, witnesses = dict(outer), [], 1, []
        for clause in clauses:
            if clause.kind != "for":
                parts.append(self.condition(clause, scope))
                continue
            first, last, listed = self._choices(clause, scope)
            if not -_MAX_WITNESS < first.low <= last.high < _MAX_WITNESS:
                raise UnlowerableError
            if not asserted and not (first.is_total and last.is_total):
                raise UnlowerableError
            rounds *= len(listed) if listed else last.high - first.low + 1
            is_last = all(later.kind != "for" for later in clauses[clauses.index(clause) + 1 :])
            is_fixed = not first.keys | last.keys
            if asserted and is_last and rounds <= _MAX_UNROLLED_WITNESSES and is_fixed:
                raise UnlowerableError
            # Rounds are counted, so an item that is listed twice would have to count twice.
            if (
                listed
                and not asserted
                and len(listed) < values.length_of(self.value(clause.children[0], scope))
            ):
                raise UnlowerableError
            witness = self._variables.auxiliary(first.low, last.high, listed)
            scope[clause.value[0]] = witness
            witnesses.append(witness)
            parts += [terms.compare("<=", first, witness), terms.compare("<=", witness, last)]
        whole = terms.all_of(
            [*parts, (self._assertion if asserted else self.condition)(element, scope)]
        )
        ceilings = (ceiling_of(witness, whole, self._interpreter.budget) for witness in witnesses)
        return terms.all_of([*ceilings, whole]), witnesses

    def _count(self, loop: Node, scope: Scope, join: Callable[[Iterator[Term]], Term]) -> Term:
        """Joins the conditions of a loop's rounds, or counts them if they are too many to write."""
        depth, variables, steps = self._depth, self._variables, self._steps
        with suppress(UnlowerableError):
            rounds = list(islice(self._rounds(loop.children[1:], scope, TRUE), _MAX_ROUNDS + 1))
            if len(rounds) <= _MAX_ROUNDS:
                return join(
                    terms.all_of([g, self.condition(loop.children[0], s)]) for s, g in rounds
                )
        self._depth, self._variables, self._steps = depth, variables.scratch(), steps
        sorted_so_far, self._sorted = self._sorted, None
        try:
            passes, loops = self._witnessed(loop, scope, asserted=False)
            allowance, self._tally_rows = (
                self._tally_rows,
                max(self._tally_rows // 2, _FEW_TALLY_ROWS),
            )
            counted = tally(passes, loops, self._variables, self._interpreter.budget, allowance)
        finally:
            self._variables, self._sorted = variables, sorted_so_far
        return counted if join is terms.total else terms.is_nonzero(counted)

    def _choices(self, clause: Node, scope: Scope) -> tuple[Term, Term, list[int] | None]:
        """A loop's least and greatest number, and all its numbers if it leaves some out."""
        source = clause.children[0]
        if len(clause.value) > 1:
            raise UnlowerableError
        if source.kind == "span" and len(source.children) == 2:
            first, last = (term_of(self.value(end, scope)) for end in source.children)
            return first, last, None
        items = self.value(source, scope)
        if isinstance(items, range) and items.step == 1:
            return terms.constant(items.start), terms.constant(items.stop - 1), None
        if not isinstance(items, (tuple, range)) or not 0 < values.length_of(items) <= MAX_ITEMS:
            raise UnlowerableError
        if any(type(item) is not int for item in items):
            raise UnlowerableError
        listed = sorted(set(items))
        return terms.constant(listed[0]), terms.constant(listed[-1]), listed

    def condition(self, node: Node, scope: Scope) -> Term:
        depth = self._depth
        try:
            return condition_of(self.value(node, scope))
        except UnlowerableError:
            self._depth = depth
            return self._opaque(node, scope, is_test=True)

    def _opaque(self, node: Node, scope: Scope, *, is_test: bool) -> Term:
        self.met_opaque = True
        variables = self._variables
        reads = {
            name: variables.cell(name) if isinstance(name, int) else variables.named[name]
            for name in sorted(node.reads, key=str)
        }
        return Opaque(self._interpreter, node, scope, reads, is_test).term()

    def value(self, node: Node, scope: Scope) -> Value:
        kind = node.kind
        if kind == "literal":
            return node.value
        if kind == "local":
            return scope[node.value]
        self._step()
        try:
            if not node.reads and all(map(is_concrete, map(scope.__getitem__, node.free))):
                if node.free:
                    return self._interpreter.evaluate(node, scope)
                return self._constants.value(node)
            return getattr(self, f"_{kind}")(node, scope)
        except OutOfTimeError:
            raise
        except LanguageError as error:
            # No fill may ever reach this part. If one does, the interpreter will say what is wrong.
            if self._constants.was_costly(node):
                raise _FailedError(error) from None
            raise UnlowerableError from None

    def _step(self) -> None:
        self._steps += 1
        self._interpreter.budget.check_time()
        if self._steps > _MAX_STEPS:
            raise UnlowerableError

    def _values(self, node: Node, scope: Scope) -> list[Value]:
        return [self.value(child, scope) for child in node.children]

    def _entry(self, node: Node, scope: Scope) -> Value:
        return self._entry_at(self._program.layout.lights[node.value])

    def _unknown(self, node: Node, scope: Scope) -> Value:
        return self._variables.named[node.value]

    def _negate(self, node: Node, scope: Scope) -> Value:
        return symbolic.arithmetic("-", 0, *self._values(node, scope))

    def _arithmetic(self, node: Node, scope: Scope) -> Value:
        return symbolic.arithmetic(node.value, *self._values(node, scope))

    def _compare(self, node: Node, scope: Scope) -> Value:
        if node.value == ("==",):
            return truth_value(self._equality(node, scope))
        links = zip(node.value, pairwise(self._values(node, scope)), strict=True)
        return truth_value(terms.all_of(symbolic.comparison(sign, *pair) for sign, pair in links))

    def _equality(self, node: Node, scope: Scope) -> Term:
        """If just one side is opaque, the other can still be solved for."""
        sides, hidden, depth = [], [], self._depth
        for child in node.children:
            try:
                sides.append(self.value(child, scope))
            except UnlowerableError:
                self._depth = depth
                hidden.append(child)
        if not hidden:
            return symbolic.comparison("==", *sides)
        if not sides or not is_integer(sides[0]):
            raise UnlowerableError
        return terms.equal(term_of(sides[0]), self._opaque(hidden[0], scope, is_test=False))

    def _not(self, node: Node, scope: Scope) -> Value:
        return truth_value(terms.negation(self.condition(node.children[0], scope)))

    def _and(self, node: Node, scope: Scope) -> Value:
        return truth_value(terms.all_of(self.condition(child, scope) for child in node.children))

    def _or(self, node: Node, scope: Scope) -> Value:
        return truth_value(terms.any_of(self.condition(child, scope) for child in node.children))

    def _if(self, node: Node, scope: Scope) -> Value:
        test = self.condition(node.children[0], scope)
        if test.op == "constant":
            return self.value(node.children[1 if test is TRUE else 2], scope)
        branches = [self.value(child, scope) for child in node.children[1:]]
        truths = [isinstance(x, bool) or getattr(x, "op", "") in terms.CONDITIONS for x in branches]
        then, otherwise = map(term_of, branches)
        if all(truths):
            either = [terms.all_of([test, then]), terms.all_of([terms.negation(test), otherwise])]
            return truth_value(terms.any_of(either))
        return number_value(terms.choice(test, then, otherwise))

    def _list(self, node: Node, scope: Scope) -> Value:
        return self._counted(tuple(self._values(node, scope)))

    def _counted(self, items: tuple[Value, ...]) -> Value:
        self._steps += (size := values.weight(items))
        check_items(size)
        return items

    def _index(self, node: Node, scope: Scope) -> Value:
        return self._picked(values.item_at, node, scope)

    def _slice(self, node: Node, scope: Scope) -> Value:
        return self._picked(values.sliced, node, scope)

    def _picked(self, pick: Callable[..., Value], node: Node, scope: Scope) -> Value:
        items, *positions = self._values(node, scope)
        if not all(map(is_concrete, positions)):
            raise UnlowerableError
        return pick(items, *positions)

    def _span(self, node: Node, scope: Scope) -> Value:
        ends = self._values(node, scope)
        if not all(map(is_concrete, ends)):
            raise UnlowerableError
        return values.span(*ends)

    def _rounds(
        self, clauses: tuple[Node, ...], scope: Scope, guard: Term
    ) -> Iterator[tuple[Scope, Term]]:
        """The scope of each round of a loop, and the condition under which it takes place."""
        if guard is FALSE:
            return
        if not clauses:
            yield scope, guard
        elif clauses[0].kind == "for":
            for item in list_of(self.value(clauses[0].children[0], scope)):
                self._step()
                inner = dict(scope)
                bind(inner, clauses[0].value, item)
                yield from self._rounds(clauses[1:], inner, guard)
        else:
            guard = terms.all_of([guard, self.condition(clauses[0], scope)])
            yield from self._rounds(clauses[1:], scope, guard)

    def _comprehension(self, node: Node, scope: Scope) -> Value:
        rounds = list(self._rounds(node.children[1:], scope, TRUE))
        if any(guard is not TRUE for _, guard in rounds):
            raise UnlowerableError
        items = (self.value(node.children[0], inner) for inner, _ in rounds)
        return tuple(self._counted((item,))[0] for item in items)

    def _call(self, node: Node, scope: Scope) -> Value:
        loop = node.children[0]
        if len(node.children) == len(loop.children) == 1 and loop.kind == "call":
            if fused := library.FUSED.get((node.value, loop.value)):
                return library.call(fused, self._values(loop, scope))
            if (node.value, loop.value) == ("len", "unique"):
                return library.count_different(*self._values(loop, scope))
        if node.value == "sorted" and len(node.children) == 1:
            return self._in_order(self.value(loop, scope))
        if len(node.children) > 1 or loop.kind != "comprehension":
            return library.call(node.value, self._values(node, scope))
        element, rounds = loop.children[0], self._rounds(loop.children[1:], scope, TRUE)
        if node.value == "all":
            parts = (
                terms.any_of([terms.negation(g), self.condition(element, s)]) for s, g in rounds
            )
            return truth_value(terms.all_of(parts))
        if node.value == "any":
            return truth_value(self._count(loop, scope, terms.any_of))
        if node.value == "count":
            return number_value(self._count(loop, scope, terms.total))
        if node.value in ("sum", "product"):
            neutral = terms.constant(node.value == "product")
            items = [(self.value(element, inner), guard) for inner, guard in rounds]
            guarded = [
                x if g is TRUE else number_value(terms.choice(g, term_of(x), neutral))
                for x, g in items
            ]
            return library.call(node.value, [tuple(guarded)])
        if node.value in ("smallest", "largest"):
            raise UnlowerableError
        return library.call(node.value, self._values(node, scope))

    def _in_order(self, listed: Value) -> Value:
        items = () if self._sorted is None else library.long_list(listed)
        if self._sorted is None or not items or items in self.sortings.loose:
            return library.call("sorted", [listed])
        self._sorted[items] = None
        return self.sortings.of(items)

    def _apply(self, node: Node, scope: Scope) -> Value:
        return self._opened(node, scope, self.value)

    def _opened(self, node: Node, scope: Scope, lower: Callable[[Node, Scope], Value]) -> Value:
        """A definition's body, with a call's arguments."""
        definition = self._program.definitions[node.value]
        arguments = self._values(node, scope)
        if definition.is_recursive:
            raise UnlowerableError
        self._descend()
        result = lower(
            definition.body, dict(zip(definition.parameters or (), arguments, strict=True))
        )
        self._depth -= 1
        return result

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise UnlowerableError

    def _grid(self, node: Node, scope: Scope) -> Value:
        arguments = self._values(node, scope)
        if node.value in ("holds", "others"):
            if not isinstance(arguments[0], Entry):
                raise UnlowerableError
            if node.value == "holds":
                return self._holds(arguments[0].light, arguments[-1])
            arguments = [arguments[0].light]
        elif not all(map(is_concrete, arguments)):
            raise UnlowerableError
        part = select(self._program.layout, node.value, *arguments)
        return fetch(part, self._variables.cell, self._entry_at)

    def _holds(self, light: Light, it: Value) -> Value:
        self._descend()
        clues = self._program.clues_of(light)
        result = terms.all_of(self.condition(clue.body, {"it": it}) for clue in clues)
        self._depth -= 1
        return truth_value(result)
