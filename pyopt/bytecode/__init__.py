"""The binary form of the IR: MLIR's bytecode, in versions 0 to 6.

A file is sections of strings, op names, types and attributes, properties, resources and ops, which
refer to each other by index. `encodings` describes how a type or an attribute is stored.
"""
