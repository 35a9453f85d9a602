"""Named ops that slide a window over their first input: convolutions and poolings."""

from __future__ import annotations

from pyopt.define import AttrConstraint, optional_attribute
from pyopt.dialects.linalg.ops.contractions import SumOfProducts
from pyopt.dialects.linalg.ops.named import FixedMaps, declare_named, signature_maps
from pyopt.dialects.linalg.ops.structured import iterators_of
from pyopt.dialects.linalg.scalars import Scalars
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import I64, AffineMap, DenseElementsAttr, TensorType, Value
from pyopt.ir.affine import AffineDim, AffineExpr
from pyopt.ir.classes import op_subclass
from pyopt.ir.signature import per_signature


def _steps(rank: int) -> AttrConstraint:
    """A `Sequence[int]` with an item for each dimension of the window."""
    return AttrConstraint(
        f"64-bit signless int elements attribute of shape [{rank}]",
        DenseElementsAttr,
        lambda steps: steps.type.element_type is I64 and steps.type.shape == (rank,),
        wrap=lambda steps: DenseElementsAttr.from_values(TensorType([rank], I64), steps),
        unwrap=lambda steps: tuple(steps.integers()),
    )


def _is_image_index(expr: AffineExpr) -> bool:
    """Whether `expr` is one loop's index, or combines two."""
    return isinstance(expr, AffineDim) or expr.dim_mask.bit_count() == 2


class Windowed(FixedMaps):
    """An op whose second input has the shape of a window."""

    @property
    def steps(self) -> list[tuple[int, int]]:
        """The stride and dilation of each dimension of the window."""
        ones = [1] * sum(map(str.isupper, self.signature.partition(":")[0]))
        strides = getattr(self, "strides", None) or ones
        return list(zip(strides, getattr(self, "dilations", None) or ones))

    @property
    @per_signature
    def maps(self) -> Sequence[AffineMap]:
        return signature_maps(self.signature, self.steps)

    @property
    def iterators(self) -> Sequence[str]:
        return iterators_of(signature_maps(self.signature)[-1])

    def verify_types(self) -> None:
        if len(self.inputs) < 2 or len(self.outputs) != 1:
            raise self.plain_error("expected op with 2 inputs and 1 output")
        maps = self.stated_maps
        if not maps or not all(map(_is_image_index, maps[0].results)):
            raise self.plain_error("unexpected input index map for convolutions")
        if not all(map.is_projected_permutation() for map in maps[1:]):
            raise self.plain_error(
                "expected output/filter indexing maps to be projected permutations"
            )
        if any(0 in step for step in self.steps):
            raise self.plain_error("unexpected loop dimension for convolution op")


class Convolution(SumOfProducts, Windowed):
    """Sums the products of an image and a filter over each position of the window."""


class Pooling(Windowed):
    """Combines the elements under each position of the window with `function`."""

    function: ClassVar[str]

    @property
    def is_unsigned(self) -> bool:
        return self.function.endswith("_unsigned")

    def compute(self, s: Scalars, arguments: Sequence[Value]) -> Value:
        element, _, total = arguments
        return s.apply(self.function, total, s.cast(element, total.type))


def _strided_family(family: type[Windowed], rank: int) -> type[Windowed]:
    """`family` with the fields `strides` and `dilations`."""
    fields = {name: optional_attribute(_steps(rank)) for name in ("strides", "dilations")}
    return op_subclass(f"{family.__name__}{rank}D", (family,), fields)


_UNSTRIDED_CONVOLUTIONS = {
    "conv_1d": "wW: w W -> w",
    "conv_2d": "hwHW: hw HW -> hw",
    "conv_3d": "dhwDHW: dhw DHW -> dhw",
}

# By the rank of the window.
_CONVOLUTIONS = {
    1: {
        "conv_1d_nwc_wcf": "nwfWc: nwc Wcf -> nwf",
        "conv_1d_ncw_fcw": "nfwcW: ncw fcW -> nfw",
        "depthwise_conv_1d_nwc_wc": "nwcW: nwc Wc -> nwc",
        "depthwise_conv_1d_ncw_cw": "nwcW: ncw cW -> ncw",
        "depthwise_conv_1d_nwc_wcm": "nwcmW: nwc Wcm -> nwcm",
    },
    2: {
        "conv_2d_nhwc_hwcf": "nhwfHWc: nhwc HWcf -> nhwf",
        "conv_2d_nhwc_hwcf_q": "nhwfHWc: nhwc HWcf . . -> nhwf",
        "conv_2d_nhwc_fhwc": "nhwfHWc: nhwc fHWc -> nhwf",
        "conv_2d_nhwc_fhwc_q": "nhwfHWc: nhwc fHWc . . -> nhwf",
        "conv_2d_nchw_fchw": "nfhwcHW: nchw fcHW -> nfhw",
        "conv_2d_nchw_fchw_q": "nfhwcHW: nchw fcHW . . -> nfhw",
        "conv_2d_ngchw_fgchw": "ngfhwcHW: ngchw fgcHW -> ngfhw",
        "conv_2d_ngchw_gfchw": "ngfhwcHW: ngchw gfcHW -> ngfhw",
        "conv_2d_ngchw_gfchw_q": "ngfhwcHW: ngchw gfcHW . . -> ngfhw",
        "conv_2d_nhwgc_gfhwc": "nhwgfHWc: nhwgc gfHWc -> nhwgf",
        "conv_2d_nhwgc_gfhwc_q": "nhwgfHWc: nhwgc gfHWc . . -> nhwgf",
        "depthwise_conv_2d_nhwc_hwc": "nhwcHW: nhwc HWc -> nhwc",
        "depthwise_conv_2d_nhwc_hwc_q": "nhwcHW: nhwc HWc . . -> nhwc",
        "depthwise_conv_2d_nchw_chw": "nhwcHW: nchw cHW -> nchw",
        "depthwise_conv_2d_nhwc_hwcm": "nhwcmHW: nhwc HWcm -> nhwcm",
        "depthwise_conv_2d_nhwc_hwcm_q": "nhwcmHW: nhwc HWcm . . -> nhwcm",
    },
    3: {
        "conv_3d_ndhwc_dhwcf": "ndhwfDHWc: ndhwc DHWcf -> ndhwf",
        "conv_3d_ndhwc_dhwcf_q": "ndhwfDHWc: ndhwc DHWcf . . -> ndhwf",
        "conv_3d_ncdhw_fcdhw": "nfdhwcDHW: ncdhw fcDHW -> nfdhw",
        "depthwise_conv_3d_ndhwc_dhwc": "ndhwDHWc: ndhwc DHWc -> ndhwc",
        "depthwise_conv_3d_ncdhw_cdhw": "ndhwDHWc: ncdhw cDHW -> ncdhw",
        "depthwise_conv_3d_ndhwc_dhwcm": "ndhwmDHWc: ndhwc DHWcm -> ndhwcm",
    },
}

# The layout of the image, its window, and the kinds of `pooling_<layout>_<kind>` that exist.
_POOLINGS = [
    ("nwc", "W", "sum max min max_unsigned min_unsigned"),
    ("ncw", "W", "sum max"),
    ("nhwc", "HW", "sum max min max_unsigned min_unsigned"),
    ("nchw", "HW", "sum max"),
    ("ndhwc", "DHW", "sum max min"),
]
_POOLING_FUNCTIONS = {"sum": "add", "max": "max_signed", "min": "min_signed"}


def _declare_ops() -> None:
    for mnemonic, signature in _UNSTRIDED_CONVOLUTIONS.items():
        declare_named(mnemonic, Convolution, signature=signature)
    for rank, table in _CONVOLUTIONS.items():
        family = _strided_family(Convolution, rank)
        for mnemonic, signature in table.items():
            declare_named(mnemonic, family, signature=signature)
    for layout, window, kinds in _POOLINGS:
        family = _strided_family(Pooling, len(window))
        signature = f"{layout}{window}: {layout} {window} -> {layout}"
        for kind in kinds.split():
            function = _POOLING_FUNCTIONS.get(kind, kind)
            declare_named(
                f"pooling_{layout}_{kind}", family, signature=signature, function=function
            )


_declare_ops()
