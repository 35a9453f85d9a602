"""Runs lit tests, and lists the ops, folds, patterns and passes that they never exercise.

python -m tests.rules                        all tests, all sources
python -m tests.rules dialects/tensor        the tests at the mirrored path, for this source
python -m tests.rules transforms/linalg tests/lit/passes/linalg tests/lit/run
python -m tests.rules tests/lit/run          only runs the tests
"""

import argparse
import sys
import tempfile
from pathlib import Path

import lit.main

from tests.environment import ROOT
from tests.rules import commands, recording

LIT_ROOT = ROOT / "tests" / "lit"


def run_lit(*arguments):
    """Whether the tests pass."""
    sys.argv[1:] = ["--verbose", "--succinct", "--no-progress-bar", *map(str, arguments)]
    try:
        lit.main.main()
    except SystemExit as request:
        return not request.code
    return True


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="*", type=lambda path: Path(path).resolve())
    parser.add_argument("-j", "--workers", type=int, default=1)
    arguments, lit_options = parser.parse_known_args()
    if strays := [p for p in arguments.paths if not (p.exists() and p.is_relative_to(ROOT))]:
        parser.error(f"{strays[0]} is not in the checkout")
    paths = arguments.paths or [ROOT]
    sources = [path.relative_to(ROOT) for path in paths if not path.is_relative_to(LIT_ROOT)]
    tests = [path for path in paths if path.is_relative_to(LIT_ROOT)]

    with tempfile.NamedTemporaryFile() as file:
        log = recording.Log(Path(file.name))
        recording.watch_rewrites(log)
        commands.import_tools()
        recording.watch_ops(log)
        recording.watch_passes(log)
        commands.keep_tools_in_process()
        tests = tests or [LIT_ROOT / source for source in sources]
        passed = run_lit(f"--workers={arguments.workers}", *lit_options, *tests)
        unexercised = [
            rule
            for rule in log.unexercised()
            if any(Path(rule.partition(":")[0]).is_relative_to(source) for source in sources)
        ]
    print(*unexercised, f"Unexercised rules: {len(unexercised)}" if sources else "", sep="\n")
    return 0 if passed and not unexercised else 1


if __name__ == "__main__":
    sys.exit(main())
