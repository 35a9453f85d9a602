"""The commands: pyopt, pytranslate and pyrun."""

import gc
import sys

from pyopt.cli import importer


def start(module: str) -> None:
    """Runs the command in `module` as the whole of this process."""
    gc.disable()  # modules and IR live until exit, so collecting would only rescan them
    importer.install()
    __import__(module)
    sys.modules[module].main()
