"""Translation to LLVM IR: on a copy of the module, the constructs first become calls of libomp."""

from __future__ import annotations

from pyopt.dialects import omp
from pyopt.dialects.omp.translate import atomics as atomics
from pyopt.dialects.omp.translate import loops as loops
from pyopt.dialects.omp.translate import tasks as tasks
from pyopt.dialects.omp.translate import teams as teams
from pyopt.dialects.omp.translate.expander import expanded
from pyopt.ir import Operation
from pyopt.llvmir.tables import ExpansionNeededError, definitions, translations, type_translations
from pyopt.llvmir.translator import Translator
from pyopt.llvmir.types import IRType


@translations.on(omp.Construct, omp.LoopNest, omp.Critical, omp.Barrier, omp.Flush)
@translations.on(omp.Terminator, omp.Yield, omp.NewCli, omp.CanonicalLoop, omp.UnrollHeuristic)
@translations.on(omp.Offloading, omp.Ordered, omp.Threadprivate, omp.AllocateDir, omp.Tile)
@definitions.on(omp.Recipe, omp.CriticalDeclare)
def expand_first(op: Operation, t: Translator) -> None:
    raise ExpansionNeededError(expanded)


@type_translations.on(omp.OwnType)
def expand_its_users(type: omp.OwnType, t: Translator) -> IRType:
    raise ExpansionNeededError(expanded)
