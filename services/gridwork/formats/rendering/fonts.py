"""Finding installed fonts for the characters of a PDF."""

import os
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTFont

_FOLDERS = (
    "~/.local/share/fonts",
    "~/.fonts",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "~/Library/Fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    "C:/Windows/Fonts",
)
_PREFERRED = ("notosans-regular", "dejavusans", "liberationsans-regular", "arial")
_NOT_REGULAR = re.compile(r"bold|italic|oblique|light|thin|black|medium|condensed|mono|color")
_STYLE_NAMES = {"B": ("Bold",), "I": ("Italic", "Oblique"), "BI": ("BoldItalic", "BoldOblique")}


class Coverage(NamedTuple):
    # The first is the text's own font, and the others fill its gaps.
    fonts: list[Path]
    missing: set[str]


@cache
def _installed(setting: str) -> list[Path]:
    folders = setting.split(os.pathsep) if setting else _FOLDERS
    files = (path for folder in folders for path in Path(folder).expanduser().rglob("*.[ot]t[fc]"))

    def rank(path: Path) -> tuple[int, bool, bool, str]:
        name = path.stem.lower()
        preference = _PREFERRED.index(name) if name in _PREFERRED else len(_PREFERRED)
        return preference, bool(_NOT_REGULAR.search(name)), "sans" not in name, name

    return sorted(files, key=rank)


@cache
def _characters(path: Path) -> frozenset[int]:
    try:
        with TTFont(path, lazy=True, fontNumber=0) as font:
            has_outlines = "glyf" in font or "CFF " in font
            return frozenset(font.getBestCmap() or ()) if has_outlines else frozenset()
    except Exception:
        # A broken font among those installed is no reason to fail; fontTools raises many kinds.
        return frozenset()


def cover(characters: Iterable[str]) -> Coverage:
    installed = _installed(os.environ.get("GRIDWORK_FONTS", ""))
    fonts = [path for path in installed[: len(_PREFERRED)] if ord("A") in _characters(path)][:1]
    missing = set()
    for character in sorted(set(characters) - set("\n\t")):
        if any(ord(character) in _characters(path) for path in fonts):
            continue
        # A font that is named for the script knows how to shape it.
        script = unicodedata.name(character, "?").split()[0].lower()
        candidates = sorted(installed, key=lambda path: script not in path.stem.lower())
        found = next((path for path in candidates if ord(character) in _characters(path)), None)
        if found:
            fonts.append(found)
        else:
            missing.add(character)
    return Coverage(fonts, missing)


def styled(font: Path, style: str) -> Path:
    """The bold or italic file beside a font, or else the font itself."""
    family = font.stem.removesuffix("-Regular")
    beside = (font.with_stem(f"{family}-{name}") for name in _STYLE_NAMES.get(style, ()))
    return next((path for path in beside if path.exists()), font)
