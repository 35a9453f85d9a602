"""The library as a guest: it does not fork its host, and works however the host forks."""

import sys

PRELUDE = """
import os, signal, threading, pyopt
SOURCE = "func.func @f(%x: i32) -> i32 { return %x : i32 }"
"""


def python(run, script):
    return run(sys.executable, "-W", "error::ResourceWarning", "-c", PRELUDE + script, timeout=60)


def test_compiling_neither_forks_nor_leaves_a_child(run):
    script = """
os.register_at_fork(before=lambda: print("forked"))
print(pyopt.jit(SOURCE).f(1))
try:
    os.wait()
except ChildProcessError:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    print(pyopt.jit(SOURCE).f(2))"""
    result = python(run, script)
    assert (result.stdout, result.stderr) == ("1\n2\n", "")


def test_a_fork_compiles_though_another_thread_was_compiling(run):
    script = """
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
pyopt.jit(SOURCE)
many = "".join(SOURCE.replace("@f", f"@f{i}") for i in range(50))
thread = threading.Thread(target=pyopt.jit, args=[many])
thread.start()
if os.fork() == 0:
    print(pyopt.jit(SOURCE).f(3), flush=True)
    os._exit(0)
thread.join()"""
    assert python(run, script).stdout == "3\n"
