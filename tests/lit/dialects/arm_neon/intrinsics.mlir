// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pytranslate %s --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM

llvm.func @products(%h: vector<8xi8>, %s: vector<4xi32>, %b: vector<16xi8>, %f: vector<4xf32>, %g: vector<8xbf16>) {
  // CHECK: arm_neon.intr.smull
  // LLVM: call {{.*}} @llvm.aarch64.neon.smull.v8i16(
  arm_neon.intr.smull %h, %h : vector<8xi8> to vector<8xi16>
  // CHECK: arm_neon.intr.sdot
  // LLVM: call {{.*}} @llvm.aarch64.neon.sdot.v4i32.v16i8(
  arm_neon.intr.sdot %s, %b, %b : vector<16xi8>, vector<16xi8> to vector<4xi32>
  // CHECK: arm_neon.intr.smmla
  // LLVM: call {{.*}} @llvm.aarch64.neon.smmla.v4i32.v16i8(
  arm_neon.intr.smmla %s, %b, %b : vector<16xi8> to vector<4xi32>
  // CHECK: arm_neon.intr.ummla
  // LLVM: call {{.*}} @llvm.aarch64.neon.ummla.v4i32.v16i8(
  arm_neon.intr.ummla %s, %b, %b : vector<16xi8> to vector<4xi32>
  // CHECK: arm_neon.intr.usmmla
  // LLVM: call {{.*}} @llvm.aarch64.neon.usmmla.v4i32.v16i8(
  arm_neon.intr.usmmla %s, %b, %b : vector<16xi8> to vector<4xi32>
  // CHECK: arm_neon.intr.bfmmla
  // LLVM: call {{.*}} @llvm.aarch64.neon.bfmmla(
  arm_neon.intr.bfmmla %f, %g, %g : vector<8xbf16> to vector<4xf32>
  llvm.return
}
