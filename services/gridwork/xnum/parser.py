"""Parses the text of a clue, a definition or a declaration of unknowns."""

from fractions import Fraction
from typing import Any

from gridwork.xnum.syntax import LanguageError, Node, Place
from gridwork.xnum.tokens import Token, tokenise
from gridwork.xnum.values import simplest

MAX_DEPTH = 100
MAX_LITERAL_DIGITS = 1000

_CHOICE, _OR, _AND, _NOT, _COMPARE, _SPAN, _SUM, _PRODUCT, _SIGN, _POWER = range(10)
_ARITHMETIC = {"+": _SUM, "-": _SUM, "**": _POWER} | dict.fromkeys(("*", "/", "//", "%"), _PRODUCT)
_COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">=", "in", "not"})
_OPERAND_STARTS = frozenset({"entry", "number", "name", "(", "-"})


def parse_expression(source: str, start: Place) -> Node:
    return _Parser(source, start).rest()


def parse_definition(source: str, start: Place) -> tuple[Token, list[Token] | None, Node]:
    """`name(a, b) = body`, or `name = body`, which has None for its parameters."""
    parser = _Parser(source, start)
    name = parser.expect("name", "the name that is being defined")
    parameters: list[Token] | None = None
    if parser.accept("("):
        parameters = [] if parser.next.kind == ")" else parser.names()
        parser.expect(")")
    parser.expect("=")
    return name, parameters, parser.rest()


def parse_unknowns(source: str, start: Place) -> tuple[list[Token], Node]:
    """`a, b in values`."""
    parser = _Parser(source, start)
    names = parser.names()
    parser.expect("in", "`in` and the values that they may take, as in `unknown a, b in 1..9`")
    return names, parser.rest()


class _Parser:
    def __init__(self, source: str, start: Place) -> None:
        self._tokens = tokenise(source, start)[::-1]
        self._nesting = 0

    @property
    def next(self) -> Token:
        return self._tokens[-1]

    def accept(self, kind: str) -> bool:
        if self.next.kind != kind:
            return False
        self._tokens.pop()
        return True

    def expect(self, kind: str, wanted: str = "") -> Token:
        if self.next.kind != kind:
            raise self._unexpected(wanted or f"`{kind}`")
        return self._tokens.pop()

    def names(self) -> list[Token]:
        names = [self.expect("name", "a name")]
        while self.accept(","):
            names.append(self.expect("name", "a name"))
        return names

    def rest(self) -> Node:
        node = self._expression()
        self.expect("end", "an operator or the end of the statement")
        return node

    def _unexpected(self, wanted: str) -> LanguageError:
        token = self.next
        if token.kind == "=":
            return LanguageError("write == to compare two values", token.place)
        found = "the statement ends" if token.kind == "end" else f"found `{token.text}`"
        return LanguageError(f"expected {wanted}, but {found}", token.place)

    def _node(self, kind: str, place: Place, value: Any = None, *children: Node) -> Node:
        node = Node(kind, place, value, *children)
        self._check_depth(node.depth, place)
        return node

    def _check_depth(self, depth: int, place: Place) -> None:
        if depth > MAX_DEPTH:
            raise LanguageError(f"the expression nests more than {MAX_DEPTH} deep", place)

    def _expression(self, level: int = _CHOICE) -> Node:
        self._nesting += 1
        self._check_depth(self._nesting, self.next.place)
        node = self._prefixed()
        while longer := self._extended(node, level):
            node = longer
        self._nesting -= 1
        return node

    def _prefixed(self) -> Node:
        place = self.next.place
        if self.accept("not"):
            return self._node("not", place, None, self._expression(_NOT))
        if self.accept("-"):
            return self._node("negate", place, None, self._expression(_SIGN))
        node = self._atom()
        while self.next.kind == "[":
            node = self._subscript(node)
        return node

    def _extended(self, left: Node, level: int) -> Node | None:
        """`left` with the operator that follows it, if that binds as tightly as `level`."""
        kind, _, place = self.next
        if _ARITHMETIC.get(kind, -1) >= level:
            self.accept(kind)
            right = self._expression(_SIGN if kind == "**" else _ARITHMETIC[kind] + 1)
            return self._node("arithmetic", place, kind, left, right)
        if level <= _SPAN and self.accept(".."):
            last = [self._expression(_SUM)] if self.next.kind in _OPERAND_STARTS else []
            return self._node("span", left.place, None, left, *last)
        if level <= _COMPARE and kind in _COMPARISONS:
            return self._comparison(left)
        for word, own in (("and", _AND), ("or", _OR)):
            if kind == word and level <= own:
                operands = [left]
                while self.accept(word):
                    operands.append(self._expression(own + 1))
                return self._node(word, left.place, None, *operands)
        if level == _CHOICE and self.accept("if"):
            condition = self._expression(_OR)
            self.expect("else")
            return self._node("if", left.place, None, condition, left, self._expression())
        return None

    def _comparison(self, first: Node) -> Node:
        place, operators, operands = self.next.place, [], [first]
        while self.next.kind in _COMPARISONS:
            operator = self._tokens.pop().kind
            if operator == "not":
                operator += " " + self.expect("in").kind
            operators.append(operator)
            operands.append(self._expression(_SPAN))
        return self._node("compare", place, tuple(operators), *operands)

    def _atom(self) -> Node:
        kind, text, place = self.next
        if kind not in ("number", "text", "true", "false", "entry", "name", "(", "["):
            raise self._unexpected("a value")
        self.accept(kind)
        if kind == "number":
            if len(text) > MAX_LITERAL_DIGITS:
                raise LanguageError(f"a number may have {MAX_LITERAL_DIGITS} digits at most", place)
            return Node("literal", place, simplest(Fraction(text)) if "." in text else int(text))
        if kind == "text":
            return Node("literal", place, text[1:-1])
        if kind in ("true", "false"):
            return Node("literal", place, kind == "true")
        if kind == "entry":
            return Node("entry", place, f"{int(text[:-1])}{text[-1].upper()}")
        if kind == "name":
            if self.accept("("):
                return self._node("call", place, text, *self._items(")")[0])
            return Node("name", place, text)
        items, has_comma = self._items(")" if kind == "(" else "]")
        if len(items) == 1 and not has_comma and kind == "(":
            return items[0]
        if len(items) == 1 and items[0].value is _BARE:
            items[0].value = None
            return items[0]
        return self._node("list", place, None, *items)

    def _items(self, closer: str) -> tuple[list[Node], bool]:
        """What stands between brackets, and whether it has a comma."""
        items: list[Node] = []
        has_comma = False
        while not self.accept(closer):
            items.append(self._expression())
            if self.next.kind == "for" and len(items) == 1:
                comprehension = self._comprehension(items[0])
                comprehension.value = _BARE if closer == "]" else None
                self.expect(closer)
                return [comprehension], False
            if self.next.kind == "=" and items[-1].kind == "name" and has_comma:
                message = "give arguments in order, without their names; to compare, write =="
                raise LanguageError(message, self.next.place)
            if self.next.kind != closer:
                self.expect(",", f"`,` or `{closer}`")
                has_comma = True
        return items, has_comma

    def _comprehension(self, element: Node) -> Node:
        clauses = []
        while self.next.kind in ("for", "if"):
            kind, _, place = self._tokens.pop()
            if kind == "if":
                clauses.append(self._expression(_OR))
                continue
            bracketed = self.accept("(")
            names = tuple(name.text for name in self.names())
            if bracketed:
                self.expect(")")
            self.expect("in")
            clauses.append(self._node("for", place, names, self._expression(_OR)))
        self._check_depth(len(clauses), element.place)
        return self._node("comprehension", element.place, None, element, *clauses)

    def _subscript(self, items: Node) -> Node:
        place = self.expect("[").place
        parts: list[Node] = []
        while not parts or (len(parts) < 3 and self.accept(":")):
            absent = self.next.kind == ":" or (parts and self.next.kind == "]")
            parts.append(Node("literal", place, ...) if absent else self._expression())
        self.expect("]")
        if len(parts) == 1:
            return self._node("index", place, None, items, *parts)
        return self._node("slice", place, None, items, *[*parts, Node("literal", place, ...)][:3])


# Marks a comprehension whose square brackets are its own, so that [[x for ...]] stays nested.
_BARE = object()
