// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pyopt %s --convert-vector-to-llvm=enable-arm-sve --convert-func-to-llvm --convert-arith-to-llvm --reconcile-unrealized-casts | pyopt | pytranslate --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM
// RUN: pyopt %s --lower-to-llvm | pytranslate --mlir-to-llvmir | FileCheck %s --check-prefix=ALL

// ALL: @llvm.aarch64.sve.sdot
// ALL: @llvm.aarch64.sve.psel

func.func @all(%s: vector<[4]xi32>, %b: vector<[16]xi8>, %f: vector<[4]xf32>, %p: vector<[4]xi1>, %q: vector<[16]xi1>, %g: vector<[8]xbf16>, %i: index)
    -> (vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xf32>, vector<[4]xf32>, vector<[4]xf32>, vector<[4]xf32>, vector<[4]xf32>, vector<[16]xi1>, vector<[4]xi1>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi1>, vector<[4]xi32>, vector<[4]xi1>) {
  // CHECK: arm_sve.sdot
  // LLVM: call {{.*}} @llvm.aarch64.sve.sdot.nxv4i32(
  %0 = arm_sve.sdot %s, %b, %b : vector<[16]xi8> to vector<[4]xi32>
  // CHECK: arm_sve.udot
  // LLVM: call {{.*}} @llvm.aarch64.sve.udot.nxv4i32(
  %1 = arm_sve.udot %s, %b, %b : vector<[16]xi8> to vector<[4]xi32>
  // CHECK: arm_sve.smmla
  // LLVM: call {{.*}} @llvm.aarch64.sve.smmla.nxv4i32(
  %2 = arm_sve.smmla %s, %b, %b : vector<[16]xi8> to vector<[4]xi32>
  // CHECK: arm_sve.ummla
  // LLVM: call {{.*}} @llvm.aarch64.sve.ummla.nxv4i32(
  %3 = arm_sve.ummla %s, %b, %b : vector<[16]xi8> to vector<[4]xi32>
  // CHECK: arm_sve.usmmla
  // LLVM: call {{.*}} @llvm.aarch64.sve.usmmla.nxv4i32(
  %4 = arm_sve.usmmla %s, %b, %b : vector<[16]xi8> to vector<[4]xi32>
  // CHECK: arm_sve.masked.addi
  // LLVM: call {{.*}} @llvm.aarch64.sve.add.nxv4i32(
  %5 = arm_sve.masked.addi %p, %s, %s : vector<[4]xi1>, vector<[4]xi32>
  // CHECK: arm_sve.masked.subi
  // LLVM: call {{.*}} @llvm.aarch64.sve.sub.nxv4i32(
  %6 = arm_sve.masked.subi %p, %s, %s : vector<[4]xi1>, vector<[4]xi32>
  // CHECK: arm_sve.masked.muli
  // LLVM: call {{.*}} @llvm.aarch64.sve.mul.nxv4i32(
  %7 = arm_sve.masked.muli %p, %s, %s : vector<[4]xi1>, vector<[4]xi32>
  // CHECK: arm_sve.masked.divi_signed
  // LLVM: call {{.*}} @llvm.aarch64.sve.sdiv.nxv4i32(
  %8 = arm_sve.masked.divi_signed %p, %s, %s : vector<[4]xi1>, vector<[4]xi32>
  // CHECK: arm_sve.masked.divi_unsigned
  // LLVM: call {{.*}} @llvm.aarch64.sve.udiv.nxv4i32(
  %9 = arm_sve.masked.divi_unsigned %p, %s, %s : vector<[4]xi1>, vector<[4]xi32>
  // CHECK: arm_sve.masked.addf
  // LLVM: call {{.*}} @llvm.aarch64.sve.fadd.nxv4f32(
  %10 = arm_sve.masked.addf %p, %f, %f : vector<[4]xi1>, vector<[4]xf32>
  // CHECK: arm_sve.masked.subf
  // LLVM: call {{.*}} @llvm.aarch64.sve.fsub.nxv4f32(
  %11 = arm_sve.masked.subf %p, %f, %f : vector<[4]xi1>, vector<[4]xf32>
  // CHECK: arm_sve.masked.mulf
  // LLVM: call {{.*}} @llvm.aarch64.sve.fmul.nxv4f32(
  %12 = arm_sve.masked.mulf %p, %f, %f : vector<[4]xi1>, vector<[4]xf32>
  // CHECK: arm_sve.masked.divf
  // LLVM: call {{.*}} @llvm.aarch64.sve.fdiv.nxv4f32(
  %13 = arm_sve.masked.divf %p, %f, %f : vector<[4]xi1>, vector<[4]xf32>
  // CHECK: arm_sve.intr.bfmmla
  // LLVM: call {{.*}} @llvm.aarch64.sve.bfmmla(
  %14 = arm_sve.intr.bfmmla %f, %g, %g : vector<[8]xbf16> to vector<[4]xf32>
  // CHECK: arm_sve.convert_to_svbool
  // LLVM: call {{.*}} @llvm.aarch64.sve.convert.to.svbool.nxv4i1(
  %15 = arm_sve.convert_to_svbool %p : vector<[4]xi1>
  // CHECK: arm_sve.convert_from_svbool
  // LLVM: call {{.*}} @llvm.aarch64.sve.convert.from.svbool.nxv4i1(
  %16 = arm_sve.convert_from_svbool %q : vector<[4]xi1>
  // CHECK: arm_sve.zip.x2
  // LLVM: call {{.*}} @llvm.aarch64.sve.zip.x2.nxv4i32(
  %17:2 = arm_sve.zip.x2 %s, %s : vector<[4]xi32>
  // CHECK: arm_sve.zip.x4
  // LLVM: call {{.*}} @llvm.aarch64.sve.zip.x4.nxv4i32(
  %18:4 = arm_sve.zip.x4 %s, %s, %s, %s : vector<[4]xi32>
  // CHECK: arm_sve.psel
  // LLVM: call {{.*}} @llvm.aarch64.sve.psel.nxv16i1(
  %19 = arm_sve.psel %p, %q[%i] : vector<[4]xi1>, vector<[16]xi1>
  // CHECK: arm_sve.dupq_lane
  // LLVM: call {{.*}} @llvm.aarch64.sve.dupq.lane.nxv4i32(
  %20 = arm_sve.dupq_lane %s[1] : vector<[4]xi32>
  // CHECK: vector.create_mask
  // LLVM: call {{.*}} @llvm.aarch64.sve.whilelt.nxv4i1.i64(
  %21 = vector.create_mask %i : vector<[4]xi1>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17#1, %18#1, %19, %20, %21
    : vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xf32>, vector<[4]xf32>, vector<[4]xf32>, vector<[4]xf32>, vector<[4]xf32>, vector<[16]xi1>, vector<[4]xi1>, vector<[4]xi32>, vector<[4]xi32>, vector<[4]xi1>, vector<[4]xi32>, vector<[4]xi1>
}
