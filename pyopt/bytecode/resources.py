"""The two sections of resources: one lists their names and sizes, and one holds their data."""

from __future__ import annotations

from pyopt.bytecode.format import Sink
from pyopt.bytecode.term_reader import TermReader
from pyopt.bytecode.term_writer import TermWriter
from pyopt.hints import Final
from pyopt.ir.elements import ExternalResources, Resource, declare_resource

_BLOB: Final = 0
_FLAG: Final = 1
_STRING: Final = 2


def read_resources(r: TermReader, data: tuple[int, int]) -> ExternalResources:
    """Gives `r` the resources of the builtin dialect, and returns the external ones."""
    external: ExternalResources = {}
    external_count = r.count()
    while r.at < r.limit:
        is_external = external_count > 0
        external_count -= 1
        group = r.string(r.number()) if is_external else r.dialect()
        if not is_external and group != "builtin":
            raise r.refusal(f"unexpected resources for dialect '{group}'")
        for _ in range(r.count()):
            name, size, kind = r.string(r.number()), r.number(), r.byte()
            listing = r.seek(data)
            data = r.seek(r.skip(size))
            if is_external:
                external.setdefault(group, {})[name] = _read_value(r, name, kind)
            elif name in r.resources_by_name or (size and kind != _BLOB):
                raise r.error(f"expected one blob for the resource '{name}'")
            else:
                resource = r.resources_by_name[name] = declare_resource(name)
                r.resources.append(_read_blob(r, resource) if size else resource)
            r.expect_end(f"the resource '{name}'")
            r.seek(listing)
    return external


def _read_value(r: TermReader, name: str, kind: int) -> bool | str | Resource:
    if r.checked(kind, _STRING + 1, "kind of resource") == _BLOB:
        return _read_blob(r, Resource(name))
    return r.byte() != 0 if kind == _FLAG else r.string(r.number())


def _read_blob(r: TermReader, resource: Resource) -> Resource:
    resource.alignment, size = r.number(), r.number()
    r.align(resource.alignment)
    resource.data = r.blob(size)
    return resource


def write_resources(
    w: TermWriter, external: ExternalResources, with_data: bool
) -> tuple[Sink, Sink]:
    """The list and the data of the resources that `w` has met, and of the `external` ones."""
    listing, data = Sink(), Sink()
    groups = [(w.index_of_string(name), values) for name, values in external.items() if with_data]
    listing.number(len(groups))
    used: dict[str, bool | str | Resource] = {each.name: each for each in w.identities.resources}
    for number, values in [*groups, (0, used)] if used else groups:
        listing.number(number)
        listing.number(len(values))
        for name, value in values.items():
            start, kind = data.size, _BLOB
            if isinstance(value, bool):
                kind = _FLAG
                data.byte(int(value))
            elif isinstance(value, str):
                kind = _STRING
                data.number(w.index_of_string(value))
            elif with_data and value.data is not None:
                data.number(value.alignment or 1)
                data.number(len(value.data))
                data.align(value.alignment or 1)
                data.blob(value.data)
            listing.number(w.index_of_string(name))
            listing.number(data.size - start)
            listing.byte(kind)
    return listing, data
