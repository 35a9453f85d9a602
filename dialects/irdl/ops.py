"""The types, attributes and ops of the irdl dialect."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    flag,
    optional_attribute,
    region,
    result,
    variadic,
)
from pyopt.define.enums import Enum
from pyopt.define.terms import Codec, DialectAttribute, DialectType, list_of, parameter
from pyopt.hints import ClassVar, Sequence
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import (
    ISOLATED,
    NO_REGION_ARGUMENTS,
    NO_TERMINATOR,
    PURE,
    SYMBOL_TABLE,
    Attribute,
    Operation,
    Region,
    SymbolRefAttr,
    SymbolTables,
    Value,
)

VARIADICITY = Enum("::mlir::irdl::Variadicity", "single optional variadic")
VARIADICITY.as_attribute("irdl.variadicity", "variadicity kind", "$value")
_SPACED = Codec(VARIADICITY.parse, lambda p, kind: p.write(f" {kind}"))


class VariadicityArray(DialectAttribute, name="irdl.variadicity_array"):
    """For each operand or result field, how many values it holds."""

    value: Sequence[str] = parameter(list_of(_SPACED, "[]"))
    syntax = "`` $value"


class AttributeType(DialectType, name="irdl.attribute"):
    """A constraint on an attribute or a type."""


class RegionType(DialectType, name="irdl.region"):
    """A constraint on a region."""


_constraint = AttributeType.constraint("IRDL handle to an `mlir::Attribute`")
_region_constraint = RegionType.constraint("IRDL handle to a region definition")


def _verify_name(op: Operation, name: str, owner: str) -> None:
    if not name:
        raise op.plain_error(f"name of {owner} is empty")
    for index, character in enumerate(name):
        if character == "_" and (index == 0 or name[index - 1] == "_"):
            raise op.plain_error(
                f"name of {owner} should not contain leading or double underscores"
            )
        if character != "_" and not (character.isascii() and character.isalnum()):
            raise op.plain_error(
                f"name of {owner} must contain only lowercase letters, digits and underscores"
            )
        if character.isupper():
            raise op.plain_error(f"name of {owner} should not contain uppercase letters")


# Definitions


class _Definition(Symbol, traits=NO_TERMINATOR):
    sym_name: str = attribute(attrs.symbol_name)
    body: Region = region(blocks=1)
    syntax = "$sym_name attr-dict-with-keyword custom<optional_block>($body)"


class Dialect(_Definition, name="irdl.dialect", traits=ISOLATED | SYMBOL_TABLE):
    """Defines a dialect."""

    def verify(self) -> None:
        if not self.sym_name.replace("$", "_").isidentifier():
            raise self.error("invalid dialect name")
        _verify_name(self, self.sym_name, "dialect")


class Member(_Definition, traits=NO_REGION_ARGUMENTS):
    """Defines a part of a dialect."""

    parents = ("irdl.dialect",)
    noun: ClassVar[str]
    sigil: ClassVar[str] = ""

    @property
    def full_name(self) -> str:
        assert isinstance(self.parent_op, Dialect)
        return f"{self.parent_op.sym_name}.{self.sym_name.removeprefix(self.sigil)}"

    def verify(self) -> None:
        _verify_name(self, self.sym_name.removeprefix(self.sigil), self.noun)
        seen = set()
        for op in self.body.ops:
            if isinstance(op, NamedList) and op.name in seen:
                raise self.plain_error(
                    f"failed to verify AtMostOneChildOf trait: the operation contains at least two "
                    f"operations of type {op.name}"
                ).note("see the second operation here", op.location)
            seen.add(op.name)


class TypeOp(Member, name="irdl.type"):
    """Defines a type."""

    noun, sigil = "type", "!"


class AttributeOp(Member, name="irdl.attribute"):
    """Defines an attribute."""

    noun, sigil = "attribute", "#"


class OperationOp(Member, name="irdl.operation"):
    """Defines an op."""

    noun = "operation"

    def verify_regions(self) -> None:
        lists = [op for op in self.body.ops if isinstance(op, Operands | Results | Regions)]
        for index, later in enumerate(lists):
            for earlier in lists[:index]:
                for name in sorted({*later.names} & {*earlier.names}):
                    raise self.error(
                        f"contains a value named '{name}' for both its {earlier.noun}s and "
                        f"{later.noun}s"
                    )


# The parts of a definition


class NamedList(Op):
    """Names parts of what is being defined, and gives a constraint for each."""

    constraints: Sequence[Value] = variadic(_constraint, name="args")
    names: Sequence[str] = attribute(attrs.string_array)
    syntax = "`` custom<named_list>($constraints, $names) attr-dict"
    parents: ClassVar[tuple[str, ...]] = ("irdl.operation",)
    noun: ClassVar[str]

    def verify(self) -> None:
        if len(self.names) != len(self.constraints):
            raise self.error(
                f"the number of {self.noun}s and their names must be the same, but got "
                f"{len(self.constraints)} and {len(self.names)} respectively"
            )
        if isinstance(self, Attributes):
            return  # any string names an attribute
        first: dict[str, int] = {}
        for index, name in enumerate(self.names):
            _verify_name(self, name, f"{self.noun} #{index}")
            if first.setdefault(name, index) != index:
                raise self.error(
                    f"name of {self.noun} #{index} is a duplicate of the name of {self.noun} "
                    f"#{first[name]}"
                )


class Parameters(NamedList, name="irdl.parameters"):
    """The parameters of a type or an attribute."""

    parents = ("irdl.attribute", "irdl.type")
    noun = "parameter"


class ValueList(NamedList):
    """Operand or result fields."""

    variadicity: Sequence[str] = attribute(VariadicityArray.constraint("", "value"))
    syntax = "`` custom<value_list>($constraints, $names, $variadicity) attr-dict"

    def verify_types(self) -> None:
        if len(self.variadicity) != len(self.constraints):
            raise self.error(
                f"the number of {self.noun}s and their variadicities must be the same, but got "
                f"{len(self.constraints)} and {len(self.variadicity)} respectively"
            )


class Operands(ValueList, name="irdl.operands"):
    """The operands of an op."""

    noun = "operand"


class Results(ValueList, name="irdl.results"):
    """The results of an op."""

    noun = "result"


class Attributes(NamedList, name="irdl.attributes"):
    """The attributes that an op must have."""

    constraints: Sequence[Value] = variadic(_constraint, name="attributeValues")
    names: Sequence[str] = attribute(attrs.string_array, name="attributeValueNames")
    syntax = "custom<attribute_list>($constraints, $names) attr-dict"
    noun = "attribute"


class Regions(NamedList, name="irdl.regions"):
    """The regions of an op."""

    constraints: Sequence[Value] = variadic(_region_constraint, name="args")
    noun = "region"


class RegionOp(Op, name="irdl.region"):
    """Accepts a region, perhaps only with some arguments or number of blocks."""

    arguments: Sequence[Value] = variadic(_constraint, name="entryBlockArgs", default=())
    block_count: int | None = optional_attribute(attrs.i32, name="numberOfBlocks")
    has_arguments: bool = flag(name="constrainedArguments")
    result: Value = result(_region_constraint, name="output")
    syntax = """``(`(` $arguments $has_arguments^ `)`)? ``(` ` `with` `size` $block_count^)?
        attr-dict"""
    parents = ("irdl.operation",)

    def verify_types(self) -> None:
        if self.block_count is not None and self.block_count <= 0:
            raise self.error(
                f"the number of blocks is expected to be >= 1 but got {self.block_count}"
            )


# Constraints


class _Constraint(Op):
    result: Value = result(_constraint, name="output")
    parents = ("irdl.type", "irdl.attribute", "irdl.operation")


def find_term_definition(
    user: Operation, reference: SymbolRefAttr, symbols: SymbolTables
) -> TypeOp | AttributeOp:
    """The definition that `reference`, which starts with a dialect's name, stands for."""
    dialect = user.enclosing(Dialect)
    found = symbols.lookup(dialect.parent_op, reference) if dialect and dialect.parent_op else None
    if found is None:
        raise user.error(f"symbol '{reference}' not found")
    if not isinstance(found, TypeOp | AttributeOp):
        raise user.error(
            f"symbol '{reference}' does not refer to a type or attribute definition (refers to "
            f"'{found.name}')"
        )
    return found


class Is(_Constraint, name="irdl.is", traits=PURE):
    """Accepts one type or attribute."""

    expected: Attribute = attribute(attrs.any_attribute)
    syntax = "$expected ` ` attr-dict"


class Base(_Constraint, name="irdl.base"):
    """Accepts one kind of type or attribute, whatever its parameters."""

    base_ref: SymbolRefAttr | None = optional_attribute(attrs.symbol_ref)
    base_name: str | None = optional_attribute(attrs.string)
    syntax = "($base_ref^)? ($base_name^)? ` ` attr-dict"

    def verify_types(self) -> None:
        if (self.base_ref is None) == (self.base_name is None):
            raise self.error(
                "the base type or attribute should be specified by either a name or a reference"
            )
        if self.base_name is not None and not self.base_name.startswith(("!", "#")):
            raise self.error("the base type or attribute name should start with '!' or '#'")

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        if self.base_ref is not None:
            find_term_definition(self, self.base_ref, symbols)


class Parametric(_Constraint, name="irdl.parametric", traits=PURE):
    """Accepts one kind of type or attribute, with constraints on its parameters."""

    base_ref: SymbolRefAttr = attribute(attrs.symbol_ref, name="base_type")
    arguments: Sequence[Value] = variadic(_constraint, name="args", default=())
    syntax = "$base_ref `<` $arguments `>` ` ` attr-dict"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        find_term_definition(self, self.base_ref, symbols)


class AnyOp(_Constraint, name="irdl.any"):
    """Accepts anything."""

    syntax = "attr-dict"


class _Combination(_Constraint):
    arguments: Sequence[Value] = variadic(_constraint, name="args")
    syntax = "`(` $arguments `)` ` ` attr-dict"


class AnyOf(_Combination, name="irdl.any_of"):
    """Accepts what one of its operands does."""


class AllOf(_Combination, name="irdl.all_of"):
    """Accepts what all of its operands do."""


class CPred(Op, name="irdl.c_pred"):
    """A constraint written in C++. A dialect that has one cannot be loaded."""

    pred: str = attribute(attrs.string)
    result: Value = result(_constraint, name="output")
    syntax = "$pred ` ` attr-dict"
