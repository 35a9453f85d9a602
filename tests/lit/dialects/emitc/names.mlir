// RUN: pytranslate --mlir-to-cpp %s --split-input-file --verify-diagnostics

// expected-error @+1 {{is not an identifier}}
emitc.func private @"f(); void g"()

// -----
// expected-error @+1 {{is not a file name}}
emitc.include "a.h\22\0Aint x;"
