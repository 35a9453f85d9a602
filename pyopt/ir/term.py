"""What types and attributes share: they are immutable, interned, printable and may nest."""

from __future__ import annotations

from pyopt import hooks
from pyopt.hints import TYPE_CHECKING, Callable, ClassVar, Final, mypyc_attr

if TYPE_CHECKING:
    from pyopt.ir.floats import Float
    from pyopt.syntax.attribute_printer import AttributePrinter

# mypyc drops a default spelled `None` from a field that has more than one other type.
_NO_SCALAR: Final = None


@mypyc_attr(allow_interpreted_subclasses=True, weakrefs=True)
class Term:
    """A type or an attribute. Constructors return one object per value, so compare with `is`."""

    dialect_name: ClassVar[str] = "builtin"
    plain_text: str = ""  # kept by the printer once it knows that no option or alias affects it
    _description: str = ""

    def print(self, p: AttributePrinter) -> None:
        """Writes what follows `!dialect.` or `#dialect.`. Only dialects' own terms define it."""
        raise NotImplementedError

    def alias_name(self) -> str:
        """The stem of the alias that the printer gives this term; empty for none."""
        return ""

    def parts(self) -> list[Term]:
        """The types and attributes directly inside this one."""
        return []

    def with_parts(self, parts: list[Term]) -> Term:
        """The same term around other parts, given in the order of `parts()`."""
        return self

    def __str__(self) -> str:
        if not self.plain_text and not self._description:
            self._description = hooks.printing().describe(self)
        return self.plain_text or self._description

    def __repr__(self) -> str:
        return str(self)


def walk_terms(root: Term) -> list[Term]:
    """`root` and everything inside it, each once, outer before inner."""
    found: dict[Term, None] = {}
    pending = [root]
    while pending:
        term = pending.pop()
        if term not in found:
            found[term] = None
            pending.extend(term.parts()[::-1])
    return list(found)


def replace_terms(root: Term, replace: Callable[[Term], Term | None]) -> Term:
    """Rebuilds `root`. `replace` gives a term's replacement, or None to look inside it."""
    return _replace(root, replace, {})


def _replace(term: Term, replace: Callable[[Term], Term | None], done: dict[Term, Term]) -> Term:
    if term in done:
        return done[term]
    done[term] = term  # a recursive type contains itself
    result = replace(term)
    if result is None:
        old = term.parts()
        new = [_replace(part, replace, done) for part in old]
        result = term if new == old else term.with_parts(new)
    done[term] = result
    return result


@mypyc_attr(allow_interpreted_subclasses=True)
class Type(Term):
    """The type of a value. A scalar answers the questions about shapes as if it had rank 0."""

    shape: tuple[int, ...] = ()
    width: int = 0  # in bits, of an integer, an index or a float
    _element_type: Type | None = None

    @property
    def element_type(self) -> Type:
        element = self._element_type
        return self if element is None else element

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_rank(self) -> bool:
        return True

    @property
    def has_static_shape(self) -> bool:
        return self.has_rank and self.num_dynamic_dims == 0

    @property
    def num_dynamic_dims(self) -> int:
        return len([size for size in self.shape if size < 0])

    @property
    def num_elements(self) -> int:
        """The product of the sizes, which must be static."""
        count = 1
        for size in self.shape:
            count *= size
        return count

    def with_element_type(self, element_type: Type) -> Type:
        """The same shape around another element type; for a scalar, that type itself."""
        return element_type

    def is_vector_element(self) -> bool:
        """Whether a vector can hold this type."""
        return False

    def is_memref_element(self) -> bool:
        """Whether a memref can hold this type."""
        return False


@mypyc_attr(allow_interpreted_subclasses=True)
class Attribute(Term):
    """A compile-time constant."""

    scalar: int | Float | None = _NO_SCALAR  # of an integer, a float or a splat of either
    is_bulky: bool = False  # if so, no cache holds it, so that it goes with the last op that has it

    @property
    def type(self) -> Type | None:
        """The type of the constant, for those that have one."""
        return None

    def is_poison(self) -> bool:
        """Whether this is the value of an undefined computation, which spreads through folds."""
        return False

    def is_memref_layout(self) -> bool:
        """Whether this can be the layout of a memref. Layouts also answer the next two."""
        return False

    def is_identity_layout(self) -> bool:
        return False

    def strides_and_offset(self) -> tuple[tuple[int, ...], int] | None:
        return None


def as_type(term: Term) -> Type:
    assert isinstance(term, Type)
    return term


def as_attribute(term: Term) -> Attribute:
    assert isinstance(term, Attribute)
    return term
