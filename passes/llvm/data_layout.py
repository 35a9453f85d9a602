"""Passes that give a module its data layout."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.dlti import DataLayoutSpecAttr
from pyopt.dialects.llvm.data_layout import layout_problem
from pyopt.dialects.llvm.layout_spec import spec_of
from pyopt.ir import Operation, StringAttr
from pyopt.machine.errors import NativeError
from pyopt.pipeline import Pass, option


class SetLLVMModuleDataLayoutPass(Pass, name="set-llvm-module-datalayout"):
    """Set the module's llvm.data_layout."""

    anchor = "builtin.module"
    data_layout: str = option(default="", help="The layout, in LLVM's notation.")

    def run(self, op: Operation) -> None:
        if problem := layout_problem(self.data_layout):
            raise op.plain_error(f"invalid data layout descriptor: {problem}")
        op.set_attr("llvm.data_layout", StringAttr(self.data_layout))


class LLVMTargetToDataLayout(Pass, name="llvm-target-to-data-layout"):
    """Set the dlti.dl_spec to the layout of the llvm.target.

    Entries of an earlier spec stay where the target's has none, such as the width of `index`.
    """

    initialize_llvm_targets: bool = option(
        default=True, help="Has no effect: LLVM's targets are loaded when they are needed."
    )

    def run(self, op: Operation) -> None:
        from pyopt.machine.target import data_layout_of

        target = op.attr("llvm.target")
        if not isinstance(target, llvm.TargetAttr):
            raise op.plain_error(
                'no TargetAttrInterface-implementing attribute at key "llvm.target"'
            )
        features = ",".join(target.features.features) if target.features else ""
        try:
            spec, _ = spec_of(data_layout_of(target.triple, target.chip, features))
        except NativeError as error:
            failure = op.plain_error(f"failed to obtain llvm::DataLayout for {target}")
            raise failure.note(str(error)) from None
        if isinstance(earlier := op.attr("dlti.dl_spec"), DataLayoutSpecAttr):
            kept = [entry for entry in earlier.entries if spec.get(entry.key) is None]
            spec = DataLayoutSpecAttr((*kept, *spec.entries))
        op.set_attr("dlti.dl_spec", spec)
