"""Runs a command and prints its exit status, CPU and wall seconds, and peak memory in bytes.

Usage: python -I -S launcher.py OUTPUT PROGRAM [ARGUMENT...]

A child's peak memory starts from its parent's, so the parent has to be a process that is smaller
than any that it measures: this one, which imports next to nothing.
"""

from __future__ import annotations

import os
import sys
import time


def main(output: str, *command: str) -> None:
    redirect = (os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)
    start = time.perf_counter()
    child = os.posix_spawn(command[0], command, os.environ, file_actions=[redirect])
    _, status, usage = os.wait4(child, 0)
    wall_seconds = time.perf_counter() - start
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(
        os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, wall_seconds, peak_bytes
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
