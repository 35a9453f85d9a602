"""--snapshot-op-locations."""

from __future__ import annotations

from pyopt.ir import FileLocation, Location, NameLocation, Operation, fused
from pyopt.pipeline import Pass, option
from pyopt.syntax.printer import text_with_positions


class SnapshotOpLocations(Pass, name="snapshot-op-locations"):
    """Write the IR to a file, and locate each op in that."""

    display_name = "LocationSnapshot"

    filename: str = option(default="", help="The file; by default a new temporary one.")
    tag: str = option(default="", help="Keep the old locations, and give the new ones this name.")
    print_debuginfo: bool = option(default=False, help="Write locations.")
    pretty_debuginfo: bool = option(default=False, help="Write them in their short form.")
    print_op_generic: bool = option(default=False, help="Write the generic form.")
    print_local_scope: bool = option(default=False, help="Write no aliases.")

    def run(self, op: Operation) -> None:
        given = self.manager.print_options
        options = given.replace(generic=given.generic or self.print_op_generic)
        options.debug_info, options.pretty_debug_info = self.print_debuginfo, self.pretty_debuginfo
        options.local_scope |= self.print_local_scope
        text, positions = text_with_positions(op, options)
        try:
            path = self.filename or _temporary_file()
            with open(path, "wb") as file:
                file.write(text.encode("utf-8", "surrogateescape"))
        except OSError as error:
            message = f"cannot open output file '{error.filename}': {error.strerror}"
            raise op.plain_error(message) from None
        for nested, (line, indentation) in positions.items():
            place: Location = FileLocation(path, line, indentation)
            if self.tag:
                place = fused([nested.location, NameLocation(self.tag, place)])
            nested.location = place


def _temporary_file() -> str:
    from tempfile import NamedTemporaryFile

    with NamedTemporaryFile(prefix="mlir_snapshot-", suffix=".tmp.mlir", delete=False) as file:
        return file.name
