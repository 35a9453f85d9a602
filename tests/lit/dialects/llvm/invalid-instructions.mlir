// RUN: pyopt %s --mlir-version=22 --split-input-file --allow-unregistered-dialect --verify-diagnostics

llvm.func @f(%i: i32) {
  // expected-error @+1 {{custom op 'llvm.icmp' invalid kind of attribute specified}}
  %0 = llvm.icmp 42 %i, %i : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{custom op 'llvm.icmp' 'foo' is an incorrect value of the 'predicate' attribute}}
  %0 = llvm.icmp "foo" %i, %i : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.icmp' op result #0 must be 1-bit signless integer or LLVM dialect-compatible vector of 1-bit signless integer, but got 'i32'}}
  %0 = "llvm.icmp"(%i, %i) <{predicate = 0}> : (i32, i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %c: i1) {
  // expected-error @+1 {{'llvm.icmp' op requires all operands to have the same type}}
  %0 = "llvm.icmp"(%i, %c) <{predicate = 0}> : (i32, i1) -> i1
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.icmp' op attribute 'predicate' failed to satisfy constraint: llvm.icmp comparison predicate}}
  %0 = "llvm.icmp"(%i, %i) {predicate = 10} : (i32, i32) -> i1
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{invalid properties {predicate = 10 : i64} for op llvm.icmp: Invalid attribute `predicate` in property conversion: 10 : i64}}
  %0 = "llvm.icmp"(%i, %i) <{predicate = 10}> : (i32, i32) -> i1
  llvm.return
}

// -----

llvm.func @f(%f: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{'llvm.fcmp' op requires all operands to have the same type}}
  %0 = "llvm.fcmp"(%f, %v) <{predicate = 0}> : (f32, vector<4xf32>) -> i1
  llvm.return
}

// -----

llvm.func @f(%i: i32, %c: i1) {
  // expected-error @+1 {{'llvm.add' op requires the same type for all operands and results}}
  %0 = "llvm.add"(%i, %c) : (i32, i1) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{custom op 'llvm.add' expected one of [none, nsw, nuw] for LLVM integer overflow flags, got: foo}}
  %0 = llvm.add %i, %i overflow<foo> : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{custom op 'llvm.add' expected keyword for LLVM integer overflow flags}}
  %0 = llvm.add %i, %i overflow<> : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{expected '<'}}
  %0 = llvm.add %i, %i overflow : i32
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  // expected-error @+1 {{expected ::mlir::LLVM::FastmathFlags to be one of: none, nnan, ninf, nsz, arcp, contract, afn, reassoc, fast}}
  %0 = llvm.fadd %f, %f {fastmathFlags = #llvm.fastmath<foo>} : f32
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  // expected-error @+1 {{custom op 'llvm.fadd' 'llvm.fadd' op attribute 'fastmathFlags' failed to satisfy constraint: LLVM fastmath flags}}
  %0 = llvm.fadd %f, %f {fastmathFlags = 1} : f32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{custom op 'llvm.alloca' expected trailing function type with one argument and one result}}
  %0 = llvm.alloca %i x i32 : () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.alloca' op requires attribute 'elem_type'}}
  %0 = llvm.alloca %i x i32 : (i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{custom op 'llvm.alloca' expected integer alignment}}
  %0 = llvm.alloca %i x i32 {alignment = "a"} : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.alloca' op attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute}}
  %0 = llvm.alloca %i x i32 {alignment = 4 : i32} : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.alloca' op this target extension type cannot be used in alloca}}
  %0 = llvm.alloca %i x !llvm.target<"a"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{custom op 'llvm.getelementptr' number of operands and types do not match: got 2 operands and 0 types}}
  %0 = llvm.getelementptr %p[%i] : () -> (), i64
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{expected ','}}
  %0 = llvm.getelementptr %p[%i] : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{expected SSA operand}}
  %0 = llvm.getelementptr %p[] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op expected index 1 indexing a struct to be constant}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op index 1 indexing a struct is out of bounds}}
  %0 = llvm.getelementptr %p[0, 5] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op type 'i32' cannot be indexed (index #2)}}
  %0 = llvm.getelementptr %p[0, 0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{custom op 'llvm.getelementptr' integer value too large}}
  %0 = llvm.getelementptr %p[99999999999] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op 'inbounds_flag' cannot be used directly.}}
  %0 = llvm.getelementptr inbounds_flag %p[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{custom op 'llvm.getelementptr' expected one of [none, inbounds_flag, nusw, nuw, inbounds] for ::mlir::LLVM::GEPNoWrapFlags, got: foo}}
  %0 = llvm.getelementptr foo %p[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op expected as many dynamic indices as specified in 'rawConstantIndices'}}
  %0 = "llvm.getelementptr"(%p, %i) <{elem_type = i8, rawConstantIndices = array<i32: 1>}> : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.getelementptr' op requires attribute 'rawConstantIndices'}}
  %0 = "llvm.getelementptr"(%p) <{elem_type = i8}> : (!llvm.ptr) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{expected '->'}}
  %0 = llvm.load %p : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  // expected-error @+1 {{'llvm.load' op operand #0 must be LLVM pointer type, but got 'f32'}}
  %0 = llvm.load %f : f32 -> f32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op result #0 must be LLVM type with size, but got '!llvm.void'}}
  %0 = llvm.load %p : !llvm.ptr -> !llvm.void
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op result #0 must be LLVM type with size, but got '!llvm.struct<"o", opaque>'}}
  %0 = llvm.load %p : !llvm.ptr -> !llvm.struct<"o", opaque>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op result #0 must be LLVM type with size, but got 'index'}}
  %0 = llvm.load %p : !llvm.ptr -> index
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op expected syncscope to be null for non-atomic access}}
  %0 = llvm.load %p {syncscope = "a"} : !llvm.ptr -> f32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op unsupported type 'i1' for atomic access}}
  %0 = llvm.load %p atomic monotonic {alignment = 1} : !llvm.ptr -> i1
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op unsupported type 'f80' for atomic access}}
  %0 = llvm.load %p atomic monotonic {alignment = 1} : !llvm.ptr -> f80
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op unsupported type 'vector<4xf32>' for atomic access}}
  %0 = llvm.load %p atomic monotonic {alignment = 1} : !llvm.ptr -> vector<4xf32>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op unsupported ordering 'release'}}
  %0 = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> f32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op expected alignment for atomic access}}
  %0 = llvm.load %p atomic monotonic : !llvm.ptr -> f32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op expected op to return a single LLVM pointer type}}
  %0 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> f32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{custom op 'llvm.load' 'llvm.load' op attribute 'tbaa' failed to satisfy constraint: LLVM dialect TBAA tag metadata array}}
  %0 = llvm.load %p {tbaa = [1]} : !llvm.ptr -> f32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{custom op 'llvm.load' 'llvm.load' op attribute 'access_groups' failed to satisfy constraint: LLVM dialect access group metadata array}}
  %0 = llvm.load %p {access_groups = [@a]} : !llvm.ptr -> f32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{custom op 'llvm.load' 'llvm.load' op attribute 'alias_scopes' failed to satisfy constraint: LLVM dialect alias scope array}}
  %0 = llvm.load %p {alias_scopes = "a"} : !llvm.ptr -> f32
  llvm.return
}

// -----

llvm.func @f(%f: f32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.store' op unsupported ordering 'acquire'}}
  llvm.store %f, %p atomic acquire {alignment = 4} : f32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  // expected-error @+1 {{'llvm.store' op operand #1 must be LLVM pointer type, but got 'f32'}}
  llvm.store %f, %f : f32, f32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.bitcast' op can only cast pointers from and to pointers}}
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.bitcast' op cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead}}
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.bitcast' op cannot cast pointer to vector of pointers}}
  %0 = llvm.bitcast %p : !llvm.ptr to vector<1x!llvm.ptr>
  llvm.return
}

// -----

llvm.func @f(%ps: vector<4x!llvm.ptr>) {
  // expected-error @+1 {{'llvm.bitcast' op cannot cast vector of pointers to pointer}}
  %0 = llvm.bitcast %ps : vector<4x!llvm.ptr> to !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{'llvm.bitcast' op operand #0 must be LLVM-compatible non-aggregate type, but got '!llvm.struct<(i32, array<2 x f32>)>'}}
  %0 = llvm.bitcast %s : !llvm.struct<(i32, array<2 x f32>)> to i64
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{input type is an integer but output type is a vector}}
  %0 = llvm.sext %i : i32 to vector<4xi64>
  llvm.return
}

// -----

llvm.func @f(%vi: vector<4xi32>) {
  // expected-error @+1 {{input type is a vector but output type is an integer}}
  %0 = llvm.sext %vi : vector<4xi32> to i64
  llvm.return
}

// -----

llvm.func @f(%vi: vector<4xi32>) {
  // expected-error @+1 {{input and output vectors are of incompatible shape}}
  %0 = llvm.zext %vi : vector<4xi32> to vector<2xi64>
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.call' op expected function call to produce a value}}
  llvm.call @g(%i) : (i32) -> ()
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.call' op result type mismatch: 'f32' != 'i32'}}
  %0 = llvm.call @g(%i) : (i32) -> f32
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%f: f32) {
  // expected-error @+1 {{'llvm.call' op operand type mismatch for operand 0: 'f32' != 'i32'}}
  %0 = llvm.call @g(%f) : (f32) -> i32
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f() {
  // expected-error @+1 {{'llvm.call' op incorrect number of operands (0) for callee (expecting: 1)}}
  %0 = llvm.call @g() : () -> i32
  llvm.return
}

// -----

llvm.func @vo()
llvm.func @f() {
  // expected-error @+1 {{'llvm.call' op calling function with void result must not produce values}}
  %0 = llvm.call @vo() : () -> i32
  llvm.return
}

// -----

llvm.func @v(i32, ...) -> i32
llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.call' op missing var_callee_type attribute for vararg call}}
  %0 = llvm.call @v(%i) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @v(i32, ...) -> i32
llvm.func @f() {
  // expected-error @+1 {{'llvm.call' op incorrect number of operands (0) for varargs callee (expecting at least: 1)}}
  %0 = llvm.call @v() vararg(!llvm.func<i32 (...)>) : () -> i32
  llvm.return
}

// -----

llvm.func @v(i32, ...) -> i32
llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.call' op expected var_callee_type to be a variadic function type}}
  %0 = llvm.call @v(%i) vararg(!llvm.func<i32 (i32)>) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @v(i32, ...) -> i32
llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.call' op expected var_callee_type to have at most 1 parameters}}
  %0 = llvm.call @v(%i) vararg(!llvm.func<i32 (i32, i32, ...)>) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @v(i32, ...) -> i32
llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.call' op var_callee_type parameter type mismatch: 'f32' != 'i32'}}
  %0 = llvm.call @v(%i) vararg(!llvm.func<i32 (f32, ...)>) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @v(i32, ...) -> i32
llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.call' op var_callee_type return type mismatch: 'i8' != 'i32'}}
  %0 = llvm.call @v(%i) vararg(!llvm.func<i8 (i32, ...)>) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @v(i32, ...) -> i32
llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.call' op expected var_callee_type to return void}}
  llvm.call @v(%i) vararg(!llvm.func<i8 (i32, ...)>) : (i32) -> ()
  llvm.return
}

// -----

llvm.func @v(i32, ...) -> i32
llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.call' op attribute 'var_callee_type' failed to satisfy constraint: type attribute of LLVM function type}}
  %0 = llvm.call @v(%i) vararg(i32) : (i32) -> i32
  llvm.return
}

// -----

llvm.mlir.global @gl() : i32
llvm.func @f() {
  // expected-error @+1 {{'llvm.call' op 'gl' does not reference a valid LLVM function or IFunc}}
  llvm.call @gl() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{custom op 'llvm.call' invalid kind of attribute specified}}
  llvm.call 1() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.call' op indirect call expects a pointer as callee: 'i32'}}
  llvm.call %i() : i32, () -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{custom op 'llvm.call' expected indirect call to have 2 trailing types}}
  llvm.call %p() : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{expected '('}}
  llvm.call %p() : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @vo()
llvm.func @f() {
  // expected-error @+1 {{expected ':'}}
  llvm.call @vo()
  llvm.return
}

// -----

llvm.func @vo()
llvm.func @f() {
  // expected-error @+1 {{custom op 'llvm.call' expected function with 0 or 1 result}}
  llvm.call @vo() : () -> (i32, i32)
  llvm.return
}

// -----

llvm.func @vo()
llvm.func @f() {
  // expected-error @+1 {{custom op 'llvm.call' expected a non-void result type}}
  llvm.call @vo() : () -> !llvm.void
  llvm.return
}

// -----

llvm.func @vo()
llvm.func @f() {
  // expected-error @+1 {{'llvm.call' op result #0 must be LLVM dialect-compatible type, but got 'tensor<*xi32>'}}
  %0 = llvm.call @vo() : () -> tensor<*xi32>
  llvm.return
}

// -----

llvm.func @vo()
llvm.func @f() {
  // expected-error @+1 {{custom op 'llvm.call' expected string}}
  llvm.call @vo() [1] : () -> ()
  llvm.return
}

// -----

llvm.func @vo()
llvm.func @f(%i: i32) {
  // expected-error @+1 {{custom op 'llvm.call' expected 1 types for operand bundle operands for operand bundle #0, but actually got 2}}
  llvm.call @vo() ["a"(%i : i32, i32)] : () -> ()
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @vo()
llvm.func @f() {
  // expected-error @+1 {{custom op 'llvm.call' attribute 'callee' occurs more than once in the attribute list}}
  llvm.call @vo() {callee = @g} : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.call' op must have either a `callee` attribute or at least an operand}}
  "llvm.call"() <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  llvm.return
}

// -----

llvm.func @vo()
llvm.func @f() {
  // expected-error @+1 {{expected 1 operand bundle tags, but actually got 0}}
  "llvm.call"() <{callee = @vo, op_bundle_sizes = array<i32: 0>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  llvm.return
}

// -----

llvm.func @vo()
llvm.func @f() {
  // expected-error @+1 {{operand bundle tag must be a StringAttr}}
  "llvm.call"() <{callee = @vo, op_bundle_sizes = array<i32: 0>, op_bundle_tags = [1], operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  llvm.return
}

// -----

llvm.func @vo()
llvm.func @f() {
  // expected-error @+1 {{'llvm.call' op requires attribute 'op_bundle_sizes'}}
  "llvm.call"() <{callee = @vo}> : () -> ()
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, array<2 x f32>)>) {
  %0 = llvm.extractvalue %s[2] : !llvm.struct<(i32, array<2 x f32>)>
  // expected-error @+1 {{custom op 'llvm.extractvalue' position out of bounds: 2}}
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, array<2 x f32>)>) {
  %0 = llvm.extractvalue %s[0, 0] : !llvm.struct<(i32, array<2 x f32>)>
  // expected-error @+1 {{custom op 'llvm.extractvalue' expected LLVM IR structure/array type, got: 'i32'}}
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{custom op 'llvm.extractvalue' expected integer value}}
  %0 = llvm.extractvalue %s["a"] : !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, array<2 x f32>)>) {
  %0 = llvm.extractvalue %s[0] : tensor<1xi32>
  // expected-error @+1 {{custom op 'llvm.extractvalue' expected LLVM IR Dialect type, got 'tensor<1xi32>'}}
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xf32>) {
  %0 = llvm.extractvalue %v[0] : vector<4xf32>
  // expected-error @+1 {{custom op 'llvm.extractvalue' expected LLVM IR structure/array type, got: 'vector<4xf32>'}}
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{'llvm.extractvalue' op Type mismatch: extracting from '!llvm.struct<(i32, array<2 x f32>)>' should produce 'i32' but this op returns 'f32'}}
  %0 = "llvm.extractvalue"(%s) <{position = array<i64: 0>}> : (!llvm.struct<(i32, array<2 x f32>)>) -> f32
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{'llvm.extractvalue' op position out of bounds: 7}}
  %0 = "llvm.extractvalue"(%s) <{position = array<i64: 7>}> : (!llvm.struct<(i32, array<2 x f32>)>) -> f32
  llvm.return
}

// -----

llvm.func @f(%f: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{'llvm.insertvalue' op Type mismatch: cannot insert 'f32' into '!llvm.struct<(i32, array<2 x f32>)>'}}
  %0 = "llvm.insertvalue"(%s, %f) <{position = array<i64: 0>}> : (!llvm.struct<(i32, array<2 x f32>)>, f32) -> !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{'llvm.insertvalue' op failed to verify that all of {container, res} have same type}}
  %0 = "llvm.insertvalue"(%s, %i) <{position = array<i64: 0>}> : (!llvm.struct<(i32, array<2 x f32>)>, i32) -> !llvm.struct<()>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %f: f32) {
  // expected-error @+1 {{custom op 'llvm.extractelement' invalid kind of type specified: expected builtin.vector, but found 'f32'}}
  %0 = llvm.extractelement %f[%i : i32] : f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %f: f32) {
  // expected-error @+1 {{custom op 'llvm.insertelement' invalid kind of type specified: expected builtin.vector, but found 'f32'}}
  %0 = llvm.insertelement %f, %f[%i : i32] : f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %v: vector<4xf32>) {
  // expected-error @+1 {{'llvm.extractelement' op failed to verify that result type matches vector element type}}
  %0 = "llvm.extractelement"(%v, %i) : (vector<4xf32>, i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %f: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{'llvm.insertelement' op failed to verify that all of {res, vector} have same type}}
  %0 = "llvm.insertelement"(%v, %f, %i) : (vector<4xf32>, f32, i32) -> vector<2xf32>
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  // expected-error @+1 {{custom op 'llvm.shufflevector' invalid kind of type specified: expected builtin.vector, but found 'f32'}}
  %0 = llvm.shufflevector %f, %f [0] : f32
  llvm.return
}

// -----

llvm.func @f(%sv: vector<[4]xf32>) {
  // expected-error @+1 {{'llvm.shufflevector' op expected a splat operation for scalable vectors}}
  %0 = llvm.shufflevector %sv, %sv [0, 1] : vector<[4]xf32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %f: f32, %c: i1) {
  // expected-error @+1 {{'llvm.select' op failed to verify that all of {trueValue, falseValue, res} have same type}}
  %0 = "llvm.select"(%c, %i, %f) : (i1, i32, f32) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %c: i1) {
  // expected-error @+1 {{custom op 'llvm.select' number of operands and types do not match: got 2 operands and 3 types}}
  %0 = llvm.select %c, %i : i1, i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected array type of 1 i8 elements for the string constant}}
  %0 = llvm.mlir.constant("a") : i8
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected integer type}}
  %0 = llvm.mlir.constant(1) : f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op attribute and type have different float semantics}}
  %0 = llvm.mlir.constant(1.0) : f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected integer type of width 64}}
  %0 = llvm.mlir.constant(1.0) : i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected array attribute for struct type}}
  %0 = llvm.mlir.constant(1) : !llvm.struct<(i64)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected array attribute of size 1}}
  %0 = llvm.mlir.constant([1, 2]) : !llvm.struct<(i64)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op struct element at index 0 is of wrong type}}
  %0 = llvm.mlir.constant([1]) : !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected struct element types to be floating point type or integer type}}
  %0 = llvm.mlir.constant([1]) : !llvm.struct<(ptr)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected element of array attribute to be floating point or integer}}
  %0 = llvm.mlir.constant(["a"]) : !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected array or struct type for array attribute}}
  %0 = llvm.mlir.constant([1]) : i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op for array with an array attribute must have a struct element type}}
  %0 = llvm.mlir.constant([1]) : !llvm.array<1 x i64>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op array attribute size does not match array type size in dimension 0: 1 vs. 2}}
  %0 = llvm.mlir.constant([1]) : !llvm.array<2 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op nested attribute for struct element at index 0 must be a zero, or undef, or array attribute}}
  %0 = llvm.mlir.constant([1]) : !llvm.array<1 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op nested array attribute size for struct element at index 0 must match struct size: 2 vs. 1}}
  %0 = llvm.mlir.constant([[1, 2]]) : !llvm.array<1 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op nested attribute for sub-array in dimension 0 at index 0 must be a zero, or undef, or array attribute}}
  %0 = llvm.mlir.constant([1]) : !llvm.array<1 x array<1 x struct<(i64)>>>
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op only supports integer, float, string or elements attributes}}
  %0 = llvm.mlir.constant(@g) : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op does not support target extension type.}}
  %0 = llvm.mlir.constant(0) : !llvm.target<"spirv.Event">
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op scalable vector type requires a splat attribute}}
  %0 = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<[2]xi32>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected vector or array type}}
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected integer element type for integer elements attribute}}
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<2xf32>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.zero' op target extension type does not support zero-initializer}}
  %0 = llvm.mlir.zero : !llvm.target<"a">
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.none' op result #0 must be LLVM token type, but got 'i32'}}
  %0 = llvm.mlir.none : i32
  llvm.return
}

// -----

llvm.mlir.global @gl() : i32
llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.addressof' op result #0 must be LLVM pointer type, but got 'i32'}}
  %0 = llvm.mlir.addressof @gl : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.atomicrmw' op expected LLVM IR floating point type}}
  %0 = llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %vi: vector<4xi32>) {
  // expected-error @+1 {{'llvm.atomicrmw' op expected LLVM IR floating point type for vector element}}
  %0 = llvm.atomicrmw fadd %p, %vi monotonic : !llvm.ptr, vector<4xi32>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %c: i1) {
  // expected-error @+1 {{'llvm.atomicrmw' op unexpected LLVM IR type for 'xchg' bin_op}}
  %0 = llvm.atomicrmw xchg %p, %c monotonic : !llvm.ptr, i1
  llvm.return
}

// -----

llvm.func @f(%f: f32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.atomicrmw' op expected LLVM IR integer type}}
  %0 = llvm.atomicrmw add %p, %f monotonic : !llvm.ptr, f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.atomicrmw' op expected at least 'monotonic' ordering}}
  %0 = llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.atomicrmw' op failed to verify that result #0 and operand #1 have the same type}}
  %0 = "llvm.atomicrmw"(%p, %i) {bin_op = 1, ordering = 2} : (!llvm.ptr, i32) -> f32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %c: i1) {
  // expected-error @+1 {{'llvm.cmpxchg' op unexpected LLVM IR type}}
  %0 = llvm.cmpxchg %p, %c, %c monotonic monotonic : !llvm.ptr, i1
  llvm.return
}

// -----

llvm.func @f(%f: f32, %p: !llvm.ptr) {
  // expected-error @+1 {{custom op 'llvm.cmpxchg' 'val' must be signless integer or LLVM pointer type, but got 'f32'}}
  %0 = llvm.cmpxchg %p, %f, %f monotonic monotonic : !llvm.ptr, f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.cmpxchg' op ordering must be at least 'monotonic'}}
  %0 = llvm.cmpxchg %p, %i, %i unordered monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.cmpxchg' op failure ordering cannot be 'release' or 'acq_rel'}}
  %0 = llvm.cmpxchg %p, %i, %i acq_rel release : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.cmpxchg' op failed to verify that result #0 has an LLVM struct type consisting of the type of operand #2 and a bool}}
  %0 = "llvm.cmpxchg"(%p, %i, %i) {success_ordering = 2, failure_ordering = 2} : (!llvm.ptr, i32, i32) -> !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.fence' op can be given only acquire, release, acq_rel, and seq_cst orderings}}
  llvm.fence monotonic
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.inline_asm' op tail call kind 'musttail' is not supported by this operation}}
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.call_intrinsic' op intrinsic name must start with 'llvm.'}}
  llvm.call_intrinsic "a"() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{llvm.landingpad needs to be in a function with a personality}}
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}

// -----

llvm.func @vo()
llvm.func @f() {
  // expected-error @+1 {{first operation in unwind destination should be a llvm.landingpad operation}}
  llvm.invoke @vo() to ^a unwind ^a : () -> ()
^b:
  llvm.return
^a:
  llvm.return
}

// -----

llvm.func @f(%c: i1) {
  // expected-error @+1 {{expects number of branch weights to match number of successors: 1 vs 2}}
  llvm.cond_br %c weights([1]), ^a, ^a
^b:
  llvm.return
^a:
  llvm.return
}

// -----

llvm.func @f(%c: i1) {
  // expected-error @+1 {{branch weights cannot all be zero}}
  llvm.cond_br %c weights([0, 0]), ^a, ^a
^b:
  llvm.return
^a:
  llvm.return
}

// -----

// expected-note @+1 {{prior use here}}
llvm.func @f(%i: i32) {
  // expected-error @+1 {{use of value '%i' expects different type than prior uses: 'i1' vs 'i32'}}
  llvm.cond_br %i, ^a, ^a
^b:
  llvm.return
^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{branch has 1 operands for successor #0, but target block has 0}}
  llvm.br ^a(%i : i32)
^b:
  llvm.return
^a:
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{custom op 'llvm.br' 'llvm.br' op attribute 'loop_annotation' failed to satisfy constraint: }}
  llvm.br ^a {loop_annotation = 1}
^b:
  llvm.return
^a:
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  // expected-error @+1 {{custom op 'llvm.switch' invalid kind of type specified: expected builtin.integer, but found 'f32'}}
  llvm.switch %f : f32, ^a []
^b:
  llvm.return
^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{custom op 'llvm.switch' expected integer value}}
  llvm.switch %i : i32, ^a [a: ^a]
^b:
  llvm.return
^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{expected ']'}}
  llvm.switch %i : i32, ^a [1: ^a 2: ^a]
^b:
  llvm.return
^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{expects case value type to match condition value type}}
  "llvm.switch"(%i)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^b:
  llvm.return
^a:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.switch' op expects number of case values to match number of case destinations}}
  "llvm.switch"(%i)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^b:
  llvm.return
^a:
  llvm.return
}

// -----

// expected-note @+1 {{when returning from function}}
llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.return' op expected no operands}}
  llvm.return %i : i32
^b:
  llvm.return
}

// -----

llvm.func @f() {
  llvm.blocktag <id = 1>
  // expected-error @+1 {{duplicate block tag '1' in the same function: }}
  llvm.blocktag <id = 1>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.blockaddress' op expects an existing block label target in the referenced function}}
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global @gl() : i32
llvm.func @f() {
  // expected-error @+1 {{'llvm.dso_local_equivalent' op must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'}}
  %0 = llvm.dso_local_equivalent @gl : !llvm.ptr
  llvm.return
}

// -----

// expected-error @+1 {{'llvm.resume' should have a consistent input type inside a function}}
llvm.func @f(%i: i32, %f: f32) {
  llvm.resume %i : i32
^b: llvm.resume %f : f32
^c:
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  // expected-error @+1 {{'llvm.intr.sincos' op expected result type to be an homogeneous struct with two elements matching the operand type, but got 'f32'}}
  %0 = llvm.intr.sincos(%f) : (f32) -> f32
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  // expected-error @+1 {{'llvm.intr.sqrt' op requires the same type for all operands and results}}
  %0 = llvm.intr.sqrt(%f) : (f32) -> f64
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  // expected-error @+1 {{'llvm.intr.sqrt' op requires a single operand}}
  %0 = llvm.intr.sqrt(%f, %f) : (f32, f32) -> f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %c: i1) {
  // expected-error @+1 {{'llvm.intr.scmp' op requires all operands to have the same type}}
  %0 = llvm.intr.scmp(%i, %c) : (i32, i1) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.intr.scmp' op result #0 must be signless integer or LLVM dialect-compatible vector of signless integer, but got 'f32'}}
  %0 = llvm.intr.scmp(%i, %i) : (i32, i32) -> f32
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'llvm.intr.llround' op operand #0 must be floating point LLVM type, but got 'vector<4xf32>'}}
  %0 = llvm.intr.llround(%v) : (vector<4xf32>) -> vector<4xi64>
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.intr.ctlz' op requires attribute 'is_zero_poison'}}
  %0 = "llvm.intr.ctlz"(%i) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{'llvm.intr.ctlz' op attribute 'is_zero_poison' failed to satisfy constraint: 1-bit signless integer attribute}}
  %0 = "llvm.intr.ctlz"(%i) {is_zero_poison = 1} : (i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{custom op 'llvm.intr.ctlz' has no custom assembly form}}
  %0 = llvm.intr.ctlz(%i) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%vi: vector<4xi32>) {
  // expected-error @+1 {{'llvm.intr.vector.reduce.add' op requires the same element type for all operands and results}}
  %0 = "llvm.intr.vector.reduce.add"(%vi) : (vector<4xi32>) -> i64
  llvm.return
}

// -----

llvm.func @f(%i: i32, %c: i1) {
  // expected-error @+1 {{'llvm.intr.sadd.with.overflow' op requires the same element type for all operands}}
  %0 = "llvm.intr.sadd.with.overflow"(%i, %c) : (i32, i1) -> i32
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xf32>, %sv: vector<[4]xf32>) {
  // expected-error @+1 {{'llvm.intr.vector.insert' op failed to verify that it is not inserting scalable into fixed-length vectors.}}
  %0 = llvm.intr.vector.insert %sv, %v[0] : vector<[4]xf32> into vector<4xf32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'llvm.intr.vector.extract' op failed to verify that vectors are not bigger than 2^17 bits.}}
  %0 = llvm.intr.vector.extract %v[0] : vector<8192xf32> from vector<4xf32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'llvm.intr.vector.interleave2' op failed to verify that result has twice as many elements as 'vec1'}}
  %0 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  llvm.return
}

// -----

llvm.func @f(%ps: vector<4x!llvm.ptr>, %m: vector<4xi1>) {
  // expected-error @+1 {{'llvm.intr.masked.gather' op expected operand #1 type to be 'vector<2x!llvm.ptr>'}}
  %0 = llvm.intr.masked.gather %ps, %m {alignment = 1 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<2xf32>
  llvm.return
}

// -----

llvm.func @f(%ps: vector<4x!llvm.ptr>, %sv: vector<[4]xf32>, %m: vector<4xi1>) {
  // expected-error @+1 {{'llvm.intr.masked.scatter' op expected operand #2 type to be 'vector<[4]x!llvm.ptr>'}}
  llvm.intr.masked.scatter %sv, %ps, %m {alignment = 1 : i32} : vector<[4]xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  llvm.return
}

// -----

llvm.func @f(%f: f32) {
  // expected-error @+1 {{custom op 'llvm.intr.matrix.transpose' invalid kind of type specified: expected builtin.vector, but found 'f32'}}
  %0 = llvm.intr.matrix.transpose %f {rows = 1 : i32, columns = 1 : i32} : f32 into vector<1xf32>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.intr.stepvector' op result #0 must be LLVM dialect-compatible vector of signless integer, but got 'vector<4xf32>'}}
  %0 = llvm.intr.stepvector : vector<4xf32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.intr.memcpy' op requires attribute 'isVolatile'}}
  "llvm.intr.memcpy"(%p, %p, %i) : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %c: i1) {
  // expected-error @+1 {{'llvm.intr.expect.with.probability' op failed to verify that all of {val, expected, res} have same type}}
  %0 = "llvm.intr.expect.with.probability"(%i, %c) {prob = 0.5} : (i32, i1) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @+1 {{custom op 'llvm.intr.dbg.value' invalid kind of attribute specified}}
  llvm.intr.dbg.value #llvm.di_file<"a" in "b"> = %i : i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.linker_options' op must appear at the module level}}
  llvm.linker_options ["a"]
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.module_flags' op must appear at the module level}}
  llvm.module_flags []
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'llvm.mlir.global' op symbol's parent must have the SymbolTable trait}}
  llvm.mlir.global @x() : i32
  llvm.return
}
