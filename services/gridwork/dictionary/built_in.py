"""The read-only dictionaries. Thesauri are read where the system keeps them, and never copied."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Protocol

from gridwork.dictionary.sources.mythes import MyThes
from gridwork.dictionary.sources.wordnet import DATA_FILES, wordnet_in_folder
from gridwork.formats.word_lists import Listing

ONLINE = "gratiskryssord"


class Thesaurus(Protocol):
    def look_up(self, keyword: str) -> Iterator[Listing]: ...


@dataclass(frozen=True)
class BuiltIn:
    language: str
    credit: str
    # A thesaurus's file or folder, under a system data folder.
    path: str = ""
    open_thesaurus: Callable[[Path], Thesaurus] | None = None
    # Whether it is wordfreq's list for its language.
    by_frequency: bool = False


def _mythes_in_file(path: Path) -> MyThes:
    return MyThes(path.read_bytes())


def _wordnet_beside(path: Path) -> Thesaurus:
    return wordnet_in_folder(path.parent)


_WORDFREQ = "wordfreq, by Robyn Speer; data under CC BY-SA 4.0"
# In the order that they are searched.
BUILT_INS = {
    ONLINE: BuiltIn("nb", "gratiskryssord.no: the keywords that were looked up there"),
    "wordfreq-en": BuiltIn("en", _WORDFREQ, by_frequency=True),
    "wordfreq-nb": BuiltIn("nb", _WORDFREQ, by_frequency=True),
    "wordnet": BuiltIn(
        "en", "WordNet 3.0, Princeton University", f"wordnet/{DATA_FILES['n']}", _wordnet_beside
    ),
    "mythes-en": BuiltIn(
        "en", "the system's English MyThes", "mythes/th_en_US_v2.dat", _mythes_in_file
    ),
    "mythes-nb": BuiltIn(
        "nb", "the system's Norwegian MyThes (GPL)", "mythes/th_nb_NO_v2.dat", _mythes_in_file
    ),
}


def _find(path: str) -> Path | None:
    folders = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return next((found for folder in folders if (found := Path(folder, path)).is_file()), None)


@cache
def offered() -> dict[str, BuiltIn]:
    """Those whose data this machine has."""
    return {name: each for name, each in BUILT_INS.items() if not each.path or _find(each.path)}


@cache
def _thesaurus(name: str) -> Thesaurus:
    built_in, path = BUILT_INS[name], _find(BUILT_INS[name].path)
    assert built_in.open_thesaurus and path
    return built_in.open_thesaurus(path)


def suggestions(name: str, keywords: list[str]) -> dict[str, list[Listing]]:
    """A thesaurus's words for each folded keyword. The first call in a process reads its files."""
    return {keyword: list(_thesaurus(name).look_up(keyword)) for keyword in keywords}


def frequent_words(language: str) -> Iterator[tuple[str, int]]:
    """Words from the most frequent down, each with ten times its Zipf frequency as its score."""
    from wordfreq import get_frequency_list

    for centibels, words in enumerate(get_frequency_list(language)):
        # The rest are numbers, addresses, emoji and contractions.
        yield from ((word, (900 - centibels) // 10) for word in words if word.isalpha())
