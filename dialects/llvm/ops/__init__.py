"""The ops that stand for LLVM's instructions, constants and globals."""
