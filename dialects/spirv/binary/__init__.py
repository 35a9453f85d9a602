"""The binary form of SPIR-V."""
