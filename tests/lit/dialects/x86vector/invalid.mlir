// RUN: pyopt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{cannot use both src and constant_src}}
func.func @f(%k: vector<8xi1>, %a: vector<8xf64>) { %2 = x86vector.avx512.mask.compress %k, %a, %a {constant_src = dense<5.0> : vector<8xf64>} : vector<8xf64>, vector<8xf64> return }

// -----
// expected-error @+1 {{failed to verify that constant_src and dst have same type}}
func.func @f(%k: vector<8xi1>, %a: vector<8xf64>) { %2 = x86vector.avx512.mask.compress %k, %a {constant_src = dense<5.0> : vector<8xf32>} : vector<8xf64> return }

// -----
// expected-error @+1 {{failed to verify that src and dst have same type}}
func.func @f(%k: vector<8xi1>, %a: vector<8xf64>, %b: vector<8xf32>) { %2 = x86vector.avx512.mask.compress %k, %a, %b : vector<8xf64>, vector<8xf32> return }

// -----
// expected-error @+1 {{'x86vector.avx.rsqrt' op operand #0 must be vector of 32-bit float val}}
func.func @f(%a: vector<8xf64>) { %2 = x86vector.avx.rsqrt %a : vector<8xf64> return }

// -----
// expected-error @+1 {{'x86vector.avx.bcst_to_f32.packed' op operand #0 must be memref of bfl}}
func.func @f(%a: memref<8xf32>) { %3 = x86vector.avx.bcst_to_f32.packed %a : memref<8xf32> -> vector<8xf32> return }

// -----
// expected-error @+1 {{'x86vector.avx512.cvt.packed.f32_to_bf16' op failed to verify that all}}
func.func @f(%a: vector<8xf32>) { %8 = x86vector.avx512.cvt.packed.f32_to_bf16 %a : vector<8xf32> -> vector<16xbf16> return }
