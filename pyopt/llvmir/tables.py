"""What a dialect says about LLVM IR. It fills these tables from its module `translate`."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Callable, Generic, TypeVar
from pyopt.ir import FloatType, IntegerType, Operation, OpTable, Type, VectorType
from pyopt.ir.dialect import find_dialect
from pyopt.llvmir.metadata import Node
from pyopt.llvmir.types import FLOAT_NAMES, IRType

if TYPE_CHECKING:
    from pyopt.llvmir.translator import Translator

T = TypeVar("T")

_PART = "translate"


class DialectTable(Generic[T]):
    """One entry for each class of type, or for each name of an attribute or its dialect."""

    def __init__(self) -> None:
        self._entries: dict[object, T] = {}

    def on(self, *keys: type[Type] | str) -> Callable[[T], T]:
        """A decorator that adds its function for each of `keys`."""

        def register(entry: T) -> T:
            self._entries.update(dict.fromkeys(keys, entry))
            return entry

        return register

    def for_type(self, type: Type) -> T | None:
        return self._first(type.dialect_name, *type.__class__.__mro__)

    def for_name(self, name: str) -> T | None:
        dialect_name, dot, _ = name.partition(".")
        return self._first(dialect_name, name, dialect_name) if dot else None

    def _first(self, dialect_name: str, *keys: object) -> T | None:
        if dialect := find_dialect(dialect_name):
            dialect.part(_PART)
        return next((self._entries[key] for key in keys if key in self._entries), None)


class Additions:
    """What the attributes of other dialects add to a function, a parameter or an instruction."""

    def __init__(self) -> None:
        self.convention = ""  # of a function, as LLVM spells it
        self.attributes: list[str] = []  # of a function or parameter
        self.metadata: dict[str, Node] = {}  # of a function or instruction, by kind


class ExpansionNeededError(Exception):
    """From a translation: start again, on what `expand` returns for the whole module."""

    def __init__(self, expand: Callable[[Operation], Operation]) -> None:
        self.expand = expand


translations: OpTable[Callable[[Any, Translator], str | None]] = OpTable(_PART)
"""For an op in a function: its last instruction without `%name = `, or the Constant that it folds
to, or None if there is nothing more to write. One that is `pure` is reused for like ops."""

definitions: OpTable[Callable[[Any, Translator], None]] = OpTable(_PART)
"""For an op in the module: adds its definition, once all symbols have their addresses."""

attribute_translations: DialectTable[Callable[[str, Any, Additions, Translator], None]] = (
    DialectTable()
)
"""For a discardable attribute, given its name and value. Those without an entry are dropped."""

type_translations: DialectTable[Callable[[Any, Translator], IRType]] = DialectTable()
"""For a type that LLVM IR has a name for."""

type_conversions: DialectTable[Callable[[Any], Type]] = DialectTable()
"""For any other type: the type that stands for it, in lowerings and in translations alike."""

late_types: set[type[Type]] = set()
"""Those of them that most lowerings leave as they are, and with them the ops that have one."""


def is_translatable(type: Type) -> bool:
    if isinstance(type, VectorType):
        return type.rank == 1 and is_translatable(type.element_type)
    if isinstance(type, FloatType):
        return type.name in FLOAT_NAMES
    return isinstance(type, IntegerType) or any(
        table.for_type(type) for table in (type_translations, type_conversions)
    )


def is_ready(op: Operation) -> bool:
    """Whether `op` needs no lowering: it has a translation, and so have the types of its values."""
    if op.name == "builtin.unrealized_conversion_cast":
        return is_implied_cast(op)
    has_translation = bool(translations.get(op) or definitions.get(op))
    return has_translation and all(map(is_translatable, op.operand_types + op.types))


def is_implied_cast(cast: Operation) -> bool:
    """Whether `cast` is between a type and what `type_conversions` makes of it."""
    if len(cast.uses) != 1 or len(cast.results) != 1:
        return False
    ends = (cast.uses[0].value.type, cast.type)
    return any(
        (convert := type_conversions.for_type(type)) and convert(type) is other
        for type, other in (ends, ends[::-1])
    )
