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
