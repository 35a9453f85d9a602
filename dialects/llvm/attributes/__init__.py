"""The attributes that stand for LLVM's metadata. Each module loads when it is first needed."""
