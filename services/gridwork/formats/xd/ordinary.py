"""The quick way through an xd file's clues, when each light has one in plain words."""

import re
from collections.abc import Sequence
from functools import lru_cache

from gridwork.formats.xd.markup import MARKDOWN
from gridwork.puzzle.memo import Memo, picked
from gridwork.puzzle.ordinary import Layout, with_clues

_ACROSS_HEADS: Memo[int, str] = Memo("A{}. ".format)
_DOWN_HEADS: Memo[int, str] = Memo("D{}. ".format)
_UNSPACED_TILDE = re.compile("~[^ ]")
_SYNTAX = frozenset("{}\\^")
_LITERAL_ASCII = bytes(byte for byte in range(0x20, 0x7F) if chr(byte) not in _SYNTAX)


# A conversion frames one grid's clues as it writes and as it reads back.
@lru_cache(maxsize=1)
def _frame(layout: Layout) -> tuple[Sequence[str], Sequence[str]]:
    """What stands around the wordings of the clues: `A1. ` and ` ~ ANSWER`."""
    plan = layout.plan
    heads = _ACROSS_HEADS.of(plan.numbers[: plan.across]) + _DOWN_HEADS.of(
        plan.numbers[plan.across :]
    )
    return heads, [" ~ " + answer for answer in picked(layout.answers({"": "."}), plan.listed)]


def _is_literal(text: str) -> bool:
    rest = text.encode().translate(None, _LITERAL_ASCII).decode()
    return rest.isprintable() and _SYNTAX.isdisjoint(rest)


# The writer asks this of its clues, and then so does the reader.
@lru_cache(maxsize=1)
def may_be_markdown(text: str) -> bool:
    # Searching costs more than all the rest, so it is tried only where a mark stands.
    text = text.replace("\\", "\n")
    for mark in "*/[~" if _UNSPACED_TILDE.search(text) else "*/[":
        at = -1
        while (at := text.find(mark, at + 1)) >= 0:
            if MARKDOWN.match(text, at):
                return True
    return False


def write_ordinary_clues(layout: Layout, texts: Sequence[str]) -> str | None:
    """None if any of the texts needs markup."""
    if not _is_literal("".join(texts)):
        return None
    heads, tails = _frame(layout)
    parts = ["\n"] * (4 * len(texts))
    parts[::4], parts[1::4], parts[2::4] = heads, texts, tails
    parts[4 * layout.plan.across - 1] = "\n\n"
    parts[-1] = ""
    return "".join(parts)


def read_ordinary_clues(lines: Sequence[str], layout: Layout) -> bytes | None:
    """A Crossword with the clue lists alone; None if the clues are not ordinary."""
    if len(lines) != len(layout.plan.listed) or not _is_literal(whole := "".join(lines)):
        return None
    heads, tails = _frame(layout)
    texts = list(map(str.removesuffix, map(str.removeprefix, lines, heads), tails))
    # Any line that lacks its head or its tail leaves the texts too long.
    if len("".join([*heads, *texts, *tails])) != len(whole):
        return None
    return with_clues(layout, tuple(map(str.strip, texts)))
