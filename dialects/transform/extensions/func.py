"""Steps on functions and calls."""

from __future__ import annotations

from pyopt.define import (
    attribute,
    attrs,
    flag,
    operand,
    optional,
    optional_attribute,
    region,
    result,
)
from pyopt.dialects.transform.base import FUNCTIONAL, ConversionPatterns, Step, TypeConverterOp
from pyopt.dialects.transform.types import op_handle, value_handle
from pyopt.hints import Sequence
from pyopt.ir import FREE, GRAPH_REGIONS, NO_TERMINATOR, SINGLE_BLOCK, Region, SymbolRefAttr, Value


class CastAndCall(
    Step, name="transform.func.cast_and_call", traits=GRAPH_REGIONS | NO_TERMINATOR | SINGLE_BLOCK
):
    """Replaces some values by the results of a new call. Its region says how to cast them."""

    insertion_point: Value = operand(op_handle)
    insert_after: bool = flag()
    inputs: Value | None = optional(value_handle)
    outputs: Value | None = optional(value_handle)
    function_name: SymbolRefAttr | None = optional_attribute(attrs.symbol_ref)
    function: Value | None = optional(op_handle)
    result: Value = result(op_handle)
    conversions: Region = region(max_blocks=1)
    syntax = f"""($function_name^)? ($function^)? (`(` $inputs^ `)`)? (`->` $outputs^)?
        (`after` $insert_after^):(`before`)? $insertion_point ($conversions^)? {FUNCTIONAL}"""
    reports_lost_ops = True

    def verify(self) -> None:
        for op in self.conversions.ops:
            if not isinstance(op, TypeConverterOp):
                raise self.error(
                    "expected children ops to implement TypeConverterBuilderOpInterface"
                ).note("op without interface", op.location)
        if self.function is None and self.function_name is None:
            raise self.error("expected a function handle or name to call")
        if self.function is not None and self.function_name is not None:
            raise self.error("function handle and name are mutually exclusive")


class SignatureChange(Step):
    module: Value = operand(op_handle, effects=FREE)
    function_name: SymbolRefAttr = attribute(attrs.symbol_ref)
    transformed_module: Value = result(op_handle)
    transformed_function: Value = result(op_handle)


class ReplaceSignature(SignatureChange, name="transform.func.replace_func_signature"):
    """Reorders the arguments and results of a function."""

    args_interchange: Sequence[int] = attribute(attrs.dense_i32_array)
    results_interchange: Sequence[int] = attribute(attrs.dense_i32_array)
    adjust_func_calls: bool = flag()
    syntax = f"""$function_name `args_interchange` `=` $args_interchange
        `results_interchange` `=` $results_interchange `at` $module {FUNCTIONAL}"""


class DeduplicateArguments(SignatureChange, name="transform.func.deduplicate_func_args"):
    """Merges the arguments for which the only call of a function gives the same value."""

    syntax = f"$function_name `at` $module {FUNCTIONAL}"


class FuncToLLVM(ConversionPatterns, name="transform.apply_conversion_patterns.func.func_to_llvm"):
    """The lowerings of func to llvm."""

    needs_llvm_types = True
