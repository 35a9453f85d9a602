"""From the records of a TableGen file to plain descriptions of its dialects."""

from __future__ import annotations

from pyopt.hints import Callable, Sequence, TypeVar
from pyopt.tablegen.language import Record, Records, read_records
from pyopt.tablegen.language.source import EvaluationError
from pyopt.tablegen.ods import cpp
from pyopt.tablegen.ods.constraints import Constraints, describe_enum
from pyopt.tablegen.ods.definitions import describe_definition
from pyopt.tablegen.ods.description import Definition, Dialect, Op, Specification
from pyopt.tablegen.ods.fields import hooks, prose
from pyopt.tablegen.ods.ops import describe_op
from pyopt.tablegen.ods.patterns import describe_pattern

__all__ = ["Specification", "read_specification"]

T = TypeVar("T")
Member = TypeVar("Member", Op, Definition)

_HOOKS = {
    "hasConstantMaterializer": "constant_materializer",
    "hasCanonicalizer": "canonicalizer",
    "hasOperationAttrVerify": "attribute_verifier",
    "hasRegionArgAttrVerify": "attribute_verifier",
    "hasRegionResultAttrVerify": "attribute_verifier",
}


def read_specification(
    path: str,
    include_directories: Sequence[str] = (),
    macros: Sequence[str] = (),
    text: str | None = None,
) -> Specification:
    """Describes the file at `path`, or `text` under that name. Raises `TableGenError`."""
    records = read_records(path, include_directories, macros, text)
    classes = cpp.Classes(records)
    shared = Constraints(classes, "")
    return Specification(
        dialects=tuple(
            _dialect(record, records, Constraints(classes, record.string("cppNamespace")))
            for record in records.derived_from("Dialect")
            if not record.location.source.is_stand_in
        ),
        enums=tuple(
            _located(lambda record, _: describe_enum(record), record, shared)
            for record in records.derived_from("EnumInfo")
        ),
        patterns=tuple(
            _located(describe_pattern, record, shared) for record in records.derived_from("Pattern")
        ),
        notes=tuple(records.notes),
    )


def _located(describe: Callable[[Record, Constraints], T], record: Record, known: Constraints) -> T:
    """Describes a record. Anonymous records are evaluated only now, which may still fail."""
    try:
        return describe(record, known)
    except EvaluationError as error:
        raise record.error(str(error)) from None
    except RecursionError:
        raise record.error(f"'{record.name}' nests too deeply, or contains itself") from None


def _dialect(dialect: Record, records: Records, constraints: Constraints) -> Dialect:
    if dialect.get("name") is None:
        raise dialect.error(f"dialect '{dialect.name}' has no name")

    def members(
        base: str, field: str, describe: Callable[[Record, Constraints], Member]
    ) -> tuple[Member, ...]:
        found: dict[str, Member] = {}
        for record in records.derived_from(base):
            if record.record(field) is dialect:
                member = _located(describe, record, constraints)
                if found.setdefault(member.name, member) is not member:
                    raise record.error(f"'{member.name}' is defined twice")
        return tuple(found.values())

    return Dialect(
        name=dialect.string("name"),
        summary=prose(dialect, "summary"),
        description=prose(dialect, "description"),
        location=dialect.location,
        ops=members("Op", "opDialect", describe_op),
        types=members("TypeDef", "dialect", describe_definition),
        attributes=members("AttrDef", "dialect", describe_definition),
        hooks=hooks(dialect, _HOOKS),
    )
