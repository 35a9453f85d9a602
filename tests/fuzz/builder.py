"""Writes random programs as text, and tracks which values are in scope."""

from __future__ import annotations

import itertools
import math
import random
from contextlib import contextmanager
from dataclasses import dataclass, replace


def joined(items, separator=", "):
    return separator.join(map(str, items))


def listed(items):
    return f"[{joined(items)}]"


def types_of(values):
    return joined(value.type for value in values)


def typed(values):
    """`%a, %b : i32, f32`, or nothing for no values."""
    return f"{joined(values)} : {types_of(values)}" if values else ""


def declared(values):
    """`%a: i32, %b: f32`."""
    return joined(f"{value}: {value.type}" for value in values)


def bound(arguments, initial):
    """`%a = %x, %b = %y`."""
    return joined(f"{argument} = {value}" for argument, value in zip(arguments, initial))


def affine_map(rank, results):
    return f"affine_map<({joined(f'd{i}' for i in range(rank))}) -> ({joined(results)})>"


@dataclass(frozen=True)
class Type:
    """A scalar or shaped type. The shape is always known here, even where the text says `?`."""

    element: str
    container: str = ""
    shape: tuple[int, ...] = ()
    dynamic: bool = False
    # The strides and then the offset of a memref, None standing for `?`; empty for the identity.
    layout: tuple[int | None, ...] = ()

    def __str__(self):
        if not self.container:
            return self.element
        sizes = ["?" if self.dynamic else size for size in self.shape]
        layout = ""
        if self.layout:
            *strides, offset = ("?" if entry is None else entry for entry in self.layout)
            layout = f", strided<{listed(strides)}, offset: {offset}>"
        return f"{self.container}<{joined([*sizes, self.element], 'x')}{layout}>"

    @property
    def is_float(self):
        return self.element.startswith("f")

    @property
    def width(self):
        return 64 if self.element == "index" else int(self.element[1:])

    @property
    def rank(self):
        return len(self.shape)

    @property
    def size(self):
        return math.prod(self.shape)

    @property
    def scalar(self):
        return Type(self.element)

    def of(self, element):
        return replace(self, element=element)

    def shaped(self, shape):
        return Type(self.element, self.container, tuple(shape))


I1, I32, I64, INDEX, F32, F64 = map(Type, ["i1", "i32", "i64", "index", "f32", "f64"])


@dataclass(eq=False)
class Value:
    name: str
    type: Type
    is_used: bool = False

    def __str__(self):
        return self.name


class Builder:
    """The state of one program: its random stream, its text so far and its visible values."""

    def __init__(self, name):
        self.name = name
        self.random = random.Random(name)
        self.functions = []
        self.lines = []
        self.visible = []
        self.depth = 0
        self._numbers = itertools.count()

    # Chance

    def chance(self, probability):
        return self.random.random() < probability

    def choose(self, options):
        """One of a sequence, or one of the words of a string."""
        return self.random.choice(options.split() if isinstance(options, str) else options)

    def between(self, low, high):
        return self.random.randint(low, high)

    def permutation(self, size):
        return self.random.sample(range(size), size)

    def run_steps(self, steps, count):
        """Calls `count` functions drawn from a table of function -> weight."""
        for step in self.random.choices(list(steps), list(steps.values()), k=count):
            step(self)

    def find(self, accepts):
        """A visible value of an accepted type, or None. Prefers those that are still dead."""
        candidates = [value for value in self.visible if accepts(value.type)]
        if not candidates:
            return None
        unused = [value for value in candidates if not value.is_used]
        value = unused[-1] if unused and self.chance(0.7) else self.choose(candidates)
        value.is_used = True
        return value

    # Text

    def fresh(self, prefix):
        return f"{prefix}{next(self._numbers)}"

    def value(self, type):
        return Value(self.fresh("%v"), type)

    def values_like(self, values):
        return [self.value(value.type) for value in values]

    def line(self, text):
        self.lines.append("  " * self.depth + text)

    def temporary(self, text, type):
        """Writes an op whose result no later step will pick."""
        result = self.value(type)
        self.line(f"{result} = {text}")
        return result

    def op(self, text, type):
        """Writes an op and makes its result visible."""
        return self.publish(self.temporary(text, type))

    def ops(self, text, types):
        """Like `op`, for several results."""
        results = [self.value(type) for type in types]
        self.line(f"{joined(results)} = {text}")
        self.visible += results
        return results

    def publish(self, value):
        self.visible.append(value)
        return value

    def index(self, number):
        return self.temporary(f"arith.constant {number} : index", INDEX)

    @contextmanager
    def scope(self, arguments=()):
        """Hides the values defined inside once it ends."""
        outer = self.visible
        self.visible = [*outer, *arguments]
        yield
        self.visible = outer

    @contextmanager
    def region(self, header, arguments=(), *, results=(), footer=""):
        """Writes `results = header { ... } footer`."""
        self.line(f"{joined(results)} = {header} {{" if results else f"{header} {{".lstrip())
        self.depth += 1
        with self.scope(arguments):
            yield
        self.depth -= 1
        self.line(f"}} {footer}".rstrip())
        self.visible += results

    @contextmanager
    def function(self, name, arguments=(), result_types=(), *, may_inline=True):
        """Writes a private function beside the one being written."""
        outer = self.lines, self.visible, self.depth
        self.lines, self.visible, self.depth = [], [], 0
        header = f"func.func private @{name}({declared(arguments)}) -> ({joined(result_types)})"
        with self.region(header if may_inline else f"{header} attributes {{no_inline}}", arguments):
            yield
        self.functions.append("\n".join(self.lines) + "\n")
        self.lines, self.visible, self.depth = outer

    def call(self, name, arguments, result_types=()):
        signature = f"({types_of(arguments)}) -> ({joined(result_types)})"
        text = f"func.call @{name}({joined(arguments)}) : {signature}"
        if result_types:
            return self.ops(text, result_types)
        self.line(text)
        return []
