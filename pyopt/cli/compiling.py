"""What pytranslate and pyrun share: the way from a module to LLVM IR, and how hard LLVM works."""

from __future__ import annotations

from pyopt.cli.command import Command
from pyopt.dialects.llvm.widths import check_native_widths
from pyopt.hints import TYPE_CHECKING
from pyopt.ir import Operation
from pyopt.pipeline import PassManager, UsageError, option, parse_pipeline

if TYPE_CHECKING:
    from pyopt.native import Target
    from pyopt.native.data import Data

_LEVELS = ("0", "1", "2", "3")


class CompilingCommand(Command):
    """A command that hands LLVM IR to LLVM."""

    extra_flags_title = "Optimisation levels"

    level: str | None = option(
        default=None,
        name="O",
        choices=_LEVELS,
        help="Optimise at this level. By default only the code generator optimises.",
    )

    optimize: bool = option(
        default=False, help="Tile, fuse and vectorise linalg first, and use -O2 by default."
    )
    threads: int = option(default=1, minimum=1, help="How many threads --optimize may use.")
    profile: bool = option(default=False, help="Make that code print the time of each kernel.")

    @property
    def opt_level(self) -> int | None:
        if self.level is None:
            return 2 if self.optimize else None
        return int(self.level)

    def machine(self, module: Operation) -> tuple[str, str, str]:
        """The triple, CPU and features that the code is for."""
        return "", "native", ""

    def extra_flags(self) -> dict[str, str]:
        return {f"O{level}": f"The same as -O={level}." for level in _LEVELS}

    def take_extra_flag(self, name: str, value: str) -> bool:
        is_level = len(name) == 2 and name.startswith("O") and not value
        if is_level:
            self.set_option(self.options["O"], name[1:])
        return is_level

    def lower(self, module: Operation) -> None:
        if (self.threads > 1 or self.profile) and not self.optimize:
            raise UsageError(f"--{'profile' if self.profile else 'threads'} needs --optimize")
        if module.name == "builtin.module":
            if self.optimize:
                from pyopt.passes.optimize.pipeline import optimize

                optimize(module, self.threads, *self.machine(module), profile=self.profile)
            PassManager().run(parse_pipeline("lower-to-llvm", module.name), module)

    def target(self, module: Operation) -> Target:
        from pyopt import native

        try:
            return native.Target(*self.machine(module))
        except native.NativeError as error:
            raise UsageError(str(error)) from None

    def native_program(self, module: Operation, target: Target) -> tuple[str, list[Data]]:
        """The IR for LLVM itself and its data, of a module that is lowered first if need be."""
        from pyopt.native.programs import program_of

        check_native_widths(module, target.data_layout)
        self.lower(module)
        return program_of(module, target)
