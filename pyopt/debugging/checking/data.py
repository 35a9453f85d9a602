"""The numbers that go into a function and come out of it, as they lie in memory."""

from __future__ import annotations

import math
from random import Random

from pyopt.calling.scalars import UnsupportedTypeError
from pyopt.ir import INDEX, ComplexType, FloatType, IntegerType, Type
from pyopt.ir.floats import Float
from pyopt.ir.integers import signed, unsigned
from pyopt.ir.types import is_unsigned

_PERIOD = 4099  # longer data repeats; a prime, so that rows do not
_MOST_SHOWN = 12


class Trial:
    """One set of inputs: the extent of dynamic dimensions, and the range of numbers."""

    def __init__(self, extent: int, least: int, greatest: int, is_whole: bool = False) -> None:
        self.extent = extent
        self.least = least
        self.greatest = greatest
        self.is_whole = is_whole


# The plainest come first, since those are the ones that a report shows.
TRIALS = (
    Trial(4, 1, 3, is_whole=True),
    Trial(7, -4, 4, is_whole=True),
    Trial(5, 0, 1),
    Trial(16, -2, 2),
    Trial(33, -100, 100),
)


def power_of_two_above(size: int) -> int:
    return 1 << (size - 1).bit_length()


class Element:
    """A type of number. A complex one is two numbers of the type `part`."""

    def __init__(self, type: Type) -> None:
        self.part, self.parts = (type.part_type, 2) if isinstance(type, ComplexType) else (type, 1)
        is_number = self.part is INDEX or isinstance(self.part, IntegerType | FloatType)
        if not is_number or not self.part.width:
            raise UnsupportedTypeError(type)
        self.part_size = power_of_two_above(math.ceil(self.part.width / 8))
        self.size = self.parts * self.part_size

    def generate(self, count: int, trial: Trial, rng: Random) -> bytes:
        bits = [self._draw(trial, rng) for _ in range(min(count, _PERIOD) * self.parts)]
        period = b"".join(number.to_bytes(self.part_size, "little") for number in bits)
        return (period * math.ceil(count / _PERIOD))[: count * self.size]

    def _draw(self, trial: Trial, rng: Random) -> int:
        if self.part is INDEX:  # likely to be used as one, or as a size
            return rng.randrange(max(trial.least, 0), trial.extent)
        if not isinstance(self.part, FloatType):
            return unsigned(rng.randint(trial.least, trial.greatest), self.part.width)
        draw = rng.randint if trial.is_whole else rng.uniform
        return self.part.format.from_python(float(draw(trial.least, trial.greatest))).bits

    def decode(self, data: bytes) -> int | Float:
        bits = unsigned(int.from_bytes(data, "little"), self.part.width)
        if isinstance(self.part, FloatType):
            return Float(self.part.format, bits)
        return (
            bits
            if self.part.width == 1 or is_unsigned(self.part)
            else signed(bits, self.part.width)
        )


class Data:
    """A number, or an array of them in row-major order."""

    def __init__(self, element: Element, shape: tuple[int, ...], contents: bytes) -> None:
        self.element = element
        self.shape = shape
        self.contents = contents

    def __len__(self) -> int:
        return len(self.contents) // self.element.size

    def numbers(self, start: int = 0, stop: int | None = None) -> list[int | Float]:
        """The parts of a range of elements."""
        size, step = self.element.size, self.element.part_size
        data = self.contents[start * size : None if stop is None else stop * size]
        return [self.element.decode(data[at : at + step]) for at in range(0, len(data), step)]

    def position(self, index: int) -> list[int]:
        indices: list[int] = []
        for extent in reversed(self.shape):
            index, rest = divmod(index, extent)
            indices.insert(0, rest)
        return indices

    def spell(self, index: int) -> str:
        parts = [_spelled(number) for number in self.numbers(index, index + 1)]
        return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"

    def __str__(self) -> str:
        if not self.shape:
            return self.spell(0)
        shown = [self.spell(index) for index in range(min(len(self), _MOST_SHOWN))]
        text = f"[{', '.join(shown + ['...'] * (len(self) > _MOST_SHOWN))}]"
        is_evident = len(self.shape) == 1 and len(self) <= _MOST_SHOWN
        return text if is_evident else f"{text} of shape {'x'.join(map(str, self.shape))}"


def _spelled(number: int | Float) -> str:
    """The fewest digits that tell `number` from its neighbours."""
    if isinstance(number, int):
        return str(number)
    if not number.is_finite:
        return str(float(number))
    roundings = (float(f"{float(number):.{digits}e}") for digits in range(17))
    exact = next((r for r in roundings if number.format.from_python(r) == number), None)
    return number.text() if exact is None else str(exact)
