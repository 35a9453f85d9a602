"""--tile-contractions, --tile-convolutions and --tile-poolings, which share their kernels."""

from __future__ import annotations

from dataclasses import replace

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import linalg
from pyopt.hints import ClassVar
from pyopt.ir import Operation
from pyopt.passes.optimize.contractions import recognition
from pyopt.passes.optimize.contractions.choice import emit_nest
from pyopt.passes.optimize.contractions.neighbours import (
    epilogue_of,
    has_strided_operands,
    prologue_of,
)
from pyopt.passes.optimize.contractions.nest import Nest
from pyopt.passes.optimize.targets import TargetedPass
from pyopt.transforms.building.emitter import tentatively


class _TileNests(TargetedPass):
    """Replaces ops of one kind, and the elementwise ops next to them, with loops on vectors."""

    kind: ClassVar[str]

    def run(self, op: Operation) -> None:
        aliases = Aliases(distinct_arguments=True)
        for found in [x for x in op.find(linalg.Structured) if self._takes(x)]:
            prologue, epilogue = prologue_of(found, aliases), epilogue_of(found, aliases)
            threads, target = self.threads_for(found), self.target
            is_for_sme = found.init_values[0].type.element_type in target.tile_elements
            if is_for_sme or recognition.panel_width_of(found):  # both pack fixed vectors
                target = replace(target, is_scalable=False)
            with tentatively(epilogue or found) as e, e.b.located(found.location):
                emit_nest(Nest(e, found, prologue, epilogue, target, threads))
            for replaced in filter(None, (prologue, found, epilogue)):
                replaced.erase()

    def _takes(self, op: linalg.Structured) -> bool:
        return (
            recognition.kind_of(op) == self.kind
            and self._has_registers_for(op)
            and has_strided_operands(op)
            and op.init_values[0] not in op.input_values
        )

    def _has_registers_for(self, op: linalg.Structured) -> bool:
        """Panels may have been made for another target."""
        width, target = recognition.panel_width_of(op), self.target
        if width is None:
            return True
        vectors, rest = divmod(width, target.lanes(op.init_values[0].type.element_type))
        return not rest and vectors <= target.registers // 2


class TileContractions(_TileNests, name="tile-contractions"):
    """Generate packed, vectorised matrix products.

    Generates matrix products, their batched and transposed forms, and dot products.
    """

    kind = recognition.CONTRACTION


class TileConvolutions(_TileNests, name="tile-convolutions"):
    """Generate packed, vectorised convolutions.

    Generates convolutions as products that gather their windows while they pack.
    """

    kind = recognition.CONVOLUTION


class TilePoolings(_TileNests, name="tile-poolings"):
    """Generate vectorised poolings."""

    kind = recognition.POOLING
