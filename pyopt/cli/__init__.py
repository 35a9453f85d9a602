"""The commands: pyopt, pytranslate and pyrun."""

import gc
import sys

INTERRUPTED = 130


def start(module: str) -> None:
    """Runs the command in `module` as the whole of this process."""
    gc.disable()  # modules and IR live until exit, so collecting would only rescan them
    try:
        _use_huge_pages()
        from pyopt.image import loader

        loader.install()
        __import__(module)
        sys.modules[module].main()
    except KeyboardInterrupt:  # before the command has begun, as while a plugin loads
        print(f"{sys.argv[0].rpartition('/')[2]}: interrupted", file=sys.stderr)
        sys.exit(INTERRUPTED)


def _use_huge_pages() -> None:
    """Page faults and misses of the TLB would take a tenth of a run."""
    try:
        from pyopt.tuning import use_huge_pages
    except ImportError:  # the core is not compiled
        return
    use_huge_pages()
