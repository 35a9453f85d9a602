"""Attributes that say which accesses may alias, and what is known of pointers."""

from __future__ import annotations

from pyopt.define.terms import ATTRIBUTE, INTEGER, STRING, DialectAttribute, parameter
from pyopt.dialects.llvm.attributes.base import (
    DISTINCT,
    UINT32,
    UINT64,
    Metadata,
    Record,
    nested,
    of_kind,
    one_or_more,
    switch,
    text,
)
from pyopt.hints import Sequence
from pyopt.ir import Attribute, StringAttr
from pyopt.ir.attributes import DistinctAttr


class AccessGroupAttr(Metadata, name="llvm.access_group"):
    """A set of accesses, which a loop may declare to be independent across its iterations."""

    id: DistinctAttr = parameter(DISTINCT)


class AliasScopeDomainAttr(Metadata, name="llvm.alias_scope_domain"):
    """A family of alias scopes."""

    id: Attribute = parameter(ATTRIBUTE)
    description: str | None = text()


class AliasScopeAttr(Metadata, name="llvm.alias_scope"):
    """Accesses in a scope do not alias those that list it among their `noalias_scopes`."""

    id: Attribute = parameter(ATTRIBUTE)
    domain: AliasScopeDomainAttr = parameter(nested("alias_scope_domain"))
    description: str | None = text()

    def problem(self) -> str | None:
        if isinstance(self.id, StringAttr | DistinctAttr):
            return None
        return "id of an alias scope must be a StringAttr or a DistrinctAttr"


class TBAANode(Metadata):
    """A node in the tree of types for type-based alias analysis."""


class TBAARootAttr(TBAANode, name="llvm.tbaa_root"):
    id: str | None = text()
    syntax = "(`<` struct(params)^ `>`)?"


class TBAAMemberAttr(DialectAttribute, name="llvm.tbaa_member"):
    """A field of a struct, or the parent of a scalar type."""

    descriptor: TBAANode = parameter(of_kind(TBAANode))
    offset: int = parameter(INTEGER)
    syntax = "`<` params `>`"


class TBAATypeDescriptorAttr(TBAANode, name="llvm.tbaa_type_desc"):
    id: str = parameter(STRING)
    members: Sequence[TBAAMemberAttr] = parameter(one_or_more(nested("tbaa_member"), "{}"))


class TBAATagAttr(Metadata, name="llvm.tbaa_tag"):
    """An access of `access_type`, at `offset` in a `base_type`."""

    has_camel_case_keys = False
    base_type: TBAATypeDescriptorAttr = parameter(nested("tbaa_type_desc"))
    access_type: TBAATypeDescriptorAttr = parameter(nested("tbaa_type_desc"))
    offset: int = parameter(INTEGER)
    constant: bool = switch()


class MMRATagAttr(Metadata, name="llvm.mmra_tag"):
    """Relaxes the memory model between operations whose tags differ only in the suffix."""

    prefix: str = parameter(STRING)
    suffix: str = parameter(STRING)
    syntax = "`<` $prefix `` `:` `` $suffix `>`"


class DereferenceableAttr(Record, name="llvm.dereferenceable"):
    """How many bytes can be read through a pointer."""

    bytes: int = parameter(UINT64)
    may_be_null: bool = switch()


class AddressSpaceAttr(DialectAttribute, name="llvm.address_space"):
    address_space: int = parameter(UINT32)
    syntax = "`<` $address_space `>`"
