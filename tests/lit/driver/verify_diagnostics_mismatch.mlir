// RUN: not pyopt %s --split-input-file --verify-diagnostics 2>&1 | FileCheck %s
// RUN: not pyopt %s --split-input-file --verify-diagnostics=only-expected 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ONLY

// CHECK: :7:1: error: unexpected error: custom op 'nonsense' is unknown
// ONLY-NOT: unexpected
nonsense

// -----

// CHECK: :13:14: error: expected error "never" was not produced
// ONLY: expected error "never" was not produced
module {} // expected-error {{never}}

// -----

// CHECK: error: 'error' diagnostic emitted when expecting a 'warning'
nonsense // expected-warning {{is unknown}}
