// RUN: not pyopt %s --split-input-file 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERR < %t
// RUN: not pyopt %s --split-input-file --output-split-marker=CUT | FileCheck %s --check-prefix=MARK

// CHECK: module @first
// MARK: CUT
// MARK-NEXT: CUT
// MARK-NEXT: module @third
module @first {}

// -----

// A chunk that fails does not stop the others, and its line numbers are the file's.
// ERR: split_input_file.mlir:15:3: error: custom op 'nonsense' is unknown
  nonsense

// -----

// CHECK: module @third
module @third {}
