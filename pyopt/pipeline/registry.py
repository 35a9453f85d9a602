"""The passes that have a flag. A pass is imported only when it is asked for."""

from __future__ import annotations

from pyopt import hooks
from pyopt.hints import TYPE_CHECKING
from pyopt.ir.dialect import import_module

if TYPE_CHECKING:
    from pyopt.pipeline.passes import Pass


class PassEntry:
    """What is known of a pass without importing it.

    `target` is the class or, for a built-in pass, its module and name. `consumes` names the
    dialects and ops that the pass lowers and `produces` those it may create, separated by spaces.
    """

    def __init__(
        self, target: tuple[str, str] | type[Pass], summary: str, consumes: str, produces: str
    ) -> None:
        self.target = target
        self.summary = summary
        self._consumes = consumes
        self._produces = produces

    @property
    def consumes(self) -> list[str]:
        return self._consumes.split()

    @property
    def produces(self) -> list[str]:
        return self._produces.split()

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.target, tuple)

    def load(self) -> type[Pass]:
        if not isinstance(self.target, tuple):
            return self.target
        module, name = self.target
        pass_class: type[Pass] = getattr(import_module(module), name)
        return pass_class


def registered_passes() -> dict[str, PassEntry]:
    """Every pass by its flag: the built-in table, to which plugins add."""
    return hooks.pass_table().PASSES


def find_pass(flag: str) -> PassEntry | None:
    """The pass with this flag. An installed plugin that announces it is loaded now."""
    if flag not in registered_passes():
        hooks.installed_plugins().load_pass(flag)
    return registered_passes().get(flag)
