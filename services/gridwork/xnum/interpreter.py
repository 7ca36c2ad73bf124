"""The plain interpreter: what an expression means. It evaluates, and prunes nothing."""

import operator
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import inf

from gridwork.xnum import values
from gridwork.xnum.budget import MAX_CALL_DEPTH, MAX_STEPS, Budget, BudgetError, check_items
from gridwork.xnum.comprehensions import Code, Loops, Scope, Screen
from gridwork.xnum.grid_functions import fetch, select
from gridwork.xnum.maths import FUNCTIONS
from gridwork.xnum.program import Program
from gridwork.xnum.syntax import LanguageError, Node
from gridwork.xnum.values import ARITHMETIC, ORDERINGS, EntryValue, Light, Value, truth, weight

_MAX_REMEMBERED = 200_000
_PYTHON_FRAMES = 6000
# For plain integers that are not huge, with a positive second operand.
_QUICK = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
}
_HUGE = 1 << 200


class UnfilledError(Exception):
    """An expression needs a cell or an unknown that the fill lacks."""


@dataclass
class Fill:
    """Digits by cell. An entry's value may be given instead of its digits."""

    digits: dict[int, int] = field(default_factory=dict)
    # Entries and unknowns.
    named: dict[str, int] = field(default_factory=dict)

    def digit(self, cell: int) -> int:
        if cell not in self.digits:
            raise UnfilledError
        return self.digits[cell]

    def entry(self, light: Light) -> EntryValue:
        value = self.named.get(light.name)
        if value is None:
            value = 0
            for cell in light.cells:
                value = 10 * value + self.digit(cell)
        return EntryValue.of(light, value)

    def unknown(self, name: str) -> int:
        if name not in self.named:
            raise UnfilledError
        return self.named[name]


class Interpreter:
    """Turns each node into a closure when it is first needed. No text is ever run as Python."""

    def __init__(self, program: Program, deadline: float = inf) -> None:
        self.program = program
        self.budget = Budget(deadline)
        self.fill = Fill()
        # The value of each expression that depends on nothing, once it is known.
        self.constants: dict[Node, Value] = {}
        self._codes: dict[Node, Code] = {}
        self._remembered: dict[tuple[Value, ...], Value] = {}
        self._depth = 0
        self._loops = Loops(self.code, self.condition, self.budget, program)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _PYTHON_FRAMES))

    def of(self, program: Program) -> "Interpreter":
        """One for a part of the same puzzle, with the same deadline and known constants."""
        other = Interpreter(program, self.budget.deadline)
        other.constants = self.constants
        return other

    def screen_loops(self, screen: Screen) -> None:
        """Call it before anything is evaluated."""
        self._loops.screen = screen

    def evaluate(self, node: Node, scope: Scope | None = None, steps: int = MAX_STEPS) -> Value:
        return self._run(self.code(node), node, scope or {}, steps)

    def test(self, node: Node, scope: Scope | None = None, steps: int = MAX_STEPS) -> bool:
        return bool(self._run(self.condition(node), node, scope or {}, steps))

    def _run(self, code: Code, node: Node, scope: Scope, steps: int) -> Value:
        self.budget.grant(steps)
        self._depth = 0
        try:
            return code(scope)
        except RecursionError:
            raise _endless("a definition").at(node.place) from None
        except MemoryError:
            raise BudgetError("this needs too much memory", node.place, "TOO_LARGE") from None
        except LanguageError as error:
            raise error.at(node.place) from None

    def code(self, node: Node) -> Code:
        if node not in self._codes:
            code: Code = getattr(self, f"_{node.kind}")(node)
            is_worth_keeping = node.is_constant and node.kind != "literal"
            self._codes[node] = self._once(node, code) if is_worth_keeping else code
        return self._codes[node]

    def condition(self, node: Node) -> Code:
        code = self.code(node)
        if node.kind in ("compare", "not", "and", "or"):
            return code
        if node.kind == "call" and FUNCTIONS[node.value].is_test:
            return code
        return _placed(node, truth, [code])

    def _once(self, node: Node, code: Code) -> Code:
        constants = self.constants

        def run(scope: Scope) -> Value:
            if node not in constants:
                constants[node] = code(scope)
            return constants[node]

        return run

    def _children(self, node: Node) -> list[Code]:
        return [self.code(child) for child in node.children]

    def _literal(self, node: Node) -> Code:
        value = node.value
        return lambda scope: value

    def _local(self, node: Node) -> Code:
        return operator.itemgetter(node.value)

    def _entry(self, node: Node) -> Code:
        light = self.program.layout.lights[node.value]
        return lambda scope: self.fill.entry(light)

    def _unknown(self, node: Node) -> Code:
        return lambda scope: self.fill.unknown(node.value)

    def _negate(self, node: Node) -> Code:
        subtract = ARITHMETIC["-"]
        return _placed(node, lambda x: None if x is None else subtract(0, x), self._children(node))

    def _arithmetic(self, node: Node) -> Code:
        if node.value == "%" and any(part.value == "**" for part in _ring_parts(node.children[0])):
            return self._modular(node)
        left, right = self._children(node)
        exact, quick, spend = ARITHMETIC[node.value], _QUICK.get(node.value), self.budget.spend
        if node.value == "**" and node.children[1].is_constant:
            exact = values.whole_power

        def run(scope: Scope) -> Value:
            a, b = left(scope), right(scope)
            if quick and type(a) is type(b) is int and -_HUGE < a < _HUGE and 0 < b < _HUGE:
                return quick(a, b)
            if a is None or b is None:
                return None
            try:
                result = exact(a, b)
                if type(result) is not int or result.bit_length() > 1000:
                    spend(weight(result) // 4)
                return result
            except LanguageError as error:
                raise error.at(node.place) from None

        return run

    def _modular(self, node: Node) -> Code:
        """`(a ** b + c) % m` reduces as it goes, so the power may be of any size."""
        whole, modulus = self._children(node)
        reduced = self._reduced(node.children[0])
        plain = _placed(
            node, lambda a, m: None if None in (a, m) else ARITHMETIC["%"](a, m), [whole, modulus]
        )

        def run(scope: Scope) -> Value:
            m = modulus(scope)
            if isinstance(m, int) and 0 < m.bit_length() <= 4096:
                residue = reduced(scope, m)
                if residue is not None:
                    return residue % m
            return plain(scope)

        return run

    def _reduced(self, node: Node) -> Callable[[Scope, int], int | None]:
        """Gives a number congruent to the node's value, or None if not all its parts are whole."""
        if node.kind != "arithmetic" or node.value not in ("+", "-", "*", "**"):
            code = self.code(node)
            return lambda scope, m: x if isinstance(x := code(scope), int) else None
        left, sign = self._reduced(node.children[0]), node.value
        if sign == "**":
            exponent = self.code(node.children[1])

            def power(scope: Scope, m: int) -> int | None:
                a, b = left(scope, m), exponent(scope)
                fits = a is not None and isinstance(b, int) and b >= 0 and b.bit_length() <= 4096
                return pow(a or 0, b, m) if fits else None

            return power
        right = self._reduced(node.children[1])

        def combine(scope: Scope, m: int) -> int | None:
            a, b = left(scope, m), right(scope, m)
            return None if a is None or b is None else ARITHMETIC[sign](a % m, b % m)

        return combine

    def _compare(self, node: Node) -> Code:
        first, *rest = self._children(node)
        links = [
            (sign, ORDERINGS.get(sign), code) for sign, code in zip(node.value, rest, strict=True)
        ]

        def run(scope: Scope) -> bool:
            a = first(scope)
            for sign, quick, code in links:
                b = code(scope)
                if quick and isinstance(a, int) and isinstance(b, int):
                    if not quick(a, b):
                        return False
                else:
                    try:
                        if not values.compare(sign, a, b):
                            return False
                    except LanguageError as error:
                        raise error.at(node.place) from None
                a = b
            return True

        return run

    def _not(self, node: Node) -> Code:
        inner = self.condition(node.children[0])
        return lambda scope: not inner(scope)

    def _and(self, node: Node) -> Code:
        return self._connective(node, decisive=False)

    def _or(self, node: Node) -> Code:
        return self._connective(node, decisive=True)

    def _connective(self, node: Node, decisive: bool) -> Code:
        parts = [self.condition(child) for child in node.children]

        def run(scope: Scope) -> Value:
            for part in parts:
                if part(scope) is decisive:
                    return decisive
            return not decisive

        return run

    def _if(self, node: Node) -> Code:
        condition = self.condition(node.children[0])
        _, then, otherwise = self._children(node)
        return lambda scope: then(scope) if condition(scope) else otherwise(scope)

    def _list(self, node: Node) -> Code:
        def gather(*items: Value) -> Value:
            size = weight(items)
            check_items(size)
            self.budget.spend(size // 8)
            return items

        return _placed(node, gather, self._children(node))

    def _index(self, node: Node) -> Code:
        return _placed(node, values.item_at, self._children(node))

    def _slice(self, node: Node) -> Code:
        return _placed(node, values.sliced, self._children(node))

    def _span(self, node: Node) -> Code:
        return _placed(node, values.span, self._children(node))

    def _comprehension(self, node: Node) -> Code:
        return self._loops.listed(node)

    def _call(self, node: Node) -> Code:
        function, spend = FUNCTIONS[node.value], self.budget.spend
        if streamed := self._loops.streamed(node):
            return streamed
        evaluate, direct = _together(self._children(node)), function.on_integers(len(node.children))

        def run(scope: Scope) -> Value:
            given = evaluate(scope)
            try:
                for value in given:
                    if type(value) is not int:
                        result = function(*given)
                        break
                else:
                    result = direct(*given)
                steps = function.cost
                if type(result) is tuple:
                    steps += len(result) >> 3
                if type(given[0]) is tuple:
                    steps += len(given[0]) >> 3
                spend(steps)
            except LanguageError as error:
                raise error.at(node.place) from None
            return result

        return run

    def _apply(self, node: Node) -> Code:
        definition, arguments = self.program.definitions[node.value], self._children(node)
        name, body, parameters = definition.name, definition.body, definition.parameters or ()
        remembers, remembered = definition.is_recursive and not body.reads, self._remembered

        def run(scope: Scope) -> Value:
            given = [argument(scope) for argument in arguments]
            key = None
            if remembers and {*map(type, given)} <= {int} and sum(map(int.bit_length, given)) < 999:
                key = (name, *given)
                if key in remembered:
                    return remembered[key]
            self._descend(name, node)
            result = self.code(body)(dict(zip(parameters, given, strict=True)))
            self._depth -= 1
            if key and (type(result) is bool or weight(result) < 16):
                if len(remembered) > _MAX_REMEMBERED:
                    remembered.clear()
                remembered[key] = result
            return result

        return run

    def _descend(self, name: str, node: Node) -> None:
        self._depth += 1
        if self._depth > MAX_CALL_DEPTH:
            raise _endless(name).at(node.place)
        self.budget.spend(2)

    def _grid(self, node: Node) -> Code:
        def read(*given: Value) -> Value:
            if node.value == "holds":
                return self._holds(node, *given)
            if node.value == "others" and isinstance(given[0], EntryValue):
                given = (given[0].light,)
            self.budget.spend(len(self.program.layout.cells) // 8)
            part = select(self.program.layout, node.value, *given)
            return fetch(part, self.fill.digit, self.fill.entry)

        return _placed(node, read, self._children(node))

    def _holds(self, node: Node, entry: Value, *substitute: Value) -> bool:
        if entry is None:
            return False
        if not isinstance(entry, EntryValue):
            raise values.mismatch("holds needs an entry")
        scope = {"it": substitute[0] if substitute else entry}
        self._descend(f"the clue to {entry.light.name}", node)
        result = all(
            self.condition(clue.body)(scope) for clue in self.program.clues_of(entry.light)
        )
        self._depth -= 1
        return result


def _endless(name: str) -> BudgetError:
    message = f"{name} calls itself more than {MAX_CALL_DEPTH} deep; does it ever stop?"
    return BudgetError(message, reason="RECURSION_LIMIT")


def _ring_parts(node: Node) -> Iterator[Node]:
    if node.kind == "arithmetic" and node.value in ("+", "-", "*", "**"):
        yield node
        for child in node.children:
            yield from _ring_parts(child)


def _together(codes: list[Code]) -> Callable[[Scope], Sequence[Value]]:
    """A comprehension would cost more than most arguments do."""
    match codes:
        case [a]:
            return lambda scope: (a(scope),)
        case [a, b]:
            return lambda scope: (a(scope), b(scope))
    return lambda scope: [code(scope) for code in codes]


def _placed(node: Node, function: Callable[..., Value], arguments: list[Code]) -> Code:
    evaluate = _together(arguments)

    def run(scope: Scope) -> Value:
        given = evaluate(scope)
        try:
            return function(*given)
        except LanguageError as error:
            raise error.at(node.place) from None

    return run
