"""What only LLVM can say, asked through llvmlite: about targets, intrinsics and bitcode.

Importing a module of this package loads LLVM, so do it only when needed.
"""
