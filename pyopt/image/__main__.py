"""Checks source against the image's rules, or writes the image."""

from __future__ import annotations

import argparse
import gc
import sys
from pathlib import Path

from pyopt.image.build import HOME, image_of, storable_modules
from pyopt.image.guards import add_guards
from pyopt.image.statements import Refusal
from pyopt.image.survey import Survey


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pyopt.image", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("paths", nargs="*", type=Path, default=[], help="check only these")
    choice.add_argument("-o", dest="output", type=Path, help="write the image to this file")
    parser.add_argument("-v", action="store_true", help="list the statements that run on import")
    arguments = parser.parse_args()
    gc.disable()
    names = [name for name in storable_modules() if _is_chosen(name, arguments.paths)]
    if not names:
        parser.error("none of these is a source file or folder that goes into the image")
    try:
        modules = Survey(names).modules
    except Refusal as refusal:
        sys.exit(str(refusal))
    for found in modules.values() if arguments.v else ():
        for statement in found.statements:
            if statement.runs_on_import:
                print(f"{found.path}:{statement.nodes[0].lineno}: runs on import")
    if arguments.output:
        add_guards(modules)
        arguments.output.parent.mkdir(parents=True, exist_ok=True)
        arguments.output.write_bytes(image_of(modules))
    gc.freeze()  # or the collection at exit would take as long as all the rest


def _is_chosen(name: str, paths: list[Path]) -> bool:
    place = (HOME / name.replace(".", "/")).resolve()
    files = place.with_suffix(".py"), place / "__init__.py"
    return not paths or any(file.is_relative_to(path.resolve()) for file in files for path in paths)


main()
