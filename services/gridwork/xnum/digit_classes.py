"""`smallest` for a condition that sees only a number's digit sum, digit product and length.

Numbers that agree in those pass or fail together, so the smallest of each class stands for it.
"""

from collections.abc import Callable, Iterable, Iterator

from gridwork.xnum.budget import check_items
from gridwork.xnum.maths import FUNCTIONS
from gridwork.xnum.program import Program
from gridwork.xnum.syntax import Node


def what_is_seen(program: Program, conditions: Iterable[Node], name: str) -> set[str] | None:
    """Which of digit_sum and digit_product the conditions need; None if they need more."""
    seen: set[str] = set()
    visited: set[tuple[str, int]] = set()

    def is_blind(node: Node, name: str) -> bool:
        if name not in node.free:
            return True
        if node.kind in ("local", "comprehension"):
            return False
        direct = [
            at
            for at, child in enumerate(node.children)
            if child.kind == "local" and child.value == name
        ]
        rest = (child for at, child in enumerate(node.children) if at not in direct)
        return all(passes(node, at) for at in direct) and all(is_blind(x, name) for x in rest)

    def passes(node: Node, position: int) -> bool:
        if node.kind == "call":
            sees = FUNCTIONS[node.value].sees
            seen.update(sees or ())
            return sees is not None
        if node.kind == "apply":
            definition = program.definitions[node.value]
            if (node.value, position) in visited:
                return True
            visited.add((node.value, position))
            return is_blind(definition.body, (definition.parameters or ())[position])
        return node.kind == "compare" and position == 0 and _asks_for_length(node)

    return seen if all(is_blind(condition, name) for condition in conditions) else None


def _asks_for_length(comparison: Node) -> bool:
    """`n < 10` and `n >= 1000` hold for all numbers of a length, or for none."""
    limit = comparison.children[1]
    if limit.kind != "literal" or type(limit.value) is not int:
        return False
    text = str(limit.value)
    if comparison.value in (("<",), (">=",)):
        return text.rstrip("0") == "1"
    return comparison.value in (("<=",), (">",)) and set(text) == {"9"}


def representatives(seen: set[str], first: int, spend: Callable[[int], None]) -> Iterator[int]:
    """The smallest number of each class, rising, from `first`, which is 0 or 1."""
    adds, multiplies = "digit_sum" in seen, "digit_product" in seen
    yield from range(first, 1)
    classes = {(0, 1): 0}
    while True:
        spend(2 * len(classes))
        check_items(4 * len(classes))
        longer: dict[tuple[int, int], int] = {}
        # The prefixes rise, so the first number to reach a class is its smallest.
        for (total, product), prefix in classes.items():
            # After its first digit, the digits of such a number never fall.
            for digit in range(prefix % 10 if prefix > 9 else int(not prefix), 10):
                key = (total + digit if adds else 0, product * digit if multiplies else 1)
                if key not in longer:
                    longer[key] = 10 * prefix + digit
        classes = longer
        yield from classes.values()
