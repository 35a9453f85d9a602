"""Steps that work on a payload of any dialect."""

from __future__ import annotations

from pyopt.define import (
    attribute,
    attrs,
    flag,
    optional,
    optional_attribute,
    region,
    regions,
    result,
    variadic,
)
from pyopt.define.terms import ATTRIBUTE, DialectAttribute, parameter
from pyopt.dialects.transform.base import (
    FUNCTIONAL,
    ConversionPatterns,
    Patterns,
    Rewrite,
    Step,
    TypeConverterOp,
    Update,
)
from pyopt.dialects.transform.types import op_handle, param_handle
from pyopt.hints import Sequence
from pyopt.ir import (
    GRAPH_REGIONS,
    NO_TERMINATOR,
    SINGLE_BLOCK,
    Attribute,
    DictionaryAttr,
    IntegerAttr,
    Region,
    Value,
)
from pyopt.ir.dialect import find_dialect
from pyopt.ir.term import walk_terms

_LISTS_PATTERNS = GRAPH_REGIONS | NO_TERMINATOR | SINGLE_BLOCK


class Annotate(Update, name="transform.annotate"):
    """Sets an attribute on each op."""

    key: str = attribute(attrs.string, name="name")
    param: Value | None = optional(param_handle)
    syntax = "$target $key attr-dict (`=` $param^)? `:` type($target) (`,` type($param)^)?"


class Print(Step, name="transform.print"):
    """Prints some ops, or the whole payload."""

    target: Value | None = optional(op_handle)
    label: str | None = optional_attribute(attrs.string, name="name")
    assume_verified: bool = flag()
    use_local_scope: bool = flag()
    skip_regions: bool = flag()
    syntax = "$target attr-dict (`:` type($target)^)?"

    @property
    def is_matcher(self) -> bool:
        return True


class Verify(Update, name="transform.verify"):
    """Fails if an op is invalid."""

    changes_payload = False


class _Apply(Update):
    syntax = "`to` $target attr-dict `:` type($target)"
    reports_lost_ops = True


class ApplyCSE(_Apply, name="transform.apply_cse"):
    """Reuses the results of identical earlier ops."""


class ApplyDCE(_Apply, name="transform.apply_dce"):
    """Deletes unused ops."""


class ApplyLICM(_Apply, name="transform.apply_licm"):
    """Hoists pure ops out of each loop."""


class ApplyPatterns(_Apply, name="transform.apply_patterns", traits=_LISTS_PATTERNS):
    """Applies the patterns in its region, and folds, until nothing changes."""

    apply_cse: bool = flag()
    max_iterations: int = attribute(attrs.i64, default=-1)
    max_num_rewrites: int = attribute(attrs.i64, default=-1)
    patterns: Region = region(max_blocks=1)
    syntax = "`to` $target $patterns attr-dict `:` type($target)"

    def verify(self) -> None:
        _verify_children(self, self.patterns, Patterns, "PatternDescriptorOpInterface")


def _verify_children(step: Step, body: Region, kind: type, interface: str) -> None:
    for op in body.ops:
        if not isinstance(op, kind):
            error = step.error(f"expected children ops to implement {interface}")
            raise error.note("op without interface", op.location)


class Canonicalization(Patterns, name="transform.apply_patterns.canonicalization"):
    """The canonicalizations of every dialect."""


class ApplyConversionPatterns(
    _Apply, name="transform.apply_conversion_patterns", traits=_LISTS_PATTERNS
):
    """Converts with the patterns in its first region, and the type converter in its second."""

    legal_ops: Sequence[str] | None = optional_attribute(attrs.string_array)
    illegal_ops: Sequence[str] | None = optional_attribute(attrs.string_array)
    legal_dialects: Sequence[str] | None = optional_attribute(attrs.string_array)
    illegal_dialects: Sequence[str] | None = optional_attribute(attrs.string_array)
    partial_conversion: bool = flag()
    preserve_handles: bool = flag()
    patterns: Region = region(max_blocks=1)
    converters: Sequence[Region] = regions(name="default_type_converter_region")
    syntax = """`to` $target $patterns (`with` `type_converter` $converters^)? attr-dict `:`
        type($target)"""

    @property
    def converter(self) -> TypeConverterOp | None:
        found = [op for body in self.converters for op in body.ops]
        return found[0] if found and isinstance(found[0], TypeConverterOp) else None

    def verify(self) -> None:
        if len(self.converters) > 1:
            raise self.error("expected 1 or 2 regions")
        _verify_children(
            self, self.patterns, ConversionPatterns, "ConversionPatternDescriptorOpInterface"
        )
        for body in self.converters:
            if len(body.ops) != 1:
                raise self.error("expected exactly one op in default type converter region")
            if self.converter is None:
                raise self.error(
                    "expected default converter child op to implement "
                    "TypeConverterBuilderOpInterface"
                ).note("op without interface", body.ops[0].location)
            for op in self.patterns.ops:
                assert isinstance(op, ConversionPatterns)
                if op.needs_llvm_types and not self.converter.gives_llvm_types:
                    raise op.error("expected LLVMTypeConverter")


class DialectToLLVM(ConversionPatterns, name="transform.apply_conversion_patterns.dialect_to_llvm"):
    """The lowerings of one dialect to llvm."""

    dialect: str = attribute(attrs.string, name="dialect_name")
    syntax = "$dialect attr-dict"
    needs_llvm_types = True

    def verify(self) -> None:
        if find_dialect(self.dialect) is None:
            raise self.error(f"unknown dialect or dialect not loaded: {self.dialect}")


class ParamOperand(DialectAttribute, name="transform.param_operand"):
    """Among the options of a pass, stands for one of the step's parameters."""

    index: Attribute = parameter(ATTRIBUTE)
    syntax = "`<` `index` `=` $index `>`"

    @property
    def position(self) -> int:
        return self.index.value if isinstance(self.index, IntegerAttr) else -1


class ApplyRegisteredPass(Rewrite, name="transform.apply_registered_pass"):
    """Runs a pass on each op."""

    pass_name: str = attribute(attrs.string)
    options: DictionaryAttr = attribute(attrs.dictionary, default=DictionaryAttr({}))
    dynamic_options: Sequence[Value] = variadic(param_handle, default=())
    result: Value = result(op_handle)
    syntax = f"""$pass_name
        (`with` `options` `=` custom<pass_options>($options, $dynamic_options)^)?
        `to` $target {FUNCTIONAL}"""

    def verify(self) -> None:
        unused = set(range(len(self.dynamic_options)))
        for term in walk_terms(self.options):
            if isinstance(term, ParamOperand):
                if not 0 <= term.position < len(self.dynamic_options):
                    raise self.error(
                        f"dynamic option index {term.position} is out of bounds for the number of "
                        f"dynamic options: {len(self.dynamic_options)}"
                    )
                unused.discard(term.position)
        if unused:
            raise self.error(
                "a param operand does not have a corresponding param_operand attr in the options "
                "dict"
            )
