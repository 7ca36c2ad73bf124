"""Mistakes that are well formed, but with which a clue cannot mean what its author did."""

from gridwork.xnum.maths.dates import WEEKDAYS
from gridwork.xnum.syntax import LanguageError, Node

# The functions that give one of a few texts.
_TEXTS = {"direction": ("A", "D"), "weekday": WEEKDAYS}
_ROUNDED_ROOTS = {"sqrt": "isqrt(n)", "root": "iroot(n, k)"}


def refuse_pitfalls(node: Node) -> None:
    """The node and its children are resolved, so a `call` is of a built-in function."""
    if node.kind == "compare":
        _refuse_impossible_text(node)
    elif node.kind == "call":
        if node.value != "smallest":
            _refuse_endless_loop(node.children[0])
        if node.value == "count":
            _refuse_counted_numbers(node.children[0])
        if node.value in ("floor", "ceil", "round"):
            _refuse_rounded_root(node.children[0])


def _refuse_endless_loop(loop: Node) -> None:
    for clause in loop.children[1:] if loop.kind == "comprehension" else ():
        source = clause.children[0] if clause.kind == "for" else clause
        if source.kind == "span" and len(source.children) == 1:
            message = "only `smallest` can search a range with no end; give it one, as in 1..it"
            raise LanguageError(message, source.place, "ENDLESS_RANGE")


def _refuse_counted_numbers(loop: Node) -> None:
    if loop.kind != "comprehension":
        return
    element, clause, *_ = loop.children
    counts_through = clause.children[0].kind == "span"
    if counts_through and element.kind == "local" and clause.value == (element.value,):
        message = "count takes conditions, as in count(prime(n) for n in 1..99); for items, use len"
        raise LanguageError(message, element.place, "WRONG_TYPE")


def _refuse_rounded_root(inner: Node) -> None:
    if inner.kind == "call" and inner.value in _ROUNDED_ROOTS:
        advice = f"write {_ROUNDED_ROOTS[inner.value]} to round down"
        message = (
            f"{inner.value} is undefined unless it is exact, so it cannot be rounded; {advice}"
        )
        raise LanguageError(message, inner.place, "WRONG_TYPE")


def _refuse_impossible_text(comparison: Node) -> None:
    if comparison.value not in (("==",), ("!=",)):
        return
    for call, text in (comparison.children, comparison.children[::-1]):
        known = _TEXTS.get(call.value, ()) if call.kind == "call" else ()
        if known and text.kind == "literal" and text.value not in known:
            listed = ", ".join(f'"{each}"' for each in known)
            raise LanguageError(f"{call.value} gives one of {listed}", text.place, "WRONG_TYPE")
