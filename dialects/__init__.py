"""The built-in dialects. Each package is imported when its name is first met."""

DIALECTS = {
    "builtin": "pyopt.builtin",
    "affine": "pyopt.dialects.affine",
    "arith": "pyopt.dialects.arith",
    "bufferization": "pyopt.dialects.bufferization",
    "cf": "pyopt.dialects.cf",
    "complex": "pyopt.dialects.complex",
    "dlti": "pyopt.dialects.dlti",
    "func": "pyopt.dialects.func",
    "index": "pyopt.dialects.index",
    "linalg": "pyopt.dialects.linalg",
    "llvm": "pyopt.dialects.llvm",
    "math": "pyopt.dialects.math",
    "memref": "pyopt.dialects.memref",
    "scf": "pyopt.dialects.scf",
    "tensor": "pyopt.dialects.tensor",
    "ub": "pyopt.dialects.ub",
    "vector": "pyopt.dialects.vector",
}

# Attributes of MLIR dialects that pyopt lacks: the one op that each may be on, and the complaint.
FOREIGN_ATTRIBUTES = {
    "gpu.container_module": (
        "builtin.module",
        "expected 'gpu.container_module' attribute to be attached to 'builtin.module'",
    ),
    "nvvm.kernel": ("llvm.func", "'nvvm.kernel' attribute attached to unexpected op"),
    "rocdl.kernel": ("llvm.func", "'\"rocdl.kernel\"' attribute attached to unexpected op"),
}
