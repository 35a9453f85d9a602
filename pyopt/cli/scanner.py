"""Reads a command line by LLVM's conventions, which click's own parser does not follow."""

from __future__ import annotations

import os

from pyopt.compat.flags import explain_lacking_pass, explain_missing_pass
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.ir import CompileError
from pyopt.pipeline.options import UsageError, did_you_mean
from pyopt.syntax.foreign import NOT_UTF8, is_not_utf8
from pyopt.syntax.loading import decode_source

if TYPE_CHECKING:
    from pyopt.cli.command import Command

_TYPOGRAPHIC_DASHES = ("\u2013", "\u2014", "\u2212")  # what a web page makes of "--"


def scan(command: Command, arguments: Sequence[str]) -> None:
    """Sets the options and the input of `command` from `arguments`.

    A flag has one dash or two. Its value follows `=`, or is the next word if it cannot do without.
    """
    options = dict(command.options)
    for declared in command.options.values():
        options.update(dict.fromkeys(declared.aliases, declared))
    inputs: list[str] = []
    given: set[str] = set()
    extra_flags: list[tuple[str, str, str]] = []  # a plugin that is named later may define them
    words = iter(_expand_response_files(arguments, ()))
    for word in words:
        if word == "--":
            inputs.extend(words)
            break
        if word.startswith(_TYPOGRAPHIC_DASHES) and not os.path.exists(word):
            meant = "--" + word.lstrip("-" + "".join(_TYPOGRAPHIC_DASHES))
            raise UsageError(f"'{word}' starts with a typographic dash; did you mean '{meant}'?")
        if word == "-" or not word.startswith("-"):
            inputs.append(word)
            continue
        name, equals, value = word[2 if word.startswith("--") else 1 :].partition("=")
        if name in options:
            declared = options[name]
            text = value if equals else declared.bare
            text = next(words, None) if text is None else text
            if text is None:
                raise UsageError(f"for the {word} option: requires a value!")
            command.set_option(declared, text)
            given.add(declared.name)
        elif word.startswith("-I"):
            command.set_option(options["I"], word[2:])
        else:
            extra_flags.append((word, name, value))
    command.load_plugins()
    for word, name, value in extra_flags:
        if not command.take_extra_flag(name, value):
            raise _unknown_flag(command, word, name)
    for name, needed in command.dependent_flags.items():
        if name in given and needed not in given:
            command.complain(f"warning: --{name} does nothing without --{needed}")
    if len(inputs) > 1:
        raise UsageError(f"Too many positional arguments specified! Got {', '.join(inputs)}")
    command.input_path = inputs[0] if inputs else "-"


def _unknown_flag(command: Command, word: str, name: str) -> UsageError:
    if name in command.refused_flags:
        return UsageError(f"--{name}: {command.refused_flags[name]} is not supported")
    known = [*command.options, *command.extra_flags()]
    owner = _owner_of(name)
    if not owner and (message := explain_lacking_pass(name)):
        return UsageError(message)
    reason = owner or explain_missing_pass(name) or did_you_mean(name, known, "--")
    return UsageError(f"Unknown command line argument '{word}'{reason}")


def _owner_of(flag: str) -> str:
    """The end of a message that names the command that has `flag`, if one does."""
    from pyopt.cli import opt, run, translate  # they import this module

    for other in (opt.Opt(), translate.Translate(), run.Run()):
        if flag in other.options or flag in other.extra_flags():
            return f"; it is a flag of {other.program}"
    return ""


def _expand_response_files(arguments: Sequence[str], enclosing: tuple[str, ...]) -> list[str]:
    """`arguments`, with each `@file` replaced by the words in that file."""
    words: list[str] = []
    for argument in arguments:
        if not argument.startswith("@") or not os.path.lexists(argument[1:]):
            words.append(argument)  # with an @, perhaps the input's name or a flag's value
        elif argument in enclosing:
            raise UsageError(f"response file '{argument[1:]}' includes itself")
        else:
            words += _expand_response_files(_read_words(argument[1:]), (*enclosing, argument))
    return words


def _read_words(path: str) -> list[str]:
    import shlex

    try:
        with open(path, "rb") as file:
            text = decode_source(path, file.read()).text
        if is_not_utf8(text):
            raise ValueError(NOT_UTF8)
        return shlex.split(text)
    except (OSError, ValueError, CompileError) as error:
        raise UsageError(f"cannot read response file '{path}': {error}") from None
