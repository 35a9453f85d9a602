"""Every built-in pass: its flag, where it is defined, and what it does.

A pass that lowers also says which dialects or ops it consumes and produces. Nothing here imports
a pass, so a run pays only for those it uses.
"""

from __future__ import annotations

from pyopt.pipeline.registry import PassEntry

PASSES: dict[str, PassEntry] = {
    # general: passes that work on any dialect
    "print-ir": PassEntry("general.inspect:PrintIR", "Print the IR on stderr."),
    "print-op-stats": PassEntry("general.inspect:PrintOpStats", "Count the ops of each kind."),
    "strip-debuginfo": PassEntry(
        "general.strip_debuginfo:StripDebugInfo", "Make every location unknown."
    ),
    "test-print-defuse": PassEntry(
        "general.inspect:PrintDefUse", "Print where each value comes from and who uses it."
    ),
    "test-print-nesting": PassEntry(
        "general.inspect:PrintNesting", "Print the tree of ops, regions and blocks."
    ),
    "view-op-graph": PassEntry(
        "general.op_graph:ViewOpGraph", "Print the data flow as a Graphviz graph on stderr."
    ),
    # convert: from one dialect to another
    # arith
    # memref
    # scf
    # func
    # llvm
    # affine
    # linalg
    # bufferization
    # vector
}
