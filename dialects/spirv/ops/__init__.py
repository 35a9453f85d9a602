"""The ops of the spirv dialect."""
