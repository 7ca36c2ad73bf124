"""Exolve, bare or inside a web page."""

from gridwork.formats.exolve.read import read_exolve
from gridwork.formats.exolve.sections import looks_like_exolve
from gridwork.formats.exolve.write import write_exolve, write_exolve_page
from gridwork.formats.format import Format

EXOLVE = Format(
    name="exolve",
    title="Exolve",
    extensions=(".exolve",),
    sniff=looks_like_exolve,
    read=read_exolve,
    write=write_exolve,
)

EXOLVE_PAGE = Format(
    name="exolve-html",
    title="Exolve, inside a web page",
    extensions=(".html",),
    media_type="text/html; charset=utf-8",
    read=read_exolve,
    write=write_exolve_page,
)
