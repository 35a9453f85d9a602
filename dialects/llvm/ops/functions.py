"""Functions and calls."""

from __future__ import annotations

from pyopt.define import (
    AttrConstraint,
    Op,
    attribute,
    attrs,
    flag,
    grouped,
    optional_attribute,
    optional_result,
    region,
    variadic,
)
from pyopt.dialects.llvm import constraints, enums
from pyopt.dialects.llvm.constraints import compatible, named
from pyopt.dialects.llvm.ops.memory import MemoryAccess
from pyopt.dialects.llvm.types import VOID, FunctionType, PointerType, is_compatible
from pyopt.hints import ClassVar, Sequence
from pyopt.interfaces import functions
from pyopt.ir import (
    UNIT,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    FusedLocation,
    Operation,
    Region,
    StringAttr,
    SymbolRefAttr,
    SymbolTables,
    Type,
    Value,
)
from pyopt.ir.locations import SourceOffset

_ENTRY_COUNT = AttrConstraint(
    attrs.i64.summary,
    Attribute,
    lambda count: attrs.i64.accepts(count) or constraints.is_named(count, "function_entry_count"),
)


class Func(functions.Function, name="llvm.func"):
    """A function, or with an empty body the declaration of one."""

    sym_name: str = attribute(attrs.string)
    function_type: FunctionType = attribute(constraints.function_type)
    linkage: str = attribute(enums.linkage, default="external")
    dso_local: bool = flag()
    cconv: str = attribute(enums.calling_convention, name="CConv", default="ccc")
    sym_visibility: str | None = optional_attribute(attrs.string)
    comdat: SymbolRefAttr | None = optional_attribute(attrs.symbol_ref)
    convergent: bool = flag()
    personality: str | None = optional_attribute(attrs.flat_symbol_ref)
    garbage_collector: str | None = optional_attribute(attrs.string, name="garbageCollector")
    passthrough: ArrayAttr | None = optional_attribute(attrs.any_array)
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    function_entry_count: Attribute | None = optional_attribute(_ENTRY_COUNT)
    memory_effects: Attribute | None = optional_attribute(constraints.memory_effects)
    link_visibility: str = attribute(enums.visibility, name="visibility_", default="")
    arm_streaming: bool = flag()
    arm_locally_streaming: bool = flag()
    arm_streaming_compatible: bool = flag()
    arm_new_za: bool = flag()
    arm_in_za: bool = flag()
    arm_out_za: bool = flag()
    arm_inout_za: bool = flag()
    arm_preserves_za: bool = flag()
    section: str | None = optional_attribute(attrs.string)
    unnamed_addr: str | None = optional_attribute(enums.unnamed_address)
    alignment: int | None = optional_attribute(attrs.i64)
    vscale_range: Attribute | None = optional_attribute(named("vscale_range"))
    frame_pointer: Attribute | None = optional_attribute(named("framePointerKind"))
    target_cpu: str | None = optional_attribute(attrs.string)
    tune_cpu: str | None = optional_attribute(attrs.string)
    reciprocal_estimates: str | None = optional_attribute(attrs.string)
    prefer_vector_width: str | None = optional_attribute(attrs.string)
    target_features: Attribute | None = optional_attribute(
        named("target_features", "LLVM target features attribute")
    )
    no_infs_fp_math: bool | None = optional_attribute(attrs.boolean)
    no_nans_fp_math: bool | None = optional_attribute(attrs.boolean)
    no_signed_zeros_fp_math: bool | None = optional_attribute(attrs.boolean)
    denormal_fp_math: str | None = optional_attribute(attrs.string)
    denormal_fp_math_f32: str | None = optional_attribute(attrs.string)
    fp_contract: str | None = optional_attribute(attrs.string)
    instrument_function_entry: str | None = optional_attribute(attrs.string)
    instrument_function_exit: str | None = optional_attribute(attrs.string)
    no_inline: bool = flag()
    always_inline: bool = flag()
    inline_hint: bool = flag()
    no_unwind: bool = flag()
    will_return: bool = flag()
    optimize_none: bool = flag()
    vec_type_hint: Attribute | None = optional_attribute(
        named("vec_type_hint", "Explicit vectorization compiler hint")
    )
    work_group_size_hint: Sequence[int] | None = optional_attribute(attrs.dense_i32_array)
    reqd_work_group_size: Sequence[int] | None = optional_attribute(attrs.dense_i32_array)
    intel_reqd_sub_group_size: int | None = optional_attribute(attrs.i32)
    uwtable_kind: Attribute | None = optional_attribute(named("uwtableKind"))
    newer_attributes: ClassVar[tuple[str, ...]] = ("denormal_fpenv",)
    denormal_fpenv: Attribute | None = optional_attribute(named("denormal_fpenv"))
    body: Region = region()
    has_linkage = True

    @property
    def argument_types(self) -> Sequence[Type]:
        return self.function_type.inputs

    @property
    def result_types(self) -> Sequence[Type]:
        return self.function_type.results

    def set_signature(self, arguments: Sequence[Type], results: Sequence[Type]) -> None:
        result = results[0] if results else VOID
        self.function_type = FunctionType(result, arguments, self.function_type.is_variadic)

    def verify(self) -> None:
        if self.linkage == "common":
            raise self.error("functions cannot have 'common' linkage")
        verify_comdat(self, self.comdat)
        if self.arg_attrs is not None:
            self._verify_grid_constants()
        if self.body.is_empty:
            if self.linkage not in ("external", "extern_weak"):
                raise self.error("external functions must have 'external' or 'extern_weak' linkage")
            return
        if self.no_inline and self.always_inline:
            raise self.plain_error("no_inline and always_inline attributes are incompatible")
        if self.optimize_none and not self.no_inline:
            raise self.error("with optimize_none must also be no_inline")
        seen: dict[object, object] = {}
        for op in self.find(FunctionWide):
            op.verify_within(self, seen)

    def _verify_grid_constants(self) -> None:
        """The rules of a parameter attribute that the nvvm dialect defines for these functions."""
        name = "nvvm.grid_constant"
        for entries in self.argument_attrs():
            if name not in entries:
                continue
            if self.attr("nvvm.kernel") is None:
                problem = "attribute must be present only on kernel arguments"
            elif entries[name] is not UNIT:
                problem = "must be a unit attribute"
            elif "llvm.byval" not in entries:
                problem = "attribute requires the argument to also have attribute 'llvm.byval'"
            else:
                continue
            raise self.plain_error(f"'\"{name}\"' {problem}")

    def verify_regions(self) -> None:
        for argument in () if self.body.is_empty else self.body.arguments:
            if not is_compatible(argument.type):
                raise self.error(f"entry block argument #{argument.index} is not of LLVM type")


class FunctionWide(Op):
    """An op that must agree with others of its kind in the function."""

    def verify_within(self, function: Func, seen: dict[object, object]) -> None:
        """Raises if the op conflicts with what earlier ones left in `seen`, and adds its own."""
        raise NotImplementedError


def verify_comdat(op: Op, comdat: SymbolRefAttr | None) -> None:
    if comdat is not None:
        selector = SymbolTables().lookup(op, comdat)
        if selector is None or selector.name != "llvm.comdat_selector":
            raise op.plain_error("expected comdat symbol")


class WithBundles(Op):
    """An op that can pass tagged lists of operands besides its arguments. They come last."""

    op_bundle_operands: Sequence[Sequence[Value]] = grouped(
        compatible, "op_bundle_sizes", default=()
    )
    op_bundle_tags: ArrayAttr | None = optional_attribute(attrs.any_array)

    @property
    def bundles(self) -> list[tuple[str, Sequence[Value]]]:
        tags = () if self.op_bundle_tags is None else self.op_bundle_tags.items
        names = [tag.value for tag in tags if isinstance(tag, StringAttr)]
        return list(zip(names, self.op_bundle_operands))

    def verify_types(self) -> None:
        tags = () if self.op_bundle_tags is None else self.op_bundle_tags.items
        if tags and not all(isinstance(tag, StringAttr) for tag in tags):
            raise self.plain_error("operand bundle tag must be a StringAttr")
        count = len(self.op_bundle_operands)
        if count != len(tags):
            raise self.plain_error(
                f"expected {count} operand bundle tags, but actually got {len(tags)}"
            )


class CallSite(functions.Call):
    """A call or an invoke. Without `callee`, the first of `callee_operands` points to the function.

    A call of a variadic function gives that function's type in `var_callee_type`.
    """

    callee: str | None = optional_attribute(attrs.flat_symbol_ref)
    callee_operands: Sequence[Value] = variadic(compatible, default=())
    var_callee_type: FunctionType | None = optional_attribute(constraints.function_type)
    cconv: str = attribute(enums.calling_convention, name="CConv", default="ccc")
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    output: Value | None = optional_result(compatible, name="result")

    @property
    def call_arguments(self) -> Sequence[Value]:
        return self.callee_operands[self.callee is None :]

    def verify_types(self) -> None:
        if self.callee is None and not self.callee_operands:
            raise self.error("must have either a `callee` attribute or at least an operand")
        signature = self.var_callee_type
        if signature is None:
            return
        arguments = self.call_arguments
        if not signature.is_variadic:
            raise self.error("expected var_callee_type to be a variadic function type")
        if len(signature.inputs) > len(arguments):
            raise self.error(
                f"expected var_callee_type to have at most {len(arguments)} parameters"
            )
        for due, argument in zip(signature.inputs, arguments):
            if due is not argument.type:
                raise self.error(
                    f"var_callee_type parameter type mismatch: '{due}' != '{argument.type}'"
                )
        if not self.results and signature.result is not VOID:
            raise self.error("expected var_callee_type to return void")
        if self.results and self.type is not signature.result:
            raise self.error(
                f"var_callee_type return type mismatch: '{signature.result}' != '{self.type}'"
            )


class Call(MemoryAccess, WithBundles, CallSite, name="llvm.call"):
    """Calls a function. The constructor needs `types=` if there is a result."""

    fastmath: frozenset[str] = attribute(
        enums.fastmath, name="fastmathFlags", default=enums.NO_FLAGS
    )
    tail_call_kind: str = attribute(enums.tail_call, name="TailCallKind", default="none")
    memory_effects: Attribute | None = optional_attribute(constraints.memory_effects)
    convergent: bool = flag()
    no_unwind: bool = flag()
    will_return: bool = flag()
    no_inline: bool = flag()
    always_inline: bool = flag()
    inline_hint: bool = flag()

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        name, arguments = self.callee, self.callee_operands
        if name is None:
            type = arguments[0].type
            if not isinstance(type, PointerType):
                raise self.error(f"indirect call expects a pointer as callee: '{type}'")
            return
        signature = self._signature_of(name, symbols.lookup(self, name))
        due, count = len(signature.inputs), len(arguments)
        if not signature.is_variadic:
            if count != due:
                raise self.error(
                    f"incorrect number of operands ({count}) for callee (expecting: {due})"
                )
        elif self.var_callee_type is None:
            raise self.error("missing var_callee_type attribute for vararg call")
        elif count < due:
            raise self.error(
                f"incorrect number of operands ({count}) for varargs callee (expecting at least: "
                f"{due})"
            )
        for index, (argument, type) in enumerate(zip(arguments, signature.inputs)):
            if argument.type is not type:
                raise self.error(
                    f"operand type mismatch for operand {index}: '{argument.type}' != '{type}'"
                )
        if not self.results:
            if signature.result is not VOID:
                raise self.error("expected function call to produce a value")
        elif signature.result is VOID:
            raise self.error("calling function with void result must not produce values")
        elif self.type is not signature.result:
            raise self.error(f"result type mismatch: '{self.type}' != '{signature.result}'")

    def _signature_of(self, name: str, callee: Operation | None) -> FunctionType:
        if callee is None:
            raise self.error(f"'{name}' does not reference a symbol in the current scope")
        if isinstance(callee, Func):
            if self.location.is_unknown():
                self._verify_location(callee)
            type: Type | None = callee.function_type
        else:
            type = getattr(callee, "i_func_type", None)
        if type is None:
            raise self.error(f"'{name}' does not reference a valid LLVM function or IFunc")
        if not isinstance(type, FunctionType):
            raise self.error(f"callee does not have a functional type: '{type}'")
        return type

    def _verify_location(self, callee: Func) -> None:
        """LLVM needs a place for the debug information of a call that it may inline."""
        caller = self.enclosing(Func)
        if callee.is_declaration or caller is None:
            return
        if subprogram_of(caller) is not None and subprogram_of(callee) is not None:
            raise self.plain_error(
                "inlinable function call in a function with a DISubprogram location must have a "
                "debug location"
            )


def subprogram_of(function: Func) -> Attribute | None:
    """The `#llvm.di_subprogram` in the location of `function`."""
    if isinstance(function.location, SourceOffset):  # resolving it would count the input's lines
        return None
    pending = [function.location.resolved()]
    while pending:
        location = pending.pop()
        metadata = location.metadata if isinstance(location, FusedLocation) else None
        if constraints.is_named(metadata, "di_subprogram"):
            return metadata
        pending += location.children()[::-1]
    return None


def call(function: Func, arguments: Sequence[Value]) -> Call:
    """A new call of `function`."""
    signature = function.function_type
    variadic_type = signature if signature.is_variadic else None
    return Call(function.sym_name, arguments, variadic_type, types=signature.results)
