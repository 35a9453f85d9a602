// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pytranslate --mlir-to-llvmir %s | FileCheck %s --check-prefix=LLVM

llvm.func @threads(%n: i32, %l: i64, %f: f32, %h: vector<2xi16>, %b: vector<4xi8>, %q: i128, %s: !llvm.ptr<3>) {
  nvvm.barrier
  nvvm.barrier id = %n
  nvvm.barrier id = %n number_of_threads = %n
  %r0 = nvvm.barrier #nvvm.reduction<popc> %n -> i32
  // CHECK: nvvm.barrier #nvvm.reduction<and> %arg0 -> i32
  // LLVM: %[[ALL:.*]] = call i1 @llvm.nvvm.barrier.cta.red.and.aligned.all(i32 0, i1
  // LLVM-NEXT: zext i1 %[[ALL]] to i32
  %r1 = nvvm.barrier #nvvm.reduction<and> %n -> i32
  nvvm.cluster.arrive.relaxed {aligned}
  // LLVM: @llvm.nvvm.elect.sync(i32 -1)
  %0 = nvvm.elect.sync -> i1
  %1 = nvvm.elect.sync %n -> i1
  %2 = nvvm.match.sync any %n, %l : i64 -> i32
  %3 = nvvm.match.sync all %n, %n : i32 -> !llvm.struct<(i32, i1)>
  %4 = nvvm.prmt #nvvm.permute_mode<default> %n, %n, %2 : i32
  %5 = nvvm.prmt #nvvm.permute_mode<rc8> %n, %2 : i32
  %6 = nvvm.convert.float.to.tf32 %f {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<satfinite>, relu = true}
  // LLVM: @llvm.nvvm.idp2a.s.u(i32 %{{.*}}, i32 %{{.*}}, i1 true, i32 %0)
  %7 = nvvm.dot.accumulate.2way %h <signed>, %b <unsigned>, %n {b_hi = true} : vector<2xi16>, vector<4xi8>
  %e0 = nvvm.read.ptx.sreg.envreg0 : i32
  %e1 = nvvm.read.ptx.sreg.envreg1 : i32
  %e2 = nvvm.read.ptx.sreg.envreg2 : i32
  %e3 = nvvm.read.ptx.sreg.envreg3 : i32
  %e4 = nvvm.read.ptx.sreg.envreg4 : i32
  %e5 = nvvm.read.ptx.sreg.envreg5 : i32
  %e6 = nvvm.read.ptx.sreg.envreg6 : i32
  %e7 = nvvm.read.ptx.sreg.envreg7 : i32
  %e8 = nvvm.read.ptx.sreg.envreg8 : i32
  %e9 = nvvm.read.ptx.sreg.envreg9 : i32
  %e10 = nvvm.read.ptx.sreg.envreg10 : i32
  %e11 = nvvm.read.ptx.sreg.envreg11 : i32
  %e12 = nvvm.read.ptx.sreg.envreg12 : i32
  %e13 = nvvm.read.ptx.sreg.envreg13 : i32
  %e14 = nvvm.read.ptx.sreg.envreg14 : i32
  %e15 = nvvm.read.ptx.sreg.envreg15 : i32
  %e16 = nvvm.read.ptx.sreg.envreg16 : i32
  %e17 = nvvm.read.ptx.sreg.envreg17 : i32
  %e18 = nvvm.read.ptx.sreg.envreg18 : i32
  %e19 = nvvm.read.ptx.sreg.envreg19 : i32
  %e20 = nvvm.read.ptx.sreg.envreg20 : i32
  %e21 = nvvm.read.ptx.sreg.envreg21 : i32
  %e22 = nvvm.read.ptx.sreg.envreg22 : i32
  %e23 = nvvm.read.ptx.sreg.envreg23 : i32
  %e24 = nvvm.read.ptx.sreg.envreg24 : i32
  %e25 = nvvm.read.ptx.sreg.envreg25 : i32
  %e26 = nvvm.read.ptx.sreg.envreg26 : i32
  %e27 = nvvm.read.ptx.sreg.envreg27 : i32
  %e28 = nvvm.read.ptx.sreg.envreg28 : i32
  %e29 = nvvm.read.ptx.sreg.envreg29 : i32
  %e30 = nvvm.read.ptx.sreg.envreg30 : i32
  %e31 = nvvm.read.ptx.sreg.envreg31 : i32
  %9 = nvvm.read.ptx.sreg.total.smem.size : i32
  %10 = nvvm.read.ptx.sreg.dynamic.smem.size : i32
  %11 = nvvm.read.ptx.sreg.aggr.smem.size : i32
  nvvm.clusterlaunchcontrol.try.cancel %s, %s
  nvvm.clusterlaunchcontrol.try.cancel multicast, %s, %s
  %12 = nvvm.clusterlaunchcontrol.query.cancel query = is_canceled, %q : i1
  %13 = nvvm.clusterlaunchcontrol.query.cancel query = get_first_cta_id_y, %q : i32
  nvvm.nanosleep %n
  // LLVM: @llvm.nvvm.pm.event.mask(i16 8)
  nvvm.pmevent id = 3
  nvvm.pmevent mask = 5
  nvvm.setmaxregister increase 232
  nvvm.breakpoint
  nvvm.exit
  llvm.return
}

llvm.func @fences(%g: !llvm.ptr, %n: i32) {
  // CHECK: nvvm.memory.barrier <gpu>
  // LLVM: @llvm.nvvm.membar.gl()
  nvvm.memory.barrier #nvvm.mem_scope<gpu>
  nvvm.memory.barrier #nvvm.mem_scope<cluster>
  nvvm.fence.sc.cluster
  nvvm.fence.mbarrier.init
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<async.global>}
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<async.shared>, space = #nvvm.shared_space<cluster>}
  nvvm.fence.proxy.release #nvvm.mem_scope<sys>
  %size = llvm.mlir.constant(128 : i32) : i32
  nvvm.fence.proxy.acquire #nvvm.mem_scope<cta> %g, %size
  nvvm.fence.sync_restrict {order = #nvvm.mem_order<acquire>}
  nvvm.fence.sync_restrict {order = #nvvm.mem_order<release>}
  nvvm.fence.proxy.sync_restrict {order = #nvvm.mem_order<acquire>}
  nvvm.fence.proxy.sync_restrict {order = #nvvm.mem_order<release>}
  llvm.return
}

llvm.func @barriers(%g: !llvm.ptr, %s: !llvm.ptr<3>, %c: !llvm.ptr<7>, %n: i32, %l: i64) {
  // LLVM: %[[NEAR:.*]] = addrspacecast ptr %0 to ptr addrspace(3)
  // LLVM-NEXT: call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) %[[NEAR]])
  %0 = nvvm.mbarrier.arrive %g : !llvm.ptr -> i64
  nvvm.mbarrier.arrive %s : !llvm.ptr<3>
  nvvm.mbarrier.arrive %s, %n : !llvm.ptr<3>
  nvvm.mbarrier.arrive %c : !llvm.ptr<7>
  nvvm.mbarrier.arrive.expect_tx %g, %n : !llvm.ptr, i32
  %1 = nvvm.mbarrier.arrive_drop %g : !llvm.ptr -> i64
  nvvm.mbarrier.arrive_drop %c, %n {relaxed = true, scope = #nvvm.mem_scope<cluster>} : !llvm.ptr<7>
  nvvm.mbarrier.arrive_drop.expect_tx %s, %n : !llvm.ptr<3>, i32
  %2 = nvvm.mbarrier.arrive_drop.nocomplete %s, %n : !llvm.ptr<3>, i32 -> i64
  nvvm.mbarrier.expect_tx %s, %n : !llvm.ptr<3>, i32
  nvvm.mbarrier.complete_tx %c, %n {scope = #nvvm.mem_scope<cluster>} : !llvm.ptr<7>, i32
  %3 = nvvm.mbarrier.test.wait %g, %l : !llvm.ptr, i64 -> i1
  %4 = nvvm.mbarrier.test.wait %s, %n {relaxed = true} : !llvm.ptr<3>, i32 -> i1
  %5 = nvvm.mbarrier.try_wait %s, %l : !llvm.ptr<3>, i64 -> i1
  // LLVM: @llvm.nvvm.mbarrier.try.wait.parity.tl.relaxed.scope.cta.space.cta(
  %6 = nvvm.mbarrier.try_wait %g, %n, %n {relaxed = true} : !llvm.ptr, i32, i32 -> i1
  nvvm.cp.async.mbarrier.arrive %g : !llvm.ptr
  nvvm.cp.async.mbarrier.arrive %s {noinc = true} : !llvm.ptr<3>
  llvm.return
}

llvm.func @copies(%g: !llvm.ptr, %m: !llvm.ptr<1>, %s: !llvm.ptr<3>, %c: !llvm.ptr<7>, %n: i32, %h: i16, %l: i64) {
  // LLVM: @llvm.nvvm.prefetch.tensormap.p101(
  nvvm.prefetch tensormap in_param_space, %g : !llvm.ptr
  // CHECK: nvvm.cp.async.bulk.prefetch %arg1, %arg4 : <1>
  // LLVM: prefetch.L2(ptr addrspace(1) %1, i32 %4, i64 0, i1 false)
  nvvm.cp.async.bulk.prefetch %m, %n : !llvm.ptr<1>
  nvvm.cp.async.bulk.shared.cluster.global %c, %m, %s, %n multicast_mask = %h : !llvm.ptr<7>, !llvm.ptr<1>
  nvvm.cp.async.bulk.shared.cluster.global %s, %m, %s, %n l2_cache_hint = %l : !llvm.ptr<3>, !llvm.ptr<1>
  nvvm.cp.async.bulk.global.shared.cta %m, %s, %n : !llvm.ptr<1>, !llvm.ptr<3>
  nvvm.cp.async.bulk.global.shared.cta %m, %s, %n byte_mask = %h : !llvm.ptr<1>, !llvm.ptr<3>
  nvvm.cp.async.bulk.shared.cluster.shared.cta %c, %s, %s, %n : !llvm.ptr<7>, !llvm.ptr<3>
  nvvm.cp.async.bulk.tensor.global.shared.cta %g, %s, box[%n, %n] : !llvm.ptr, !llvm.ptr<3>
  nvvm.cp.async.bulk.tensor.global.shared.cta %g, %s, box[%n, %n, %n, %n, %n] {mode = #nvvm.tma_store_mode<tile_scatter4>} : !llvm.ptr, !llvm.ptr<3>
  nvvm.cp.async.bulk.tensor.shared.cluster.global %c, %g, %s, box[%n, %n] : !llvm.ptr<7>, !llvm.ptr
  // LLVM: g2s.im2col.w.128.3d({{.*}}, i16 %5, i64 0, i1 true, i1 false, i32 2)
  nvvm.cp.async.bulk.tensor.shared.cluster.global %c, %g, %s, box[%n, %n, %n] im2col[%h, %h] multicast_mask = %h {mode = #nvvm.tma_load_mode<im2col_w_128>, group = #nvvm.cta_group<cta_2>} : !llvm.ptr<7>, !llvm.ptr
  nvvm.cp.async.bulk.tensor.shared.cluster.global %s, %g, %s, box[%n] l2_cache_hint = %l {isCTAOnly = true} : !llvm.ptr<3>, !llvm.ptr
  %0 = nvvm.ldmatrix %s {num = 1 : i32, layout = #nvvm.mma_layout<row>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b16>} : (!llvm.ptr<3>) -> i32
  // LLVM: @llvm.nvvm.ldmatrix.sync.aligned.m16n16.x1.trans.b8x16.b6x16_p32.p3(
  %1 = nvvm.ldmatrix %s {num = 1 : i32, layout = #nvvm.mma_layout<col>, shape = #nvvm.ld_st_matrix_shape<m = 16, n = 16>, eltType = #nvvm.ld_st_matrix_elt_type<b8x16.b6x16_p32>} : (!llvm.ptr<3>) -> !llvm.struct<(i32, i32)>
  nvvm.stmatrix %s, %n, %n {layout = #nvvm.mma_layout<col>, shape = #nvvm.ld_st_matrix_shape<m = 16, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b8>} : !llvm.ptr<3>, i32, i32
  llvm.return
}

llvm.func @products(%t: !llvm.ptr<6>, %l: i64, %n: i32, %p: i1, %v: vector<4xi32>) {
  nvvm.tcgen05.mma %t, %l, %l, %n, %p {kind = #nvvm.tcgen05_mma_kind<f16>, ctaGroup = #nvvm.cta_group<cta_2>} : (!llvm.ptr<6>, i64, i64, i32, i1)
  %two = llvm.mlir.constant(2 : i64) : i64
  // LLVM: mma.tensor.scale_d.disable_output_lane.cg1.ashift({{.*}}, i32 1, i32 1)
  nvvm.tcgen05.mma %t, %t, %l, %n, %p scale = %two mask = %v {kind = #nvvm.tcgen05_mma_kind<tf32>, ctaGroup = #nvvm.cta_group<cta_1>, aShift, collectorOp = #nvvm.tcgen05_mma_collectorop<lastuse>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, i64, vector<4xi32>)
  nvvm.tcgen05.mma.sp %t, %l, %l, %n, %p, %t mask = %v {kind = #nvvm.tcgen05_mma_kind<i8>, ctaGroup = #nvvm.cta_group<cta_1>, collectorOp = #nvvm.tcgen05_mma_collectorop<use>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, vector<4xi32>)
  nvvm.tcgen05.mma.ws %t, %l, %l, %n, %p {kind = #nvvm.tcgen05_mma_kind<f8f6f4>, collectorOp = #nvvm.tcgen05_mma_collectorop<fill>} : (!llvm.ptr<6>, i64, i64, i32, i1)
  nvvm.tcgen05.mma.ws.sp %t, %t, %l, %n, %p, %t, %l {kind = #nvvm.tcgen05_mma_kind<f16>, collectorBBuffer = #nvvm.tcgen05_mma_collectorb<b3>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>, i64)
  nvvm.tcgen05.mma.block_scale %t, %l, %l, %n, %p, %t, %t {kind = #nvvm.block_scale_kind<mxf8f6f4>, ctaGroup = #nvvm.cta_group<cta_1>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>)
  // CHECK: nvvm.tcgen05.mma.sp.block_scale
  // LLVM: mma.sp.tensor.mxf4nvf4.block_scale.block16({{.*}}, i32 2, i32 0)
  nvvm.tcgen05.mma.sp.block_scale %t, %t, %l, %n, %p, %t, %t, %t {kind = #nvvm.block_scale_kind<mxf4nvf4>, ctaGroup = #nvvm.cta_group<cta_2>, blockScale = #nvvm.tcgen05_mma_block_scale<block16>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>, !llvm.ptr<6>)
  llvm.return
}
