// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s
// RUN: pytranslate --mlir-to-llvmir %s | FileCheck %s --check-prefix=LLVM

// LLVM: define ptx_kernel void @kernel() #0
llvm.func @kernel() attributes {nvvm.kernel, nvvm.maxntid = array<i32: 4, 2>} { llvm.return }

// CHECK-LABEL: llvm.func @all
llvm.func @all(%i: i32, %l: i64, %w: i16, %c: i1, %f: f32, %h: vector<2xf16>, %b: vector<4xi8>,
               %p: !llvm.ptr, %g: !llvm.ptr<1>, %s: !llvm.ptr<3>, %t: !llvm.ptr<6>) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  // LLVM: call range(i32 0, 4) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  // CHECK: nvvm.read.ptx.sreg.tid.x
  nvvm.read.ptx.sreg.tid.x range <i32, 0, 4> : i32
  nvvm.read.ptx.sreg.tid.y : i32
  nvvm.read.ptx.sreg.tid.z : i32
  nvvm.read.ptx.sreg.ntid.x : i32
  nvvm.read.ptx.sreg.ntid.y : i32
  nvvm.read.ptx.sreg.ntid.z : i32
  nvvm.read.ptx.sreg.ctaid.x : i32
  nvvm.read.ptx.sreg.ctaid.y : i32
  nvvm.read.ptx.sreg.ctaid.z : i32
  nvvm.read.ptx.sreg.nctaid.x : i32
  nvvm.read.ptx.sreg.nctaid.y : i32
  nvvm.read.ptx.sreg.nctaid.z : i32
  nvvm.read.ptx.sreg.clusterid.x : i32
  nvvm.read.ptx.sreg.clusterid.y : i32
  nvvm.read.ptx.sreg.clusterid.z : i32
  nvvm.read.ptx.sreg.nclusterid.x : i32
  nvvm.read.ptx.sreg.nclusterid.y : i32
  nvvm.read.ptx.sreg.nclusterid.z : i32
  nvvm.read.ptx.sreg.cluster.ctaid.x : i32
  nvvm.read.ptx.sreg.cluster.ctaid.y : i32
  nvvm.read.ptx.sreg.cluster.ctaid.z : i32
  nvvm.read.ptx.sreg.cluster.nctaid.x : i32
  nvvm.read.ptx.sreg.cluster.nctaid.y : i32
  nvvm.read.ptx.sreg.cluster.nctaid.z : i32
  nvvm.read.ptx.sreg.laneid : i32
  nvvm.read.ptx.sreg.warpsize : i32
  nvvm.read.ptx.sreg.warpid : i32
  nvvm.read.ptx.sreg.nwarpid : i32
  nvvm.read.ptx.sreg.smid : i32
  nvvm.read.ptx.sreg.nsmid : i32
  nvvm.read.ptx.sreg.gridid : i32
  nvvm.read.ptx.sreg.cluster.ctarank : i32
  nvvm.read.ptx.sreg.cluster.nctarank : i32
  nvvm.read.ptx.sreg.clock : i32
  nvvm.read.ptx.sreg.globaltimer.lo : i32
  nvvm.read.ptx.sreg.lanemask.eq : i32
  nvvm.read.ptx.sreg.lanemask.le : i32
  nvvm.read.ptx.sreg.lanemask.lt : i32
  nvvm.read.ptx.sreg.lanemask.ge : i32
  nvvm.read.ptx.sreg.lanemask.gt : i32
  nvvm.read.ptx.sreg.clock64 : i64
  nvvm.read.ptx.sreg.globaltimer : i64
  // LLVM: @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  // CHECK: nvvm.barrier0
  nvvm.barrier0
  nvvm.bar.warp.sync %i : i32
  // LLVM: @llvm.nvvm.shfl.sync.up.f32p(
  // CHECK: nvvm.shfl.sync
  nvvm.shfl.sync up %i, %f, %i, %i {return_value_and_is_valid} : f32 -> !llvm.struct<(f32, i1)>
  // LLVM: @llvm.nvvm.vote.ballot.sync(
  // CHECK: nvvm.vote.sync
  nvvm.vote.sync ballot %i, %c -> i32
  // LLVM: @llvm.nvvm.redux.sync.fmin.abs.NaN(
  // CHECK: nvvm.redux.sync
  nvvm.redux.sync fmin %f, %i {abs = true, nan = true} : f32 -> f32
  nvvm.rcp.approx.ftz.f %f : f32
  // LLVM: @llvm.nvvm.barrier.cta.arrive.aligned.count(i32 0,
  // CHECK: nvvm.barrier.arrive
  nvvm.barrier.arrive number_of_threads = %i
  // LLVM: @llvm.nvvm.barrier.cluster.arrive.aligned()
  // CHECK: nvvm.cluster.arrive
  nvvm.cluster.arrive {aligned}
  nvvm.cluster.wait
  nvvm.griddepcontrol launch_dependents
  // LLVM: @llvm.nvvm.mbarrier.init.shared(
  // CHECK: nvvm.mbarrier.init
  nvvm.mbarrier.init %s, %i : !llvm.ptr<3>, i32
  nvvm.mbarrier.inval %p : !llvm.ptr
  nvvm.mbarrier.arrive.nocomplete %p, %i : !llvm.ptr, i32 -> i64
  nvvm.mbarrier.arrive %s : !llvm.ptr<3> -> i64
  // LLVM: @llvm.nvvm.mbarrier.arrive.scope.cta.space.cta(
  // CHECK: nvvm.mbarrier.arrive
  nvvm.mbarrier.arrive %s, %i : !llvm.ptr<3> -> i64
  nvvm.mbarrier.arrive.expect_tx %s, %i : !llvm.ptr<3>, i32 -> i64
  // LLVM: @llvm.nvvm.cp.async.cg.shared.global.16.s(
  // CHECK: nvvm.cp.async.shared.global
  nvvm.cp.async.shared.global %s, %g, 16, cache = cg, %i : !llvm.ptr<3>, !llvm.ptr<1>, i32
  nvvm.cp.async.commit.group
  nvvm.cp.async.wait.group 1
  nvvm.cp.async.bulk.commit.group
  nvvm.cp.async.bulk.wait_group 1 {read}
  nvvm.mapa %s, %i : !llvm.ptr<3> -> !llvm.ptr<7>
  nvvm.st.bulk %s, size = %l : !llvm.ptr<3>
  // LLVM: @llvm.nvvm.prefetch.global.L2.evict.last(
  // CHECK: nvvm.prefetch
  nvvm.prefetch level = L2, evict_priority = evict_last, %g : !llvm.ptr<1>
  nvvm.prefetch tensormap, %p : !llvm.ptr
  // LLVM: @llvm.nvvm.idp4a.s.u(
  // CHECK: nvvm.dot.accumulate.4way
  nvvm.dot.accumulate.4way %b <signed>, %b <unsigned>, %i : vector<4xi8>, vector<4xi8>
  nvvm.wgmma.fence.aligned
  nvvm.wgmma.commit.group.sync.aligned
  nvvm.wgmma.wait.group.sync.aligned 2
  // LLVM: @llvm.nvvm.wmma.m16n16k8.load.a.row.stride.tf32.p0(
  // CHECK: nvvm.wmma.load
  nvvm.wmma.load %p, %i {m = 16 : i32, n = 16 : i32, k = 8 : i32, eltype = #nvvm.mma_type<tf32>, frag = #nvvm.mma_frag<a>, layout = #nvvm.mma_layout<row>} : (!llvm.ptr) -> !llvm.struct<(i32, i32, i32, i32)>
  nvvm.wmma.mma %i, %i, %i, %i, %i, %i, %i, %i, %f, %f, %f, %f, %f, %f, %f, %f {m = 16 : i32, n = 16 : i32, k = 8 : i32, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, eltypeA = #nvvm.mma_type<tf32>, eltypeB = #nvvm.mma_type<f32>} : (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, f32, f32, f32, f32) -> !llvm.struct<(f32, f32, f32, f32, f32, f32, f32, f32)>
  nvvm.wmma.store %p, %i, %f, %f, %f, %f, %f, %f, %f, %f {m = 16 : i32, n = 16 : i32, k = 8 : i32, eltype = #nvvm.mma_type<f32>, layout = #nvvm.mma_layout<col>} : !llvm.ptr, f32, f32, f32, f32, f32, f32, f32, f32
  // LLVM: @llvm.nvvm.mma.m16n8k8.row.col.f16.f16(
  // CHECK: nvvm.mma.sync
  nvvm.mma.sync A[%h, %h] B[%h] C[%h, %h] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  nvvm.mma.sp.sync A[%i, %i] B[%i, %i] C[%i, %i, %i, %i] sparseMetadata[%i] selector[%zero] {multiplicandAPtxType = #nvvm.mma_type<s8>, multiplicandBPtxType = #nvvm.mma_type<s8>, intOverflowBehavior = #nvvm.mma_int_overflow<satfinite>, shape = #nvvm.shape<m = 16, n = 8, k = 32>} : (i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  nvvm.mma.block_scale A[%i, %i, %i, %i] B[%i, %i] C[%f, %f, %f, %f] scaleA[%i, %w, %w] scaleB[%i, %w, %w] {multiplicandAPtxType = #nvvm.mma_type<e4m3>, multiplicandBPtxType = #nvvm.mma_type<e4m3>, scaleVecSize = #nvvm.scale_vec_size<x1>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>, shape = #nvvm.shape<m = 16, n = 8, k = 32>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  nvvm.mma.sp.block_scale A[%i, %i, %i, %i] B[%i, %i, %i, %i] C[%f, %f, %f, %f] sparseMetadata[%i] selector[%zero] scaleA[%i, %w, %w] scaleB[%i, %w, %w] {orderedMetadata, multiplicandAPtxType = #nvvm.mma_type<e4m3>, multiplicandBPtxType = #nvvm.mma_type<e4m3>, scaleVecSize = #nvvm.scale_vec_size<x1>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>, shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  // LLVM: @llvm.nvvm.tcgen05.alloc.shared.cg2(
  // CHECK: nvvm.tcgen05.alloc
  nvvm.tcgen05.alloc %s, %i {group = #nvvm.cta_group<cta_2>} : !llvm.ptr<3>, i32
  nvvm.tcgen05.dealloc %t, %i : !llvm.ptr<6>, i32
  nvvm.tcgen05.relinquish_alloc_permit
  nvvm.tcgen05.commit %s, multicast_mask = %w : !llvm.ptr<3>, i16
  nvvm.tcgen05.shift %t : !llvm.ptr<6>
  nvvm.tcgen05.cp %t, %l {shape = #nvvm.tcgen05_cp_shape<shape_32x128b>, multicast = #nvvm.tcgen05_cp_multicast<warpx4>}
  nvvm.tcgen05.fence #nvvm.tcgen05_fence<after>
  nvvm.tcgen05.wait #nvvm.tcgen05_wait<load>
  // LLVM: @llvm.nvvm.tcgen05.ld.16x128b.x2(
  // CHECK: nvvm.tcgen05.ld
  nvvm.tcgen05.ld %t pack {shape = #nvvm.tcgen05_ldst_shape<shape_16x128b>} : vector<4xi32>
  nvvm.tcgen05.st %t, %i {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : i32
  llvm.return
}
// LLVM: attributes #0 = { "nvvm.maxntid"="4,2" }
