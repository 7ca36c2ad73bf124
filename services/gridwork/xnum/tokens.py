"""Splits an expression's text into tokens."""

import re
from typing import NamedTuple

from gridwork.xnum.syntax import LanguageError, Place

KEYWORDS = frozenset({"and", "else", "false", "for", "if", "in", "not", "or", "true"})

_TOKEN = re.compile(
    r"""(?P<space>[^\S\n]+|\#[^\n]*)
      | (?P<newline>\n)
      | (?P<entry>[0-9]{1,5}[ADad](?!\w))
      | (?P<number>[0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?)
      | (?P<name>[^\W\d]\w*)
      | (?P<text>"[^"\n]*"|'[^'\n]*'|“[^”\n]*”|‘[^’\n]*’)
      | (?P<symbol>\*\*|//|==|!=|<=|>=|\.\.|[-+*/%^<>=()\[\],:×÷−–≠≤≥])""",
    re.VERBOSE,
)
# Signs as they are printed, and as word processors change them.
_SPELLINGS = {"×": "*", "÷": "/", "−": "-", "–": "-", "^": "**", "≠": "!=", "≤": "<=", "≥": ">="}
_SPELLINGS |= {"True": "true", "False": "false"}
_ADVICE = {
    "!": "write factorial(n), or `not`",
    "|": "write abs(n), or `or`",
    "&": "write `and`",
    "{": "write a list in square brackets",
    '"': "the text is not closed",
    "'": "the text is not closed",
}


class Token(NamedTuple):
    # `entry`, `number`, `name`, `text` or `end`; for a keyword or a symbol, its own text.
    kind: str
    text: str
    place: Place


def tokenise(source: str, start: Place) -> list[Token]:
    tokens = []
    line, origin, position = start.line, -start.column, 0
    end = start
    while position < len(source):
        place = Place(line, position - origin, start.field)
        found = _TOKEN.match(source, position)
        if not found:
            stray = source[position]
            advice = _ADVICE.get(stray, "it has no meaning in a clue")
            raise LanguageError(f"unexpected {stray!r}: {advice}", place)
        kind, text, position = str(found.lastgroup), found[0], found.end()
        if kind == "newline":
            line, origin = line + 1, position - 1
        elif kind != "space":
            text = _SPELLINGS.get(text, text)
            tokens.append(
                Token(text if kind == "symbol" or text in KEYWORDS else kind, text, place)
            )
            end = Place(line, position - origin, start.field)
    return [*tokens, Token("end", "", end)]
