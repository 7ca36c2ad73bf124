"""The quick way through an xd file's clues, when each light has one in plain words."""

from collections.abc import Sequence

from gridwork.formats.xd.markup import JOINER, MARKDOWN
from gridwork.puzzle.numbering import Light
from gridwork.puzzle.ordinary import lights_by_list, plain_clues
from gridwork.v1 import crossword_pb2 as pb


def _is_literal(texts: str) -> bool:
    return texts.isprintable() and not any(mark in texts for mark in ("{", "}", "\\", "^", JOINER))


def may_be_markdown(text: str) -> bool:
    # Searching costs more than all the rest, so it waits for a line with a pair of marks.
    lines = text.replace("\\", "\n").split("\n")
    likely = (x for x in lines if "~" in x.replace(" ~ ", "") or "*" in x or "/" in x)
    return any(map(MARKDOWN.search, likely))


def write_ordinary_clues(
    crossword: pb.Crossword, lights: list[Light], letters: Sequence[str]
) -> str | None:
    """The crossword's entries must be `lights`. None if its clues are not ordinary."""
    lists = lights_by_list(lights)
    if len(lists) != len(crossword.clue_lists):
        return None
    groups = []
    for (direction, own), clue_list in zip(lists, crossword.clue_lists, strict=True):
        clues = list(clue_list.clues)
        try:
            texts = [clue.text.spans[0].text for clue in clues]
        except IndexError:
            return None
        if len(texts) != len(own) or not _is_literal("".join(texts)):
            return None
        texts = [
            f"{t} ({e})" if (e := c.enumeration) else t for t, c in zip(texts, clues, strict=True)
        ]
        plain = pb.ClueList(direction=direction)
        plain.MergeFromString(
            plain_clues(tuple([(lights[i][0], i, t) for i, t in zip(own, texts, strict=True)]))
        )
        if plain != clue_list:
            return None
        letter = "A" if direction == pb.DIRECTION_ACROSS else "D"
        lines = []
        for index, text in zip(own, texts, strict=True):
            number, _, cells = lights[index]
            answer = "".join(letters[cells.start : cells.stop : cells.step])
            lines.append(f"{letter}{number}. {text} ~ {answer}")
        groups.append("\n".join(lines))
    return "\n\n".join(groups)


def read_ordinary_clues(
    lines: Sequence[str], crossword: pb.Crossword, lights: list[Light], letters: Sequence[str]
) -> bool:
    """Adds the clues and returns True, or else changes nothing."""
    if len(lines) != len(lights) or not _is_literal("".join(lines)):
        return False
    waiting = iter(lines)
    lists = []
    for direction, own in lights_by_list(lights):
        letter = "A" if direction == pb.DIRECTION_ACROSS else "D"
        clues = []
        for index, line in zip(own, waiting, strict=False):
            number, _, cells = lights[index]
            name, _, rest = line.partition(". ")
            text, tilde, answer = rest.rpartition(" ~ ")
            is_own = answer == "".join(letters[cells.start : cells.stop : cells.step])
            if not (tilde and is_own and name == f"{letter}{number}"):
                return False
            clues.append((number, index, text.strip()))
        lists.append((direction, plain_clues(tuple(clues))))
    for direction, wire in lists:
        crossword.clue_lists.add(direction=direction).MergeFromString(wire)
    return True
