"""The built-in genres, a module for each family."""

from gridwork.checking.genres import division, latin, loops, others, paths, placement, shading

BUILT_IN = tuple(
    genre
    for module in (division, latin, loops, others, paths, placement, shading)
    for genre in module.GENRES
)
