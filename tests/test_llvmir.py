"""The LLVM IR writer agrees with LLVM itself."""

import pytest

from pyopt.llvmir import intrinsics
from pyopt.llvmir.layout import DataLayout
from pyopt.llvmir.text import identifier
from pyopt.llvmir.types import (
    I1,
    I8,
    I32,
    I64,
    PTR,
    VOID,
    array_type,
    float_type,
    integer_type,
    struct_type,
    vector_type,
)

F32 = float_type("f32")
FLOATS, INTS, MASK, POINTERS = (vector_type(element, 4) for element in (F32, I32, I1, PTR))
PAIR = vector_type(I32, 2)
SIGNATURES = [
    *[(type, [type] * count) for type in (F32, I32) for count in (1, 2, 3)],
    (F32, [F32, I32]),
    (F32, [FLOATS]),
    (F32, [F32, FLOATS]),
    (I32, [INTS]),
    (I32, [I32, I1]),
    (I1, [F32, I32]),
    (struct_type([I32, I1]), [I32, I32]),
    (I64, []),
    (PTR, []),
    (VOID, [PTR]),
    (VOID, [I1]),
    (VOID, [PTR, I32, I32, I32]),
    (VOID, [PTR, PTR, I64, I1]),
    (VOID, [PTR, I8, I64, I1]),
    *[(FLOATS, [address, MASK, FLOATS]) for address in (PTR, POINTERS)],
    *[(VOID, [FLOATS, address, MASK]) for address in (PTR, POINTERS)],
    (struct_type([F32, F32]), [F32]),
    (INTS, []),
    (MASK, [I32, I32]),
    (INTS, [PAIR, PAIR]),
    (struct_type([PAIR, PAIR]), [INTS]),
    (INTS, [INTS, PAIR, I64]),
    (PAIR, [INTS, I64]),
]
PREDICATED_SIGNATURES = [
    (result, [*data, MASK, I32])
    for result, *data in ([INTS] * 3, [F32, F32, FLOATS], [FLOATS] * 2, [FLOATS] * 4)
]


@pytest.mark.parametrize("name", intrinsics.COMMON)
def test_the_table_of_intrinsics_says_what_llvm_says(name):
    for result, parameters in PREDICATED_SIGNATURES if ".vp." in name else SIGNATURES:
        try:
            theirs = intrinsics.any_intrinsic(name, result, parameters).declaration
        except ValueError:
            continue
        ours = intrinsics.common_intrinsic(name, result, parameters, []).declaration
        assert ours.attributes == theirs.attributes
        assert ours.header.partition("(")[2] == theirs.header.partition("(")[2]
        return
    pytest.fail("LLVM accepts none of the signatures")


def test_predicated_intrinsics_whose_types_disagree_are_left_to_llvm():
    assert intrinsics.is_common("llvm.vp.add", INTS, [INTS, INTS, MASK, I32])
    assert intrinsics.is_common("llvm.vp.reduce.add", I32, [I32, INTS, MASK, I32])
    assert not intrinsics.is_common("llvm.vp.add", INTS, [INTS, PAIR, MASK, I32])
    assert not intrinsics.is_common("llvm.vp.add", FLOATS, [INTS, INTS, MASK, I32])
    assert not intrinsics.is_common("llvm.vp.add", I32, [INTS, INTS, MASK, I32])


def test_an_unknown_intrinsic_is_refused():
    with pytest.raises(ValueError, match="unknown intrinsic"):
        intrinsics.any_intrinsic("llvm.no.such.thing", VOID, [])


@pytest.mark.parametrize(
    ("type", "default", "native"),
    [
        (struct_type([I32, I64]), 12, 16),
        (struct_type([I8, I64], is_packed=True), 9, 9),
        (integer_type(65), 12, 16),
        (array_type(vector_type(F32, 3), 2), 32, 32),
    ],
)
def test_sizes_follow_the_layout(type, default, native):
    assert (DataLayout().size(type), DataLayout("i64:64-i128:128").size(type)) == (default, native)


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.b-c", "@a.b-c"), ("1a", '@"1a"'), ('x" {\n\0é', '@"x\\22 {\\0A\\00\\C3\\A9"')],
)
def test_names_stay_names(name, text):
    assert identifier("@", name) == text
