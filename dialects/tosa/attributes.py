"""The attributes of the tosa dialect."""

from __future__ import annotations

from pyopt.define.enums import Enum
from pyopt.define.terms import INTEGER, DialectAttribute, list_of, parameter
from pyopt.hints import Sequence

NAN_MODE = Enum("::mlir::tosa::NanPropagationMode", {"PROPAGATE": 1, "IGNORE": 2}).as_attribute(
    "tosa.nan_mode", "Supported NaN propagation strategies"
)
RESIZE_MODE = Enum("::mlir::tosa::ResizeMode", {"NEAREST_NEIGHBOR": 1, "BILINEAR": 2}).as_attribute(
    "tosa.resize_mode", "Supported resize/upsampling strategies"
)
ROUNDING_MODE = Enum(
    "::mlir::tosa::RoundingMode", {"SINGLE_ROUND": 1, "INEXACT_ROUND": 2, "DOUBLE_ROUND": 3}
).as_attribute("tosa.rounding_mode", "Supported rounding modes")
BLOCK_SIZE = Enum("::mlir::tosa::BlockSize", {"BLOCK_SIZE_32": 32}).as_attribute(
    "tosa.block_size", "Block size for the block_scaled formats"
)

VERSIONS = Enum("TOSA specification version", "1.0 1.1.draft", is_parameter=True)
LEVELS = Enum("supported TOSA levels", "none 8k", is_parameter=True)
PROFILES = Enum("supported TOSA profiles", "pro_int pro_fp none", is_parameter=True)
EXTENSIONS = Enum(
    "supported TOSA extensions",
    "none int16 int4 bf16 fp8e4m3 fp8e5m2 fft variable controlflow doubleround inexactround "
    "dynamic mxfp int64 shape",
    is_parameter=True,
)
VERSION = VERSIONS.as_attribute("tosa.specification_version", VERSIONS.name)
LEVEL = LEVELS.as_attribute("tosa.level", LEVELS.name)
PROFILE = PROFILES.as_attribute("tosa.prof", PROFILES.name)
EXTENSION = EXTENSIONS.as_attribute("tosa.ext", EXTENSIONS.name)


class TargetEnv(DialectAttribute, name="tosa.target_env"):
    """The part of the specification that a device implements."""

    version: str = parameter(VERSIONS)
    level: str = parameter(LEVELS)
    profiles: Sequence[str] = parameter(list_of(PROFILES, "[]"))
    extensions: Sequence[str] = parameter(list_of(EXTENSIONS, "[]"))
    syntax = (
        "`<` `specification_version` `=` $version `,` `level` `=` $level `,` "
        "`profiles` `=` $profiles `,` `extensions` `=` $extensions `>`"
    )


class UnaryQuantization(DialectAttribute, name="tosa.unary_quant"):
    """The zero points of an op with one input."""

    input_zp: int = parameter(INTEGER)
    output_zp: int = parameter(INTEGER)
    syntax = "`<` struct(params) `>`"


class ConvolutionQuantization(DialectAttribute, name="tosa.conv_quant"):
    """The zero points of a convolution."""

    input_zp: int = parameter(INTEGER)
    weight_zp: int = parameter(INTEGER)
    syntax = "`<` struct(params) `>`"


class MatMulQuantization(DialectAttribute, name="tosa.matmul_quant"):
    """The zero points of a product of matrices."""

    a_zp: int = parameter(INTEGER)
    b_zp: int = parameter(INTEGER)
    syntax = "`<` struct(params) `>`"


class PadQuantization(DialectAttribute, name="tosa.pad_quant"):
    """The zero point of a padded tensor."""

    input_zp: int = parameter(INTEGER)
    syntax = "`<` struct(params) `>`"
