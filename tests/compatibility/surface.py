"""What programs can rely on, besides the Protobuf API: commands, options, settings and names."""

import inspect

import typer.main

import gridwork
from gridwork.cli.main import application
from gridwork.formats.registry import FORMATS
from gridwork.runtime.settings import Settings


def _command_lines(command, words):
    yield " ".join(words)
    for parameter in command.params:
        for option in (*parameter.opts, *parameter.secondary_opts):
            if option.startswith("-"):
                yield " ".join([*words, option])
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from _command_lines(subcommand, [*words, name])


def _python_names(value, name):
    yield name
    if inspect.isfunction(value) or (inspect.isclass(value) and "__init__" in vars(value)):
        for position, parameter in enumerate(inspect.signature(value).parameters.values()):
            place = "*" if parameter.kind is parameter.KEYWORD_ONLY else position
            yield f"{name}({place}: {parameter.name})"
    if inspect.isclass(value) or inspect.ismodule(value):
        for member, inner in vars(value).items():
            if member[0] != "_" and getattr(inner, "__module__", "").startswith("gridwork"):
                yield from _python_names(inner, f"{name}.{member}")


def public_surface():
    return {
        *_command_lines(typer.main.get_command(application()), ["gridwork"]),
        *(f"format {name}" for name in FORMATS),
        *(f"GRIDWORK_{name.upper()}" for name in Settings.model_fields),
        *(
            line
            for n in gridwork.__all__
            for line in _python_names(getattr(gridwork, n), f"gridwork.{n}")
        ),
    }
