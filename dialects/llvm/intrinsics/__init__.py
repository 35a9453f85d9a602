"""The `llvm.intr.*` ops. Each module loads when one of its ops is first needed."""
