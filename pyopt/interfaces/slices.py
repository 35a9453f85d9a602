"""Ops that describe a part of a tensor or memref by offsets, sizes and strides."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import Iterable, Sequence, TypeAlias, TypeVar
from pyopt.interfaces.mixed import Mixed, constant_int, merge_mixed, same_mixed, split_mixed
from pyopt.ir import DYNAMIC, DenseArrayAttr, Type, Value

T = TypeVar("T")
SliceLists: TypeAlias = "tuple[list[Mixed], list[Mixed], list[Mixed]]"
"""Offsets, sizes and strides."""

SLICE_SYNTAX = """custom<index_list>($offsets, $static_offsets)
    custom<index_list>($sizes, $static_sizes) custom<index_list>($strides, $static_strides)"""


class Slice(Op):
    """An op that declares the variadic fields `offsets`, `sizes` and `strides`, and then the arrays
    `static_offsets`, `static_sizes` and `static_strides`, with DYNAMIC in place of each operand."""

    def list_lengths(self) -> tuple[int, int, int]:
        """How many offsets, sizes and strides are due. By default, the first operand's rank."""
        rank = self.uses[0].value.type.rank
        return rank, rank, rank

    def _numbers(self, field: str) -> Sequence[int]:
        array = self.attr("static_" + field)
        assert isinstance(array, DenseArrayAttr)
        return array.values

    def _mixed(self, field: str) -> list[Mixed]:
        return merge_mixed(self._numbers(field), [use.value for use in self.uses_of(field)])

    @property
    def mixed_offsets(self) -> list[Mixed]:
        return self._mixed("offsets")

    @property
    def mixed_sizes(self) -> list[Mixed]:
        return self._mixed("sizes")

    @property
    def mixed_strides(self) -> list[Mixed]:
        return self._mixed("strides")

    @property
    def mixed_lists(self) -> SliceLists:
        return self.mixed_offsets, self.mixed_sizes, self.mixed_strides

    @property
    def has_zero_offsets(self) -> bool:
        return all(constant_int(offset) == 0 for offset in self.mixed_offsets)

    @property
    def has_unit_strides(self) -> bool:
        return all(constant_int(stride) == 1 for stride in self.mixed_strides)

    def is_same_slice(self, other: Slice) -> bool:
        """Whether both have the same offsets, sizes and strides, written as numbers or not."""
        return all(
            len(ours) == len(theirs) and all(map(same_mixed, ours, theirs))
            for ours, theirs in zip(self.mixed_lists, other.mixed_lists)
        )

    def verify_bounds(self, shape: Sequence[int]) -> None:
        """For the end of the op's own `verify_types`: the slice must lie within `shape`."""
        numbers = self._numbers
        problem = bounds_problem(shape, numbers("offsets"), numbers("sizes"), numbers("strides"))
        if problem:
            raise self.plain_error(problem)

    def verify_types(self) -> None:
        lists = {field: self._numbers(field) for field in ("sizes", "offsets", "strides")}
        for field, numbers in lists.items():
            given, due = len(self.uses_of(field)), numbers.count(DYNAMIC)
            if given != due:
                raise self.plain_error(
                    f"expected the number of '{field}' to match the number of dynamic entries in "
                    f"'static_{field}' ({given} vs {due})"
                )
        lengths = self.list_lengths()
        has_single_offset = len(lists["offsets"]) == lengths[0] == 1
        for left, right in (("offsets", "sizes"), ("sizes", "strides"))[has_single_offset:]:
            if len(lists[left]) != len(lists[right]):
                raise self.plain_error(
                    f"expected mixed {left} rank to match mixed {right} rank ({len(lists[left])} "
                    f"vs {len(lists[right])}) so the rank of the result type is well-formed."
                )
        for noun, due in zip(("offset", "size", "stride"), lengths):
            given = len(lists[noun + "s"])
            if given != due:
                raise self.plain_error(f"expected {due} {noun} values, got {given}")
        for field in ("offsets", "sizes"):
            for number in lists[field]:
                if DYNAMIC < number < 0:
                    raise self.plain_error(f"expected {field} to be non-negative, but got {number}")


def slice_fields(
    offsets: Iterable[Mixed], sizes: Iterable[Mixed], strides: Iterable[Mixed]
) -> tuple[list[Value], list[Value], list[Value], list[int], list[int], list[int]]:
    """The six fields of a `Slice`, as in `SubView(source, *slice_fields(...), type=...)`."""
    static_offsets, offset_values = split_mixed(offsets)
    static_sizes, size_values = split_mixed(sizes)
    static_strides, stride_values = split_mixed(strides)
    return offset_values, size_values, stride_values, static_offsets, static_sizes, static_strides


def static_numbers(items: Iterable[Mixed]) -> list[int]:
    """`items` with DYNAMIC in place of each value."""
    return [item if isinstance(item, int) else DYNAMIC for item in items]


def bounds_problem(
    shape: Sequence[int], offsets: Sequence[int], sizes: Sequence[int], strides: Sequence[int]
) -> str:
    """How the slice certainly leaves `shape`; empty if it may not."""
    for dim, (extent, offset, size, stride) in enumerate(zip(shape, offsets, sizes, strides)):
        if DYNAMIC in (extent, offset):
            continue
        if offset >= extent:
            return f"offset {dim} is out-of-bounds: {offset} >= {extent}"
        last = offset + (size - 1) * stride
        if DYNAMIC not in (size, stride) and last >= extent:
            return f"slice along dimension {dim} runs out-of-bounds: {last} >= {extent}"
    return ""


def fold_constants(items: list[Mixed], non_negative: bool = False) -> bool:
    """Replaces the constant values in `items` by numbers, and says whether there were any."""
    changed = False
    for index, item in enumerate(items):
        number = None if isinstance(item, int) else constant_int(item)
        if number is not None and number > (-1 if non_negative else DYNAMIC):
            items[index] = number
            changed = True
    return changed


def folded_lists(op: Slice, shape: Sequence[int]) -> SliceLists | None:
    """The lists of `op`, with numbers for the constant operands of the first list that has any.

    None if no list has any, or if the slice would then be seen to leave `shape`.
    """
    lists = offsets, sizes, strides = op.mixed_lists
    if fold_constants(offsets, True) or fold_constants(sizes, True) or fold_constants(strides):
        return None if bounds_problem(shape, *map(static_numbers, lists)) else lists
    return None


def rank_reduction(
    shape: Sequence[int], reduced: Sequence[int], match_dynamic: bool = False
) -> set[int] | None:
    """The unit dimensions that leave `reduced` when dropped from `shape`, or None.

    With `match_dynamic`, a dynamic size matches any size but 1.
    """
    dropped: set[int] = set()
    for dim, size in enumerate(shape):
        kept = dim - len(dropped)
        if kept < len(reduced) and (
            size == reduced[kept]
            or (match_dynamic and size != 1 and DYNAMIC in (size, reduced[kept]))
        ):
            continue
        if size != 1:
            return None
        dropped.add(dim)
    return dropped if len(shape) - len(dropped) == len(reduced) else None


def reduction_mismatch(full: Type, reduced: Type) -> str:
    """What keeps `reduced` from being `full` less some unit dimensions.

    One of "rank", "sizes" and "element type", or empty if nothing does.
    """
    if reduced.rank > full.rank:
        return "rank"
    if rank_reduction(full.shape, reduced.shape) is None:
        return "sizes"
    return "" if full.element_type is reduced.element_type else "element type"


def without_dims(items: Iterable[T], dropped: set[int]) -> list[T]:
    return [item for dim, item in enumerate(items) if dim not in dropped]
