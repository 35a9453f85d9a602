// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s
// RUN: pytranslate --mlir-to-llvmir %s | FileCheck %s --check-prefix=LLVM

// LLVM: define amdgpu_kernel void @kernel() #0
llvm.func @kernel() attributes {rocdl.kernel, rocdl.max_flat_work_group_size = 64} { llvm.return }

// CHECK-LABEL: llvm.func @all
llvm.func @all(%i: i32, %l: i64, %w: i16, %f: f32, %g: !llvm.ptr<1>, %s: !llvm.ptr<3>,
               %v8xf16: vector<8xf16>, %v2xf16: vector<2xf16>, %v2xi32: vector<2xi32>,
               %v2xi16: vector<2xi16>, %v3xi32: vector<3xi32>, %v16xf16: vector<16xf16>,
               %v8xbf16: vector<8xbf16>, %v2xbf16: vector<2xbf16>, %v16xbf16: vector<16xbf16>,
               %v8xf32: vector<8xf32>, %v2xf32: vector<2xf32>, %v16xf32: vector<16xf32>) {
  // LLVM: call range(i64 1, 5) i64 @__ockl_get_local_size(i32 0)
  // CHECK: rocdl.workgroup.dim.x
  rocdl.workgroup.dim.x range <i32, 1, 5> : i32
  rocdl.workgroup.dim.y : i32
  rocdl.workgroup.dim.z : i32
  rocdl.workitem.id.x : i32
  rocdl.workitem.id.y : i32
  rocdl.workitem.id.z : i32
  rocdl.workgroup.id.x : i32
  rocdl.workgroup.id.y : i32
  rocdl.workgroup.id.z : i32
  rocdl.grid.dim.x : i32
  rocdl.grid.dim.y : i32
  rocdl.grid.dim.z : i32
  rocdl.wavefrontsize : i32
  // LLVM: fence syncscope("workgroup") release
  // CHECK: rocdl.barrier
  rocdl.barrier
  rocdl.mbcnt.lo %i, %i : (i32, i32) -> i32
  rocdl.mbcnt.hi %i, %i : (i32, i32) -> i32
  // LLVM: @llvm.amdgcn.ds.bpermute(
  // CHECK: rocdl.ds_bpermute
  rocdl.ds_bpermute %i, %i : (i32, i32) -> i32
  // LLVM: @llvm.amdgcn.readlane.f32(
  // CHECK: rocdl.readlane
  rocdl.readlane %f, %i : (f32, i32) -> f32
  rocdl.readfirstlane %f : f32
  rocdl.permlane16.swap %i, %i, 0, -1 : (i32, i32) -> !llvm.struct<(i32, i32)>
  rocdl.permlane32.swap %i, %i, 0, -1 : (i32, i32) -> !llvm.struct<(i32, i32)>
  rocdl.fmed3 %f, %f, %f : f32
  rocdl.s.barrier
  rocdl.s.waitcnt 1
  rocdl.s.sleep 1
  // LLVM: @llvm.amdgcn.s.nop(i16 3)
  // CHECK: rocdl.s.nop
  rocdl.s.nop 3
  rocdl.iglp.opt 1
  rocdl.s.barrier.signal id = 1
  rocdl.s.barrier.wait id = 1
  rocdl.s.barrier.leave id = 1
  rocdl.s.barrier.signal.isfirst id = 1 -> i1
  rocdl.s.get.barrier.state id = 1 -> i32
  rocdl.s.barrier.init %s member_cnt = 2 : !llvm.ptr<3>
  rocdl.s.barrier.signal.var %s member_cnt = 2 : !llvm.ptr<3>
  rocdl.s.barrier.join %s : !llvm.ptr<3>
  rocdl.s.get.named.barrier.state %s : !llvm.ptr<3> -> i32
  rocdl.load.to.lds %g, %s, 4, 0, 0 : <1>
  rocdl.ds.atomic.async.barrier.arrive.b64 %s : !llvm.ptr<3>
  rocdl.ds.atomic.barrier.arrive.rtn.b64 %s, %l : !llvm.ptr<3>, i64 -> i64
  rocdl.make.buffer.rsrc %g, %w, %l, %i : !llvm.ptr<1> to !llvm.ptr<8>
  rocdl.s.wait.dscnt 1
  rocdl.s.wait.loadcnt 1
  rocdl.s.wait.storecnt 1
  rocdl.s.wait.expcnt 1
  rocdl.s.wait.asynccnt 1
  rocdl.s.wait.tensorcnt 1
  rocdl.global.load.tr4.b64 %g : !llvm.ptr<1> -> vector<2xi32>
  rocdl.global.load.tr.b64 %g : !llvm.ptr<1> -> vector<2xi32>
  rocdl.global.load.tr6.b96 %g : !llvm.ptr<1> -> vector<3xi32>
  rocdl.global.load.tr.b128 %g : !llvm.ptr<1> -> vector<8xi16>
  rocdl.ds.load.tr4.b64 %s : !llvm.ptr<3> -> vector<2xi32>
  rocdl.ds.load.tr8.b64 %s : !llvm.ptr<3> -> vector<2xi32>
  rocdl.ds.load.tr6.b96 %s : !llvm.ptr<3> -> vector<3xi32>
  rocdl.ds.load.tr16.b128 %s : !llvm.ptr<3> -> vector<8xi16>
  rocdl.global.load.async.to.lds.b8 %g, %s, 0, 0 : !llvm.ptr<1>, !llvm.ptr<3>
  rocdl.global.load.async.to.lds.b32 %g, %s, 0, 0 : !llvm.ptr<1>, !llvm.ptr<3>
  rocdl.global.load.async.to.lds.b64 %g, %s, 0, 0 : !llvm.ptr<1>, !llvm.ptr<3>
  rocdl.global.load.async.to.lds.b128 %g, %s, 0, 0 : !llvm.ptr<1>, !llvm.ptr<3>
  rocdl.cluster.load.async.to.lds.b8 %g, %s, 0, 0, %i : !llvm.ptr<1>, !llvm.ptr<3>
  rocdl.cluster.load.async.to.lds.b32 %g, %s, 0, 0, %i : !llvm.ptr<1>, !llvm.ptr<3>
  rocdl.cluster.load.async.to.lds.b64 %g, %s, 0, 0, %i : !llvm.ptr<1>, !llvm.ptr<3>
  rocdl.cluster.load.async.to.lds.b128 %g, %s, 0, 0, %i : !llvm.ptr<1>, !llvm.ptr<3>
  rocdl.cvt.scale.pk8.f16.fp4 %i, %i[0] : vector<8xf16>
  rocdl.cvt.scalef32.pk8.fp4.f16 %v8xf16, %f : i32
  rocdl.cvt.scalef32.sr.pk8.fp4.f16 %v8xf16, %i, %f : i32
  rocdl.cvt.scalef32.pk.f16.fp4 %i[1], %f : vector<2xf16>
  rocdl.cvt.scalef32.pk.fp4.f16 %v2xf16, %f -> %i[1] : i32
  rocdl.cvt.scalef32.sr.pk.fp4.f16 %v2xf16, %i, %f -> %i[1] : i32
  rocdl.cvt.scale.pk8.f16.fp8 %v2xi32, %i[0] : vector<8xf16>
  rocdl.cvt.scalef32.pk8.fp8.f16 %v8xf16, %f : vector<2xi32>
  rocdl.cvt.scalef32.sr.pk8.fp8.f16 %v8xf16, %i, %f : vector<2xi32>
  rocdl.cvt.scalef32.pk.f16.fp8 %i[true], %f : vector<2xf16>
  rocdl.cvt.scalef32.pk.fp8.f16 %v2xf16, %f -> %v2xi16[true] : vector<2xi16>
  rocdl.cvt.scale.pk8.f16.bf8 %v2xi32, %i[0] : vector<8xf16>
  rocdl.cvt.scalef32.pk8.bf8.f16 %v8xf16, %f : vector<2xi32>
  rocdl.cvt.scalef32.sr.pk8.bf8.f16 %v8xf16, %i, %f : vector<2xi32>
  rocdl.cvt.scalef32.pk.f16.bf8 %i[true], %f : vector<2xf16>
  rocdl.cvt.scalef32.pk.bf8.f16 %v2xf16, %f -> %v2xi16[true] : vector<2xi16>
  rocdl.cvt.scale.pk16.f16.fp6 %v3xi32, %i[0] : vector<16xf16>
  rocdl.cvt.scalef32.pk16.fp6.f16 %v16xf16, %f : vector<3xi32>
  rocdl.cvt.scalef32.sr.pk16.fp6.f16 %v16xf16, %i, %f : vector<3xi32>
  rocdl.cvt.scale.pk16.f16.bf6 %v3xi32, %i[0] : vector<16xf16>
  rocdl.cvt.scalef32.pk16.bf6.f16 %v16xf16, %f : vector<3xi32>
  rocdl.cvt.scalef32.sr.pk16.bf6.f16 %v16xf16, %i, %f : vector<3xi32>
  rocdl.cvt.scale.pk8.bf16.fp4 %i, %i[0] : vector<8xbf16>
  rocdl.cvt.scalef32.pk8.fp4.bf16 %v8xbf16, %f : i32
  rocdl.cvt.scalef32.sr.pk8.fp4.bf16 %v8xbf16, %i, %f : i32
  rocdl.cvt.scalef32.pk.bf16.fp4 %i[1], %f : vector<2xbf16>
  rocdl.cvt.scalef32.pk.fp4.bf16 %v2xbf16, %f -> %i[1] : i32
  rocdl.cvt.scalef32.sr.pk.fp4.bf16 %v2xbf16, %i, %f -> %i[1] : i32
  rocdl.cvt.scale.pk8.bf16.fp8 %v2xi32, %i[0] : vector<8xbf16>
  rocdl.cvt.scalef32.pk8.fp8.bf16 %v8xbf16, %f : vector<2xi32>
  rocdl.cvt.scalef32.sr.pk8.fp8.bf16 %v8xbf16, %i, %f : vector<2xi32>
  rocdl.cvt.scalef32.pk.bf16.fp8 %i[true], %f : vector<2xbf16>
  rocdl.cvt.scalef32.pk.fp8.bf16 %v2xbf16, %f -> %v2xi16[true] : vector<2xi16>
  rocdl.cvt.scale.pk8.bf16.bf8 %v2xi32, %i[0] : vector<8xbf16>
  rocdl.cvt.scalef32.pk8.bf8.bf16 %v8xbf16, %f : vector<2xi32>
  rocdl.cvt.scalef32.sr.pk8.bf8.bf16 %v8xbf16, %i, %f : vector<2xi32>
  rocdl.cvt.scalef32.pk.bf16.bf8 %i[true], %f : vector<2xbf16>
  rocdl.cvt.scalef32.pk.bf8.bf16 %v2xbf16, %f -> %v2xi16[true] : vector<2xi16>
  rocdl.cvt.scale.pk16.bf16.fp6 %v3xi32, %i[0] : vector<16xbf16>
  rocdl.cvt.scalef32.pk16.fp6.bf16 %v16xbf16, %f : vector<3xi32>
  rocdl.cvt.scalef32.sr.pk16.fp6.bf16 %v16xbf16, %i, %f : vector<3xi32>
  rocdl.cvt.scale.pk16.bf16.bf6 %v3xi32, %i[0] : vector<16xbf16>
  rocdl.cvt.scalef32.pk16.bf6.bf16 %v16xbf16, %f : vector<3xi32>
  rocdl.cvt.scalef32.sr.pk16.bf6.bf16 %v16xbf16, %i, %f : vector<3xi32>
  rocdl.cvt.scale.pk8.f32.fp4 %i, %i[0] : vector<8xf32>
  rocdl.cvt.scalef32.pk8.fp4.f32 %v8xf32, %f : i32
  rocdl.cvt.scalef32.sr.pk8.fp4.f32 %v8xf32, %i, %f : i32
  rocdl.cvt.scalef32.pk.f32.fp4 %i[1], %f : vector<2xf32>
  rocdl.cvt.scalef32.pk.fp4.f32 %f, %f, %f -> %i[1] : i32
  rocdl.cvt.scalef32.sr.pk.fp4.f32 %v2xf32, %i, %f -> %i[1] : i32
  rocdl.cvt.scale.pk8.f32.fp8 %v2xi32, %i[0] : vector<8xf32>
  rocdl.cvt.scalef32.pk8.fp8.f32 %v8xf32, %f : vector<2xi32>
  rocdl.cvt.scalef32.sr.pk8.fp8.f32 %v8xf32, %i, %f : vector<2xi32>
  rocdl.cvt.scalef32.pk.f32.fp8 %i[true], %f : vector<2xf32>
  rocdl.cvt.scalef32.pk.fp8.f32 %f, %f, %f -> %v2xi16[true] : vector<2xi16>
  rocdl.cvt.scale.pk8.f32.bf8 %v2xi32, %i[0] : vector<8xf32>
  rocdl.cvt.scalef32.pk8.bf8.f32 %v8xf32, %f : vector<2xi32>
  rocdl.cvt.scalef32.sr.pk8.bf8.f32 %v8xf32, %i, %f : vector<2xi32>
  rocdl.cvt.scalef32.pk.f32.bf8 %i[true], %f : vector<2xf32>
  rocdl.cvt.scalef32.pk.bf8.f32 %f, %f, %f -> %v2xi16[true] : vector<2xi16>
  rocdl.cvt.scale.pk16.f32.fp6 %v3xi32, %i[0] : vector<16xf32>
  rocdl.cvt.scalef32.pk16.fp6.f32 %v16xf32, %f : vector<3xi32>
  rocdl.cvt.scalef32.sr.pk16.fp6.f32 %v16xf32, %i, %f : vector<3xi32>
  rocdl.cvt.scale.pk16.f32.bf6 %v3xi32, %i[0] : vector<16xf32>
  rocdl.cvt.scalef32.pk16.bf6.f32 %v16xf32, %f : vector<3xi32>
  rocdl.cvt.scalef32.sr.pk16.bf6.f32 %v16xf32, %i, %f : vector<3xi32>
  llvm.return
}
// LLVM: attributes #0 = { "amdgpu-flat-work-group-size"="1,64" "uniform-work-group-size"="true" }
