"""Notes, in a file that all processes share, which rules exist and which have done something.

It replaces methods of the core, which therefore must not be compiled.
"""

import functools
import inspect
import traceback
from pathlib import Path

import pyopt
from pyopt.ir.dialect import loaded_dialects
from pyopt.pipeline import CompositePass, registered_passes
from pyopt.rewrite import PatternSet, folds
from tests.environment import ROOT

_REGISTRIES = (__name__, PatternSet.__module__, type(folds).__module__)


class Log:
    """A rule is known by its complaint, such as `dialects/x/folds.py:9: fold_y never folds x.y`."""

    def __init__(self, path):
        self.path = path
        self._written = set()

    def expect(self, rule):
        self._write(f"- {rule}\n")

    def note(self, rule):
        self._write(f"+ {rule}\n")

    def unexercised(self):
        lines = set(self.path.read_text().splitlines())
        return sorted(line[2:] for line in lines if f"+{line[1:]}" not in lines)

    def _write(self, line):
        if line not in self._written:
            self._written.add(line)
            with self.path.open("a") as file:
                file.write(line)


def _source(file):
    """The path in the checkout of a file of the product; None for a plugin's."""
    package = Path(pyopt.__file__).parent
    if not Path(file).is_relative_to(package):
        return None
    return (ROOT / "pyopt" / Path(file).relative_to(package)).resolve().relative_to(ROOT)


def watch_rewrites(log):
    """Folds and patterns count when they return something. Call this before any is defined."""
    watched = {}

    def watch(function, kind, complaint):
        frames = (frame for frame, _ in traceback.walk_stack(None))
        site = next(f for f in frames if not f.f_globals["__name__"].startswith(_REGISTRIES))
        source = _source(site.f_code.co_filename)
        if source is None or function in watched:
            return
        name = getattr(function, "__name__", "pattern")
        op = kind if isinstance(kind, str) else kind.__name__
        rule = f"{source}:{site.f_lineno}: {name} on {op} never {complaint}"
        log.expect(rule)

        @functools.wraps(function)
        def noting(*arguments):
            outcome = function(*arguments)
            if outcome is not None:
                log.note(rule)
            return outcome

        watched[function] = noting

    add_fold, find_fold = folds.add, folds.for_definition
    add_pattern, find_patterns = PatternSet.add, PatternSet.for_definition

    def add_watched_fold(kind, fold):
        watch(fold, kind, "folds")
        add_fold(kind, fold)

    def add_watched_pattern(self, kind, pattern, *arguments, **options):
        watch(pattern, kind, "applies")
        add_pattern(self, kind, pattern, *arguments, **options)

    folds.add, PatternSet.add = add_watched_fold, add_watched_pattern
    folds.for_definition = lambda op: watched.get(fold := find_fold(op), fold)
    PatternSet.for_definition = lambda self, op: [
        watched.get(pattern, pattern) for pattern in find_patterns(self, op)
    ]


def watch_ops(log):
    """An op counts when `pyopt` reads it from a pipe, or checks it with --verify-roundtrip."""
    from pyopt.cli.opt import Opt  # not before `watch_rewrites`

    rules = {}
    for dialect in loaded_dialects():
        for name, definition in dialect.ops.items():
            source = _source(inspect.getfile(definition.op_class))
            rules[name] = f"{source}: {name} is never round-tripped"
            log.expect(rules[name])
    convert = Opt.convert

    def noting(self, parsed, output):
        if self.input_path == "-" or self.verify_roundtrip:
            for name in rules.keys() & {op.name for op in parsed.op.walk()}:
                log.note(rules[name])
        convert(self, parsed, output)

    Opt.convert = noting


def watch_passes(log):
    """A pass counts when it changes the IR; one that only reads it, or is a pipeline, if used."""
    classes = {flag: entry.load() for flag, entry in registered_passes().items()}
    hooks = {cls: "expand" if issubclass(cls, CompositePass) else "run" for cls in classes.values()}
    methods = {cls: getattr(cls, hook) for cls, hook in hooks.items()}  # one may inherit another's
    for flag, cls in classes.items():
        rule = f"{_source(inspect.getfile(cls))}: --{flag} never does anything"
        log.expect(rule)
        setattr(cls, hooks[cls], _noting_changes(cls, methods[cls], log, rule))


def _noting_changes(cls, method, log, rule):
    def noting(self, *root):
        before = [_contents(op) for op in root]
        outcome = method(self, *root)
        if cls.read_only or not root or before != [_contents(op) for op in root]:
            log.note(rule)
        return outcome

    return noting


def _contents(root):
    return [
        (op, op.parent, op.operands, op.types, op.attr_table, op.successors, op.location)
        for op in root.walk()
    ]
