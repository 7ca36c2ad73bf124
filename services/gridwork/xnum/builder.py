"""Builds a crossnumber from Python. Clues are still data: no Python runs when one is tested."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from textwrap import dedent

from gridwork.errors import InvalidInputError
from gridwork.v1.crossnumber_pb2 import Statement
from gridwork.v1.puzzle_pb2 import Puzzle
from gridwork.xnum.compiling import compile_crossnumber
from gridwork.xnum.grid_functions import GRID_FUNCTIONS
from gridwork.xnum.maths import FUNCTIONS
from gridwork.xnum.parser import parse_expression
from gridwork.xnum.syntax import Place, did_you_mean
from gridwork.xnum.text import parse_text
from gridwork.xnum.values import show


@dataclass(frozen=True)
class Clue:
    """A condition in the clue language. `a + b` asks for both, `a | b` for either, `~a` for not."""

    source: str
    wording: str = ""

    def __post_init__(self) -> None:
        parse_expression(self.source, Place(1, 1, "clue"))

    def __add__(self, other: "Clue | str") -> "Clue":
        return self._joined("and", "; ", _clue(other))

    def __radd__(self, other: str) -> "Clue":
        return _clue(other) + self

    def __or__(self, other: "Clue | str") -> "Clue":
        return self._joined("or", ", or ", _clue(other))

    def __invert__(self) -> "Clue":
        return Clue(f"not {self._operand()}")

    def __bool__(self) -> bool:
        raise TypeError("combine clues with +, | and ~, not with and, or and not")

    def worded(self, wording: str) -> "Clue":
        """The same clue, with the wording that is printed for solvers."""
        return Clue(self.source, wording)

    def _joined(self, word: str, separator: str, other: "Clue") -> "Clue":
        # Half a wording would tell a solver half the clue.
        wording = self.wording and other.wording and self.wording + separator + other.wording
        return Clue(f"{self._operand(word)} {word} {other._operand(word)}", wording)

    def _operand(self, beside: str = "") -> str:
        kind = parse_expression(self.source, Place(1, 1)).kind
        source = self.source + "\n" * ("#" in self.source)
        return f"({source})" if kind in ("and", "or", "if") and kind != beside else source


def _clue(clue: Clue | str) -> Clue:
    return clue if isinstance(clue, Clue) else Clue(clue)


def _source(value: object) -> str:
    if isinstance(value, Expression):
        return value.source
    if isinstance(value, str):
        return value
    if isinstance(value, (int, Fraction)):
        text = show(value)
        return text if text.isalnum() else f"({text})"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_source, value))}]"
    raise TypeError(f"a clue cannot hold a {type(value).__name__}")


def _arithmetic(
    sign: str, *, swapped: bool = False
) -> Callable[["Expression", object], "Expression"]:
    def operate(self: "Expression", other: object) -> "Expression":
        operands = self.source, f"({other})" if isinstance(other, str) else _source(other)
        return Expression(f"({f' {sign} '.join(operands[::-1] if swapped else operands)})")

    return operate


def _comparison(sign: str) -> Callable[["Expression", object], Clue]:
    return lambda self, other: Clue(f"{self.source} {sign} {_source(other)}")


@dataclass(frozen=True, eq=False)
class Expression:
    """A value in a clue. Arithmetic gives another, and a comparison gives a Clue."""

    source: str

    __add__, __radd__ = _arithmetic("+"), _arithmetic("+", swapped=True)
    __sub__, __rsub__ = _arithmetic("-"), _arithmetic("-", swapped=True)
    __mul__, __rmul__ = _arithmetic("*"), _arithmetic("*", swapped=True)
    __truediv__, __rtruediv__ = _arithmetic("/"), _arithmetic("/", swapped=True)
    __floordiv__, __rfloordiv__ = _arithmetic("//"), _arithmetic("//", swapped=True)
    __mod__, __rmod__ = _arithmetic("%"), _arithmetic("%", swapped=True)
    __pow__, __rpow__ = _arithmetic("**"), _arithmetic("**", swapped=True)
    __lt__, __le__ = _comparison("<"), _comparison("<=")
    __gt__, __ge__ = _comparison(">"), _comparison(">=")
    __eq__ = _comparison("==")  # type: ignore[assignment]
    __ne__ = _comparison("!=")  # type: ignore[assignment]

    def __neg__(self) -> "Expression":
        return Expression(f"(-{self.source})")


it = Expression("it")


def entry(name: str) -> Expression:
    """An entry, such as `12A`, or an unknown."""
    return Expression(name)


class _Functions:
    """The language's functions, as attributes. An argument that is a str is source text."""

    def __getattr__(self, name: str) -> Callable[..., "Clue | Expression"]:
        if name not in FUNCTIONS and name not in GRID_FUNCTIONS:
            raise AttributeError(f"unknown function {name}{did_you_mean(name, FUNCTIONS)}")
        kind = (
            Clue
            if name == "holds" or (name in FUNCTIONS and FUNCTIONS[name].is_test)
            else Expression
        )
        return lambda *arguments: kind(f"{name}({', '.join(map(_source, arguments))})")


maths = _Functions()


def crossnumber(
    grid: str | Sequence[str],
    clues: Mapping[str, Clue | str],
    *,
    title: str = "",
    definitions: Iterable[str] = (),
    unknowns: Iterable[str] = (),
    rules: Iterable[Clue | str] = (),
    unplaced: Mapping[str, Iterable[Clue | str]] | None = None,
    allow_leading_zeros: bool = False,
    allow_irregular_grid: bool = False,
) -> Puzzle:
    """The puzzle that the same .xnum file would give. Raises InvalidInputError at its first fault.

    A clue that may be false has a key such as `1A?`. `unplaced` is by direction: `A`, `D` or ``.
    """
    rows = dedent(grid).strip().split("\n") if isinstance(grid, str) else grid
    puzzle, _, problems = parse_text("grid:" + "".join(f"\n  {row}" for row in rows))
    if problems or puzzle.crossnumber.statements:
        cause = problems[0].message if problems else "it may hold only rows of cells"
        raise InvalidInputError(cause, place="grid", reason="BAD_GRID")
    if title:
        puzzle.metadata.title = title
    built = puzzle.crossnumber
    built.allow_leading_zeros = allow_leading_zeros
    built.allow_irregular_grid = allow_irregular_grid
    parts = [(Statement.KIND_DEFINITION, "", source, "") for source in definitions]
    parts += [(Statement.KIND_UNKNOWN, "", source, "") for source in unknowns]
    labelled = [(Statement.KIND_RULE, "", rule) for rule in rules]
    for way, group in (unplaced or {}).items():
        labelled += [(Statement.KIND_UNPLACED, way, clue) for clue in group]
    for label, clue in clues.items():
        kind = Statement.KIND_DOUBTFUL if label.endswith("?") else Statement.KIND_UNSPECIFIED
        labelled.append((kind, label.removesuffix("?").upper(), clue))
    parts += [(kind, label, _clue(x).source, _clue(x).wording) for kind, label, x in labelled]
    for kind, label, source, wording in parts:
        built.statements.add(kind=kind, label=label, source=source, wording=wording)
    compile_crossnumber(built)
    return puzzle
