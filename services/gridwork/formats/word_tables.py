"""Word lists (`WORD` or `WORD;50`), and tables of clues and answers as spreadsheets save them."""

import contextlib
import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from gridwork.errors import InvalidInputError
from gridwork.formats.delimited import Row, rows_in
from gridwork.formats.word_lists import DEFAULT_SCORE, Listing

_DELIMITERS = "\t;,|"
_SAMPLED_ROWS = 200
# Titles and notes may stand above the headings.
_HEADING_ROWS = 10
_HEADINGS = {
    "keyword": {
        "clue",
        "keyword",
        "key",
        "hint",
        "definition",
        "question",
        "nøkkelord",
        "stikkord",
        "nøkkel",
        "ledetråd",
        "spørsmål",
    },
    "word": {"answer", "word", "solution", "entry", "svar", "løsning", "løsningsord", "ord"},
    "score": {"score", "rating", "poeng"},
    "title": {"title", "puzzle", "tittel"},
    "date": {"date", "year", "dato"},
}
_SCORE = re.compile(r"[+-]?\d{1,9}(?:[.,]\d*)?(?:[eE][+-]?0?\d)?")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n')
# A spreadsheet runs a cell that starts with one of these. An apostrophe before it makes it text.
_FORMULA = re.compile(r"'*[=+\-@]")
# What a spreadsheet saves for a formula that failed.
_FAILED_FORMULA = re.compile(r"#(?:N/A|(?:NAME|NAVN)\?|(?:REF|VALUE|VERDI|DIV/0|NUM|NULL|ERROR)!)")
_SCORED_LINE = re.compile(r"([^,\t|]*[^\W\d] *)[,\t|] *(\d{1,3})")
_CODE_FENCE = re.compile(r"^```[\w-]*[ \t]*$", re.MULTILINE)
_TOTAL = re.compile(r"(?i)(?:(?:grand |sub-?)?total[st]?|sum|i alt)[:.]?")
# Their letters would become part of the word.
_MARKUP = re.compile(r"\x1b\[|</[a-zA-Z]+>|&[a-z]{2,8};")
_SPACED_LINE = re.compile(r"([^;]*[^\s;:])[\s:]+(-?\d{1,3})")


class _Layout(NamedTuple):
    word: int
    keyword: int | None = None
    score: int | None = None
    # The last line of the title or the headings, or 0.
    after_line: int = 0
    headings: Sequence[str] = ()
    title: int | None = None
    date: int | None = None


# A row's word, keyword, score as it is written, line, title and date.
_Cells = tuple[str, str, str, int, str, str]


def read_rows(text: str, *, is_list: bool | None = None) -> Iterator[Listing]:
    """`is_list` says whether rows with no headings are words and scores, or clues and answers."""
    text = _CODE_FENCE.sub("", text) if "```" in text else text
    total = part = highest = 0.0
    for row in _read_table(text, is_list):
        if isinstance(row, Listing):
            yield row
            continue
        word, keyword, written, line, title, date = row
        if not word.isalnum() and _MARKUP.search(word):
            yield Listing("", place=str(line), reason=f"{word[:40]!r} has markup in it")
        elif not written:
            yield Listing(word, keyword, DEFAULT_SCORE, str(line), title, date)
        elif (score := _score_in(written, line)) > highest and (
            not keyword and _is_total(word, score, total, part)
        ):
            part = 0
            yield Listing("", place=str(line), reason="it is the total of the scores above")
        else:
            total, part, highest = total + score, part + score, max(highest, score)
            yield Listing(word, keyword, round(score), str(line), title, date)


def _is_total(word: str, score: float, *sums: float) -> bool:
    """TOTAL and SUM are words too, so only the arithmetic tells."""
    return bool(_TOTAL.fullmatch(word)) and any(abs(score - own) <= 0.5 for own in sums)


def _read_table(text: str, is_list: bool | None) -> Iterator[_Cells | Listing]:
    """A Listing is a row that is already known to be passed over."""
    if hint := _EXCEL_HINT.match(text):
        delimiter, text = hint[1], text[hint.end() - 1 :]
    else:
        delimiter = _likeliest_delimiter(text)
    sample = _sample(text, delimiter)
    layout = _headed_layout(sample) or _bare_layout(sample, is_list)
    if layout.keyword is None and layout.score is None and not layout.after_line:
        yield from _read_lines(text)
        return
    width = max(len(layout.headings), _usual_width(sample))
    is_shifted = _shift_test(text, delimiter, layout, sample)
    for line, cells in rows_in(text, delimiter):
        # Joined files repeat their headings.
        is_heading = line <= layout.after_line or cells == layout.headings
        if is_heading or (layout.keyword is None and _is_comment(cells)):
            continue
        if layout.keyword is not None and len(cells) > width:
            raise InvalidInputError(
                f"the row has more columns than the others: quote a clue that has a {delimiter!r}",
                place=str(line),
            )
        if is_shifted(line, cells):
            raise InvalidInputError(
                f"the row's columns seem shifted: quote a clue that has a {delimiter!r}",
                place=str(line),
            )
        word, keyword, score = (_cell(cells, column) for column in layout[:3])
        if word.startswith("#") and _FAILED_FORMULA.fullmatch(word):
            word = ""
        yield word, keyword, score, line, _cell(cells, layout.title), _cell(cells, layout.date)


def _shift_test(
    text: str, delimiter: str, layout: _Layout, sample: Sequence[Row]
) -> Callable[[int, list[str]], bool]:
    """A spare column hides a clue that was split. Then its row is unlike the table's others."""
    clue = layout.keyword
    if clue is None or delimiter == "\t":
        return lambda _, __: False
    lines = text.split("\n")
    rows = [(line, cells) for line, cells in sample if line > layout.after_line]
    capitalised = sum(_cell(cells, layout.word).isupper() for _, cells in rows)

    def goes_on_after_space(line: int) -> bool:
        *before, after = lines[line - 1].split(delimiter, clue + 1)
        return bool(before) and '"' not in "".join(before) and bool(re.match(r' [^\s"]', after))

    # The headings show the table's habit too, which counts in a table of one row.
    spaced = sum(goes_on_after_space(line) for line, _ in sample)

    followed_by_capitals = sum(
        "".join(cells[layout.word + 1 : layout.word + 2]).isupper() and cells[layout.word].isupper()
        for _, cells in sample
    )

    def is_shifted(line: int, cells: list[str]) -> bool:
        if len(cells) < max(layout.word, clue) + 2:
            return False
        word, following = cells[layout.word : layout.word + 2]
        if layout.word > clue and 2 * capitalised >= len(rows) and word.isupper():
            return False
        if 2 * spaced <= len(sample) and goes_on_after_space(line):
            return not _SCORE.fullmatch(cells[-1]) or len(cells) > max(layout.word, clue) + 2
        return (
            layout.word > clue
            and 2 * capitalised >= len(rows)
            and following.isupper()
            and 2 * followed_by_capitals <= len(rows)
            and word != word.upper()
        )

    return is_shifted


def write_table(listings: Iterable[Listing]) -> bytes:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(("clue", "answer", "score"))
    writer.writerows((_inert(each.keyword), _inert(each.word), each.score) for each in listings)
    return output.getvalue().encode()


def write_list(listings: Iterable[Listing]) -> bytes:
    output = io.StringIO()
    writer = csv.writer(output, delimiter=";", lineterminator="\n")
    writer.writerows((_inert(listing.word), listing.score) for listing in listings)
    return output.getvalue().encode()


def _inert(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def _cell(cells: Sequence[str], column: int | None) -> str:
    text = cells[column] if column is not None and column < len(cells) else ""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _read_lines(text: str) -> Iterator[_Cells | Listing]:
    """A plain list, in which a word may still have a score."""
    # In most lists CATCH 22 is a phrase. In one whose lines mostly end so, that is a score.
    head = [own for own in map(str.strip, text[:10_000].split("\n")) if own and own[0] != "#"]
    is_spaced = 2 * sum(bool(_SPACED_LINE.fullmatch(own)) for own in head) > len(head)
    scored_line = _SPACED_LINE if is_spaced else _SCORED_LINE
    heading = head[0] if _is_headed(head) else None
    for line, content in enumerate(io.StringIO(text), 1):
        if heading and content.strip() == heading:
            yield Listing("", place=str(line), reason=f"{heading!r} looks like a heading")
            heading = None
            continue
        word, _, score = content.strip().partition(";")
        if not score and not word.isalnum() and (scored := scored_line.fullmatch(word)):
            word, score = scored.groups()
        if word and not word.startswith("#"):
            yield word.strip('",\t '), "", score.partition(";")[0].strip(), line, "", ""


def _is_headed(lines: Sequence[str]) -> bool:
    """`Word` over a column of capitals is its heading, but WORD there is a word."""
    if len(lines) < 3 or lines[0].casefold().strip('"').removesuffix("s") not in _HEADINGS["word"]:
        return False
    rest = "".join(lines[1:])
    return any(case(rest) and not case(lines[0]) for case in (str.isupper, str.islower))


def _sample(text: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    # The delimiter may be the wrong one. Reading with the right one reports any real fault.
    with contextlib.suppress(InvalidInputError):
        rows.extend(itertools.islice(rows_in(text[:100_000], delimiter), _SAMPLED_ROWS))
    if not rows and '"' in text[:100_000]:
        # Or a table whose first row is the faulty one would pass for a list.
        return _sample(text[:100_000].replace('"', ""), delimiter)
    return rows


def _is_comment(cells: Sequence[str]) -> bool:
    return cells[0].startswith("#") and (len(cells) == 1 or not _SCORE.fullmatch(cells[1]))


def _usual_width(sample: Sequence[Row]) -> int:
    widths = Counter(len(cells) for _, cells in sample if len(cells) > 1 or not _is_comment(cells))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _likeliest_delimiter(text: str) -> str:
    def merit(delimiter: str) -> tuple[bool, int]:
        sample = _sample(text, delimiter)
        width = _usual_width(sample)
        agreeing = sum(len(cells) == width for _, cells in sample) if width > 1 else 0
        layout = _headed_layout(sample)
        return layout is not None and layout[1:3] != (None, None), agreeing

    return max(_DELIMITERS, key=merit)


def _headed_layout(sample: Sequence[Row]) -> _Layout | None:
    for at, (line, cells) in enumerate(sample[:_HEADING_ROWS]):
        names = [cell.casefold().strip(" :*#").removesuffix("s") for cell in cells]
        columns = {
            part: next((column for column, name in enumerate(names) if name in known), None)
            for part, known in _HEADINGS.items()
        }
        word, keyword, score = columns["word"], columns["keyword"], columns["score"]
        if word is None or (keyword, score) == (None, None):
            continue
        layout = _Layout(word, keyword, score, line, cells, columns["title"], columns["date"])
        is_set_off = at == 0 or sample[at - 1][0] < line - 1
        if is_set_off or all(len(above) < len(cells) for _, above in sample[:at]):
            return layout
        # Among other rows, `key,solution` is a clue and its answer. These were sorted with them.
        if {"clue", "answer"} <= set(names):
            return layout._replace(after_line=_last_title_line(sample))
    return None


def _bare_layout(sample: Sequence[Row], is_list: bool | None) -> _Layout:
    width = _usual_width(sample)
    rows = [cells for _, cells in sample if len(cells) == width]
    if width < 2:
        if is_list is False:
            raise InvalidInputError("expected a column of clues and a column of answers", place="1")
        return _Layout(0)

    def holds_scores(column: int) -> bool:
        return 2 * sum(bool(_SCORE.fullmatch(cells[column])) for cells in rows) >= len(rows)

    if is_list or (is_list is None and holds_scores(1)):
        return _Layout(0, score=1, after_line=_last_title_line(sample))
    if width > 3 or (width == 3 and not holds_scores(2)):
        raise InvalidInputError(
            f"there are {width} columns: add a first row that heads two of them clue and answer",
            place=str(sample[0][0]),
        )
    # Some tables put the answer first. Answers are the column that has no spaces.
    spaced = [sum(" " in cells[column] for cells in rows) for column in (0, 1)]
    answer = 0 if spaced[0] == 0 and 2 * spaced[1] > len(rows) > 4 else 1
    return _Layout(answer, 1 - answer, 2 if width == 3 else None, _last_title_line(sample))


def _last_title_line(sample: Sequence[Row]) -> int:
    """Lone cells at the top are a title if an empty row sets them off from the rest."""
    for (line, cells), (next_line, next_cells) in itertools.pairwise(sample[:_HEADING_ROWS]):
        if len(cells) > 1:
            break
        if next_line > line + 1 and len(next_cells) > 1:
            return line
    return 0


def _score_in(text: str, line: int) -> float:
    if _SCORE.fullmatch(text) and abs(score := float(text.replace(",", "."))) < 2**31 - 0.5:
        return score
    raise InvalidInputError(f"the score {text[:40]!r} is not a number", place=str(line))
