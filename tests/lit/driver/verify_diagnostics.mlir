// RUN: pyopt %s --split-input-file --verify-diagnostics
// RUN: pytranslate %s --mlir-to-llvmir --split-input-file --verify-diagnostics

nonsense // expected-error {{'nonsense' is unknown}}

// -----

// expected-note @below {{see existing symbol definition here}}
// expected-error @+2 {{redefinition of symbol named 'twin'}}
module @twin {}
module @twin {}

// -----

nonsense42
// expected-error-re @above {{op '{{[[:alpha:]]+[0-9]+}}' is unknown (tried}}
