"""What only LLVM can say, asked through llvmlite: about targets, intrinsics and bitcode.

Importing a module of this package loads LLVM, so do it only when needed.
"""

BITCODE_MAGIC = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")  # the second is Apple's wrapper
