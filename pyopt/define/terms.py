"""Declaring a dialect's own types and attributes.

    class Pointer(DialectType, name="my.ptr"):
        space: int = parameter(INTEGER, default=0)
        syntax = "(`<` $space^ `>`)?"

Instances are interned. For a syntax that a format cannot say, override `parse_body` and
`print_body`, which handle what follows the mnemonic.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Callable, ClassVar, Self, Sequence, dataclass_transform
from pyopt.ir.constraints import AttrConstraint, TypeConstraint
from pyopt.ir.dialect import declare_dialect, watchers
from pyopt.ir.term import Attribute, Term, Type

if TYPE_CHECKING:
    from pyopt.define.term_format import TermFormat
    from pyopt.syntax import AttributeParser, AttributePrinter

REQUIRED: Any = object()


class Codec:
    """How one parameter's value is read and written. `kind` is the class of the values."""

    kind: type = object  # also for subclasses, which have constructors of their own

    def __init__(
        self,
        parse: Callable[[AttributeParser], object],
        print: Callable[[AttributePrinter, Any], None],
        kind: type = object,
    ) -> None:
        self.parse = parse
        self.print = print
        self.kind = kind


def list_of(item: Codec, brackets: str = "") -> Codec:
    """A tuple, written with commas."""

    def print(p: AttributePrinter, values: tuple[object, ...]) -> None:
        p.write(brackets[:1])
        for index, value in enumerate(values):
            p.write(", " if index else "")
            item.print(p, value)
        p.write(brackets[1:])

    return Codec(lambda p: tuple(p.list_of(lambda: item.parse(p), brackets)), print)


def _parse_boolean(p: AttributeParser) -> bool:
    return p.accept("true") or (not p.accept("false") and bool(p.integer()))


INTEGER = Codec(lambda p: p.integer(), lambda p, value: p.write(str(value)))
BOOLEAN = Codec(_parse_boolean, lambda p, value: p.write("true" if value else "false"))
STRING = Codec(lambda p: p.string(), lambda p, value: p.string(value), str)
TYPE = Codec(lambda p: p.type(), lambda p, value: p.type(value), Type)
ATTRIBUTE = Codec(lambda p: p.attribute(), lambda p, value: p.attribute(value), Attribute)


class Parameter:
    def __init__(self, codec: Codec, name: str, default: object) -> None:
        self.codec = codec
        self.key = name  # in `struct(...)`
        self.default = default


def parameter(
    codec: Codec, *, name: str = "", default: object = REQUIRED, kw_only: bool = False
) -> Any:
    """A hashable value. `name` is its key in a `struct(...)` format, if not the field's name."""
    if not isinstance(codec, Codec):
        raise TypeError(f"expected a Codec, such as INTEGER, STRING or TYPE, not {codec!r}")
    return Parameter(codec, name, default)


@dataclass_transform(eq_default=False, field_specifiers=(parameter,))
class _Declared:
    """What declared types and attributes share."""

    __slots__ = ()
    syntax: ClassVar[str] = ""
    """Literals, `$parameter`, `struct(params)`, `struct($a, $b)` and optional groups."""
    mnemonic: ClassVar[str] = ""
    parameters: ClassVar[dict[str, Parameter]] = {}
    _instances: ClassVar[dict[tuple[object, ...], Any]]
    _format: ClassVar[TermFormat | None]

    def __init_subclass__(cls, name: str = "") -> None:
        if watchers:
            watchers[-1](cls, name)
        own = {key: value for key, value in vars(cls).items() if isinstance(value, Parameter)}
        cls.parameters = cls.parameters | own
        cls._instances = {}
        cls._format = None
        setattr(cls, "__match_args__", tuple(cls.parameters))  # noqa: B010
        if name:
            dialect_name, _, cls.mnemonic = name.partition(".")
            setattr(cls, "dialect_name", dialect_name)  # noqa: B010
            sigil = "!" if issubclass(cls, Type) else "#"
            declare_dialect(dialect_name).add_term(sigil, cls.mnemonic, cls._parse_verified)

    @classmethod
    def _in_order(cls, args: Sequence[object], kwargs: dict[str, object]) -> Sequence[object]:
        rest = list(cls.parameters.items())[len(args) :]
        values = [*args, *[kwargs.pop(name, parameter.default) for name, parameter in rest]]
        if kwargs or len(values) != len(cls.parameters) or any(v is REQUIRED for v in values):
            raise TypeError(f"{cls.__name__} takes the parameters {', '.join(cls.parameters)}")
        return values

    @classmethod
    def _intern(cls, base: Any, args: Sequence[object], kwargs: dict[str, object]) -> Any:
        is_complete = not kwargs and len(args) == len(cls.parameters)
        values = args if is_complete else cls._in_order(args, kwargs)
        key = tuple([tuple(value) if isinstance(value, list) else value for value in values])
        term = cls._instances.get(key)
        if term is None:
            for (name, parameter), value in zip(cls.parameters.items(), key):
                if value is not None and not isinstance(value, parameter.codec.kind):
                    kind = parameter.codec.kind.__name__
                    raise TypeError(f"the {name} of {cls.__name__} takes {kind}, not {value!r}")
            term = cls._instances[key] = base.__new__(cls)
            vars(term).update(zip(cls.parameters, key))
        return term

    @classmethod
    def _compiled_format(cls) -> TermFormat:
        if cls._format is None:
            from pyopt.define.term_format import TermFormat

            cls._format = TermFormat(cls.syntax, cls.parameters)
        return cls._format

    @classmethod
    def _parse_verified(cls, p: AttributeParser) -> Self:
        start = p.start
        term = cls.parse_body(p)
        complaint = term.problem()
        if complaint:
            raise p.plain_error(complaint, start)
        return term

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        return cls(**cls._compiled_format().parse(p)) if cls.syntax else cls()

    def print_body(self, p: AttributePrinter) -> None:
        if self.syntax:
            self._compiled_format().print(p, self)

    def problem(self) -> str | None:
        """What is wrong with the parameters, if anything."""
        return None

    def print(self, p: AttributePrinter) -> None:
        p.write(self.mnemonic)
        self.print_body(p)

    def parts(self) -> list[Term]:
        values = [getattr(self, name) for name in self.parameters]
        items = [item for v in values for item in (v if isinstance(v, tuple) else (v,))]
        return [item for item in items if isinstance(item, Term)]

    def with_parts(self, parts: list[Term]) -> Any:
        remaining = iter(parts)

        def replaced(value: object) -> object:
            if isinstance(value, tuple):
                return tuple([replaced(item) for item in value])
            return next(remaining) if isinstance(value, Term) else value

        return self.__class__(*[replaced(getattr(self, name)) for name in self.parameters])


class DialectType(_Declared, Type):
    """Derive from this, with `name="dialect.mnemonic"`, to declare a type."""

    if not TYPE_CHECKING:

        def __new__(cls, *args, **kwargs):
            return cls._intern(Type, args, kwargs)

        def __init__(self, *args, **kwargs):
            pass

    @classmethod
    def constraint(cls, summary: str) -> TypeConstraint:
        """For an op's operand or result. A syntax may leave out a type that has no parameters."""
        return TypeConstraint(summary, kind=cls, only=None if cls.parameters else cls())


class DialectAttribute(_Declared, Attribute):
    """Derive from this, with `name="dialect.mnemonic"`, to declare an attribute."""

    if not TYPE_CHECKING:

        def __new__(cls, *args, **kwargs):
            return cls._intern(Attribute, args, kwargs)

        def __init__(self, *args, **kwargs):
            pass

    @classmethod
    def constraint(cls, summary: str, parameter: str = "") -> AttrConstraint:
        """For an op's field, which shows the attribute or else its one `parameter`.

        In an assembly format the attribute is written without its `#dialect.mnemonic`.
        """

        def is_qualified(p: AttributeParser) -> bool:
            return p.byte_at(p.start) == ord("#")

        return AttrConstraint(
            summary,
            cls,
            wrap=cls if parameter else None,
            unwrap=(lambda attribute: getattr(attribute, parameter)) if parameter else None,
            parse=lambda p: p.attribute() if is_qualified(p) else cls._parse_verified(p),
            print=lambda p, attribute: p.stripped(attribute),
            is_next=lambda p: is_qualified(p) or p.at("<"),
        )
