// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pytranslate %s --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM

llvm.func @all(%f: vector<[4]xf32>, %g: vector<[8]xf16>, %h: vector<[8]xi16>, %q: vector<[16]xi1>, %o: vector<[8]xi1>, %p: vector<[4]xi1>, %r: vector<[2]xi1>, %s: vector<[1]xi1>, %a: !llvm.ptr, %i: i32) {
  // CHECK: "arm_sme.intr.zero"
  // LLVM: call {{.*}} @llvm.aarch64.sme.zero
  "arm_sme.intr.zero"() <{tile_mask = 17 : i32}> : () -> ()
  // CHECK: "arm_sme.intr.cntsd"
  // LLVM: call {{.*}} @llvm.aarch64.sme.cntsd
  "arm_sme.intr.cntsd"() : () -> i64
  // CHECK: "arm_sme.intr.str"
  // LLVM: call {{.*}} @llvm.aarch64.sme.str
  "arm_sme.intr.str"(%i, %a, %i) : (i32, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.mopa"
  // LLVM: call {{.*}} @llvm.aarch64.sme.mopa
  "arm_sme.intr.mopa"(%p, %p, %f, %f) <{tile_id = 0 : i32}> : (vector<[4]xi1>, vector<[4]xi1>, vector<[4]xf32>, vector<[4]xf32>) -> ()
  // CHECK: "arm_sme.intr.mopa.wide"
  // LLVM: call {{.*}} @llvm.aarch64.sme.mopa.wide
  "arm_sme.intr.mopa.wide"(%o, %o, %g, %g) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xf16>, vector<[8]xf16>) -> ()
  // CHECK: "arm_sme.intr.smopa.wide"
  // LLVM: call {{.*}} @llvm.aarch64.sme.smopa.wide
  "arm_sme.intr.smopa.wide"(%o, %o, %h, %h) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xi16>, vector<[8]xi16>) -> ()
  // CHECK: "arm_sme.intr.umopa.wide"
  // LLVM: call {{.*}} @llvm.aarch64.sme.umopa.wide
  "arm_sme.intr.umopa.wide"(%o, %o, %h, %h) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xi16>, vector<[8]xi16>) -> ()
  // CHECK: "arm_sme.intr.sumopa.wide"
  // LLVM: call {{.*}} @llvm.aarch64.sme.sumopa.wide
  "arm_sme.intr.sumopa.wide"(%o, %o, %h, %h) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xi16>, vector<[8]xi16>) -> ()
  // CHECK: "arm_sme.intr.usmopa.wide"
  // LLVM: call {{.*}} @llvm.aarch64.sme.usmopa.wide
  "arm_sme.intr.usmopa.wide"(%o, %o, %h, %h) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xi16>, vector<[8]xi16>) -> ()
  // CHECK: "arm_sme.intr.smopa.za32"
  // LLVM: call {{.*}} @llvm.aarch64.sme.smopa.za32
  "arm_sme.intr.smopa.za32"(%o, %o, %h, %h) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xi16>, vector<[8]xi16>) -> ()
  // CHECK: "arm_sme.intr.umopa.za32"
  // LLVM: call {{.*}} @llvm.aarch64.sme.umopa.za32
  "arm_sme.intr.umopa.za32"(%o, %o, %h, %h) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xi16>, vector<[8]xi16>) -> ()
  // CHECK: "arm_sme.intr.mops"
  // LLVM: call {{.*}} @llvm.aarch64.sme.mops
  "arm_sme.intr.mops"(%p, %p, %f, %f) <{tile_id = 0 : i32}> : (vector<[4]xi1>, vector<[4]xi1>, vector<[4]xf32>, vector<[4]xf32>) -> ()
  // CHECK: "arm_sme.intr.mops.wide"
  // LLVM: call {{.*}} @llvm.aarch64.sme.mops.wide
  "arm_sme.intr.mops.wide"(%o, %o, %g, %g) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xf16>, vector<[8]xf16>) -> ()
  // CHECK: "arm_sme.intr.smops.wide"
  // LLVM: call {{.*}} @llvm.aarch64.sme.smops.wide
  "arm_sme.intr.smops.wide"(%o, %o, %h, %h) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xi16>, vector<[8]xi16>) -> ()
  // CHECK: "arm_sme.intr.umops.wide"
  // LLVM: call {{.*}} @llvm.aarch64.sme.umops.wide
  "arm_sme.intr.umops.wide"(%o, %o, %h, %h) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xi16>, vector<[8]xi16>) -> ()
  // CHECK: "arm_sme.intr.sumops.wide"
  // LLVM: call {{.*}} @llvm.aarch64.sme.sumops.wide
  "arm_sme.intr.sumops.wide"(%o, %o, %h, %h) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xi16>, vector<[8]xi16>) -> ()
  // CHECK: "arm_sme.intr.usmops.wide"
  // LLVM: call {{.*}} @llvm.aarch64.sme.usmops.wide
  "arm_sme.intr.usmops.wide"(%o, %o, %h, %h) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xi16>, vector<[8]xi16>) -> ()
  // CHECK: "arm_sme.intr.smops.za32"
  // LLVM: call {{.*}} @llvm.aarch64.sme.smops.za32
  "arm_sme.intr.smops.za32"(%o, %o, %h, %h) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xi16>, vector<[8]xi16>) -> ()
  // CHECK: "arm_sme.intr.umops.za32"
  // LLVM: call {{.*}} @llvm.aarch64.sme.umops.za32
  "arm_sme.intr.umops.za32"(%o, %o, %h, %h) <{tile_id = 0 : i32}> : (vector<[8]xi1>, vector<[8]xi1>, vector<[8]xi16>, vector<[8]xi16>) -> ()
  // CHECK: "arm_sme.intr.write.horiz"
  // LLVM: call {{.*}} @llvm.aarch64.sme.write.horiz
  "arm_sme.intr.write.horiz"(%i, %p, %f) <{tile_id = 0 : i32}> : (i32, vector<[4]xi1>, vector<[4]xf32>) -> ()
  // CHECK: "arm_sme.intr.read.horiz"
  // LLVM: call {{.*}} @llvm.aarch64.sme.read.horiz
  "arm_sme.intr.read.horiz"(%f, %p, %i) <{tile_id = 0 : i32}> : (vector<[4]xf32>, vector<[4]xi1>, i32) -> vector<[4]xf32>
  // CHECK: "arm_sme.intr.write.vert"
  // LLVM: call {{.*}} @llvm.aarch64.sme.write.vert
  "arm_sme.intr.write.vert"(%i, %p, %f) <{tile_id = 0 : i32}> : (i32, vector<[4]xi1>, vector<[4]xf32>) -> ()
  // CHECK: "arm_sme.intr.read.vert"
  // LLVM: call {{.*}} @llvm.aarch64.sme.read.vert
  "arm_sme.intr.read.vert"(%f, %p, %i) <{tile_id = 0 : i32}> : (vector<[4]xf32>, vector<[4]xi1>, i32) -> vector<[4]xf32>
  // CHECK: "arm_sme.intr.ld1b.horiz"
  // LLVM: call {{.*}} @llvm.aarch64.sme.ld1b.horiz
  "arm_sme.intr.ld1b.horiz"(%q, %a, %i) <{tile_id = 0 : i32}> : (vector<[16]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.ld1h.horiz"
  // LLVM: call {{.*}} @llvm.aarch64.sme.ld1h.horiz
  "arm_sme.intr.ld1h.horiz"(%o, %a, %i) <{tile_id = 0 : i32}> : (vector<[8]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.ld1w.horiz"
  // LLVM: call {{.*}} @llvm.aarch64.sme.ld1w.horiz
  "arm_sme.intr.ld1w.horiz"(%p, %a, %i) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.ld1d.horiz"
  // LLVM: call {{.*}} @llvm.aarch64.sme.ld1d.horiz
  "arm_sme.intr.ld1d.horiz"(%r, %a, %i) <{tile_id = 0 : i32}> : (vector<[2]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.ld1q.horiz"
  // LLVM: call {{.*}} @llvm.aarch64.sme.ld1q.horiz
  "arm_sme.intr.ld1q.horiz"(%s, %a, %i) <{tile_id = 0 : i32}> : (vector<[1]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.ld1b.vert"
  // LLVM: call {{.*}} @llvm.aarch64.sme.ld1b.vert
  "arm_sme.intr.ld1b.vert"(%q, %a, %i) <{tile_id = 0 : i32}> : (vector<[16]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.ld1h.vert"
  // LLVM: call {{.*}} @llvm.aarch64.sme.ld1h.vert
  "arm_sme.intr.ld1h.vert"(%o, %a, %i) <{tile_id = 0 : i32}> : (vector<[8]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.ld1w.vert"
  // LLVM: call {{.*}} @llvm.aarch64.sme.ld1w.vert
  "arm_sme.intr.ld1w.vert"(%p, %a, %i) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.ld1d.vert"
  // LLVM: call {{.*}} @llvm.aarch64.sme.ld1d.vert
  "arm_sme.intr.ld1d.vert"(%r, %a, %i) <{tile_id = 0 : i32}> : (vector<[2]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.ld1q.vert"
  // LLVM: call {{.*}} @llvm.aarch64.sme.ld1q.vert
  "arm_sme.intr.ld1q.vert"(%s, %a, %i) <{tile_id = 0 : i32}> : (vector<[1]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.st1b.horiz"
  // LLVM: call {{.*}} @llvm.aarch64.sme.st1b.horiz
  "arm_sme.intr.st1b.horiz"(%q, %a, %i) <{tile_id = 0 : i32}> : (vector<[16]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.st1h.horiz"
  // LLVM: call {{.*}} @llvm.aarch64.sme.st1h.horiz
  "arm_sme.intr.st1h.horiz"(%o, %a, %i) <{tile_id = 0 : i32}> : (vector<[8]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.st1w.horiz"
  // LLVM: call {{.*}} @llvm.aarch64.sme.st1w.horiz
  "arm_sme.intr.st1w.horiz"(%p, %a, %i) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.st1d.horiz"
  // LLVM: call {{.*}} @llvm.aarch64.sme.st1d.horiz
  "arm_sme.intr.st1d.horiz"(%r, %a, %i) <{tile_id = 0 : i32}> : (vector<[2]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.st1q.horiz"
  // LLVM: call {{.*}} @llvm.aarch64.sme.st1q.horiz
  "arm_sme.intr.st1q.horiz"(%s, %a, %i) <{tile_id = 0 : i32}> : (vector<[1]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.st1b.vert"
  // LLVM: call {{.*}} @llvm.aarch64.sme.st1b.vert
  "arm_sme.intr.st1b.vert"(%q, %a, %i) <{tile_id = 0 : i32}> : (vector<[16]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.st1h.vert"
  // LLVM: call {{.*}} @llvm.aarch64.sme.st1h.vert
  "arm_sme.intr.st1h.vert"(%o, %a, %i) <{tile_id = 0 : i32}> : (vector<[8]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.st1w.vert"
  // LLVM: call {{.*}} @llvm.aarch64.sme.st1w.vert
  "arm_sme.intr.st1w.vert"(%p, %a, %i) <{tile_id = 0 : i32}> : (vector<[4]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.st1d.vert"
  // LLVM: call {{.*}} @llvm.aarch64.sme.st1d.vert
  "arm_sme.intr.st1d.vert"(%r, %a, %i) <{tile_id = 0 : i32}> : (vector<[2]xi1>, !llvm.ptr, i32) -> ()
  // CHECK: "arm_sme.intr.st1q.vert"
  // LLVM: call {{.*}} @llvm.aarch64.sme.st1q.vert
  "arm_sme.intr.st1q.vert"(%s, %a, %i) <{tile_id = 0 : i32}> : (vector<[1]xi1>, !llvm.ptr, i32) -> ()
  llvm.return
}
