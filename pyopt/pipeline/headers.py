"""Reads what the built-in passes declare from their source, since importing them all is slow.

Their class keywords are therefore plain strings, with `name` first.
"""

from __future__ import annotations

import os

from pyopt.hints import Iterator, TypeAlias

Header: TypeAlias = "tuple[tuple[str, str], str, str, str]"
"""A pass's module and class, its summary, and what it consumes and produces."""


def read_headers(package: str, root: str) -> dict[str, Header]:
    """The passes under the folder `root` by their flags, in the order of their files' paths."""
    headers: dict[str, Header] = {}
    for path in sorted(_source_files(root)):
        module = package + path[len(root) : -len(".py")].replace(os.sep, ".")
        module = module.removesuffix(".__init__")
        with open(path, encoding="utf-8") as file:
            classes = file.read().split("\nclass ")[1:]
        for text in classes:
            header, _, body = text.partition(":\n")
            if 'name="' not in header:
                continue
            keywords = _keywords(header[header.index('name="') :])
            if keywords["name"] in headers:
                raise ValueError(f"{path}: there is already a pass called '{keywords['name']}'")
            headers[keywords["name"]] = (
                (module, header.partition("(")[0]),
                body.partition("\n")[0].strip().removeprefix('"""').removesuffix('"""'),
                keywords.get("consumes", ""),
                keywords.get("produces", ""),
            )
    return headers


def _source_files(folder: str) -> Iterator[str]:
    for entry in os.scandir(folder):
        if entry.name.removesuffix(".py").isidentifier() and entry.name != "__pycache__":
            if entry.is_dir():
                yield from _source_files(entry.path)
            elif entry.name.endswith(".py"):
                yield entry.path


def _keywords(text: str) -> dict[str, str]:
    """Reads `a="x", b="y " "z"`."""
    keywords: dict[str, str] = {}
    pieces, key = text.split('"'), ""
    for between, string in zip(pieces[::2], pieces[1::2]):
        key = between.strip(",= \n").rpartition(" ")[2] or key  # a comment may come first
        keywords[key] = keywords.get(key, "") + string
    return keywords
