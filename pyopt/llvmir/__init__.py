"""Writes LLVM IR as text, exactly as LLVM would print it, without loading LLVM."""
