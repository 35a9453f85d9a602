"""Global variables, aliases and ifuncs."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, optional_attribute, region
from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.constraints import array_of_named
from pyopt.dialects.llvm.ops.constants import AddressOf, find_global, is_module, string_type
from pyopt.dialects.llvm.ops.functions import Func, verify_comdat
from pyopt.dialects.llvm.types import (
    ArrayType,
    FunctionType,
    LabelType,
    MetadataType,
    PointerType,
    TargetExtType,
    TokenType,
    VoidType,
    is_compatible_outside,
)
from pyopt.hints import ClassVar
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import (
    ISOLATED,
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    Float,
    Operation,
    Region,
    StringAttr,
    SymbolRefAttr,
    SymbolTables,
    Type,
    Value,
)
from pyopt.ir.effects import is_effect_free

_ADDRESS_SPACE = attrs.non_negative(attrs.i32)
_DEFINED_LINKAGES = (
    "private",
    "internal",
    "linkonce",
    "weak",
    "linkonce_odr",
    "weak_odr",
    "external",
)


class _Initialized(Symbol, traits=ISOLATED):
    """A symbol whose region computes a constant."""

    implicit_terminator = "llvm.return"
    newer_attributes: ClassVar[tuple[str, ...]] = ("tls_mode",)

    @property
    def initial_value(self) -> Value | None:
        """What the region returns, if there is one."""
        body = self.regions[0]
        returned = [] if body.is_empty else body.entry.terminator.operands
        return returned[0] if returned else None

    def _verify_type(self, type: Type) -> None:
        unsized = (VoidType, TokenType, MetadataType, LabelType)
        if not is_compatible_outside(type) or isinstance(type, unsized):
            what = "global" if isinstance(self, Global) else "global alias"
            raise self.error(f"expects type to be a valid element type for an LLVM {what}")

    def _verify_no_effects(self, place: str) -> None:
        for op in self.regions[0].ops:
            if not is_effect_free(op):
                raise op.plain_error(f"ops with side effects {place}")


class Global(_Initialized, name="llvm.mlir.global"):
    """A variable that starts as `value` or as what its region returns, or is defined elsewhere."""

    global_type: Type = attribute(attrs.any_type)
    sym_name: str = attribute(attrs.string)
    linkage: str = attribute(enums.linkage)
    value: Attribute | None = optional_attribute(attrs.any_attribute)
    constant: bool = flag()
    dso_local: bool = flag()
    thread_local: bool = flag(name="thread_local_")
    externally_initialized: bool = flag()
    alignment: int | None = optional_attribute(attrs.i64)
    addr_space: int = attribute(_ADDRESS_SPACE, default=0)
    unnamed_addr: str | None = optional_attribute(enums.unnamed_address)
    section: str | None = optional_attribute(attrs.string)
    comdat: SymbolRefAttr | None = optional_attribute(attrs.symbol_ref)
    dbg_exprs: ArrayAttr | None = optional_attribute(
        array_of_named("di_global_variable_expression", "an array of variable expressions")
    )
    link_visibility: str = attribute(enums.visibility, name="visibility_", default="")
    target_specific_attrs: ArrayAttr | None = optional_attribute(attrs.any_array)
    tls_mode: str | None = optional_attribute(enums.tls_mode)
    initializer: Region = region()

    def verify(self) -> None:
        type, value, parent = self.global_type, self.value, self.parent_op
        self._verify_type(type)
        if parent is not None and not is_module(parent):
            raise self.error("must appear at the module level")
        if isinstance(value, StringAttr) and type is not string_type(value.value):
            raise self.error(
                "requires an i8 array type of the length equal to that of the string attribute"
            )
        if isinstance(type, TargetExtType):
            if not type.can_be_global:
                raise self.error("this target extension type cannot be used in a global")
            if value is not None:
                raise self.error(
                    "global with target extension type can only be initialized with "
                    "zero-initializer"
                )
        if self.linkage == "common" and value is not None and not _is_zero(value):
            raise self.error("expected zero value for 'common' linkage")
        if self.linkage == "appending" and not isinstance(type, ArrayType):
            raise self.error("expected array type for 'appending' linkage")
        verify_comdat(self, self.comdat)
        if self.alignment is not None and self.alignment.bit_count() != 1:
            raise self.plain_error("alignment attribute is not a power of 2")

    def verify_regions(self) -> None:
        if self.initializer.is_empty:
            return
        initial = self.initial_value
        if initial is None:
            raise self.error("initializer region cannot return void")
        if initial.type is not self.global_type:
            raise self.error(
                f"initializer region type '{initial.type}' does not match global type "
                f"'{self.global_type}'"
            )
        self._verify_no_effects("not allowed in global initializers")
        if self.value is not None:
            raise self.error("cannot have both initializer value and region")


def _is_zero(value: Attribute) -> bool:
    if isinstance(value, ArrayAttr):
        return all(_is_zero(item) for item in value.items)
    if isinstance(value, DenseElementsAttr) and not value.is_splat:
        numbers: list[object] = list(value.values())
    else:
        numbers = [value.scalar]
    return all(number.is_zero if isinstance(number, Float) else number == 0 for number in numbers)


class Alias(_Initialized, name="llvm.mlir.alias"):
    """Another name for the address that its region returns."""

    alias_type: Type = attribute(attrs.any_type)
    sym_name: str = attribute(attrs.string)
    linkage: str = attribute(enums.linkage)
    dso_local: bool = flag()
    thread_local: bool = flag(name="thread_local_")
    unnamed_addr: str | None = optional_attribute(enums.unnamed_address)
    link_visibility: str = attribute(enums.visibility, name="visibility_", default="")
    tls_mode: str | None = optional_attribute(enums.tls_mode)
    initializer: Region = region(blocks=1)

    @property
    def addr_space(self) -> int:
        address = self.initial_value
        type = None if address is None else address.type
        return type.address_space if isinstance(type, PointerType) else 0

    def aliasee(self, symbols: SymbolTables) -> Operation | None:
        """The symbol that this names, through other aliases; None if it is an expression."""
        target: Operation | None = self
        seen = set()
        while isinstance(target, Alias) and target not in seen:
            seen.add(target)
            address = target.initial_value
            source = None if address is None else address.producer
            if not isinstance(source, AddressOf):
                return None
            target = find_global(self, source.global_name, symbols)
        return target

    def verify(self) -> None:
        self._verify_type(self.alias_type)
        if self.linkage not in (*_DEFINED_LINKAGES, "available_externally"):
            raise self.error(
                f"'{self.linkage}' linkage not supported in aliases, available options: private, "
                "internal, linkonce, weak, linkonce_odr, weak_odr, external or available_externally"
            )

    def verify_regions(self) -> None:
        address = self.initial_value
        if address is None or not isinstance(address.type, PointerType):
            raise self.error("initializer region must always return a pointer")
        self._verify_no_effects("are not allowed in alias initializers")


class IFunc(Symbol, name="llvm.mlir.ifunc", traits=ISOLATED):
    """A function whose address `resolver` chooses when the program is loaded."""

    sym_name: str = attribute(attrs.symbol_name)
    i_func_type: Type = attribute(attrs.any_type)
    resolver: str = attribute(attrs.flat_symbol_ref)
    resolver_type: Type = attribute(attrs.any_type)
    linkage: str = attribute(enums.linkage)
    dso_local: bool = flag()
    address_space: int = attribute(_ADDRESS_SPACE, default=0)
    unnamed_addr: str = attribute(enums.unnamed_address, default="")
    link_visibility: str = attribute(enums.visibility, name="visibility_", default="")
    syntax = """custom<linkage>($linkage) ($link_visibility^)? ($unnamed_addr^)? $sym_name `:`
        $i_func_type `,` $resolver_type $resolver attr-dict"""

    def verify(self) -> None:
        if self.linkage not in _DEFINED_LINKAGES:
            raise self.error(
                f"'{self.linkage}' linkage not supported in ifuncs, available options: private, "
                "internal, linkonce, weak, linkonce_odr, weak_odr, or external linkage"
            )

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        resolver = find_global(self, self.resolver, symbols)
        if isinstance(resolver, Alias):
            resolver = resolver.aliasee(symbols)
            if resolver is None:
                return  # only LLVM can tell what such an alias stands for
        if not isinstance(resolver, Func):
            raise self.error("must have a function resolver")
        if resolver.is_declaration or resolver.linkage == "available_externally":
            raise self.error("resolver must be a definition")
        signature: FunctionType = resolver.function_type
        if not isinstance(signature.result, PointerType):
            raise self.error("resolver must return a pointer")
        if self.resolver_type is not PointerType(self.address_space):
            raise self.error("resolver has incorrect type")


def thread_locality(op: Global | Alias) -> str:
    """The keyword for it, here and in LLVM IR."""
    if op.tls_mode and op.tls_mode != "generaldynamic":
        return f"thread_local({op.tls_mode})"
    return "thread_local" if op.thread_local or op.tls_mode else ""
