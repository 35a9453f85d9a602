// RUN: pytranslate --mlir-to-llvmir --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: target datalayout = "E-S128-A5-m:e-n8:16-Fn32-i64:32:64-f32:32-p0:32:32:64:32-p3:64:32:64:32"
module attributes {dlti.dl_spec = #dlti.dl_spec<
  "dlti.endianness" = "big", index = 32, i64 = dense<[32, 64]> : vector<2xi64>,
  f32 = dense<32> : vector<2xi64>, !llvm.ptr = dense<[32, 32, 64]> : vector<3xi64>,
  !llvm.ptr<3> = dense<[64, 32, 64, 32]> : vector<4xi64>, "dlti.stack_alignment" = 128,
  "dlti.alloca_memory_space" = 5 : ui32, "dlti.global_memory_space" = 0 : ui32,
  "dlti.mangling_mode" = "e", "dlti.legal_int_widths" = array<i32: 8, 16>,
  "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>
>} {}

// -----

// CHECK: target datalayout = "e"
module attributes {llvm.data_layout = "e", dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {}

// -----

// expected-error @+1 {{unsupported data layout key "a.b"}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"a.b" = 1>} {}

// -----

// expected-error @+1 {{unsupported type in data layout: 'bf16'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<bf16 = dense<16> : vector<2xi64>>} {}

// -----

// expected-error @+1 {{has an invalid data layout: i8 must be 8-bit aligned}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = dense<16> : vector<2xi64>>} {}
