// RUN: pyopt %s --int-range-optimizations | FileCheck %s

// CHECK-LABEL: @launch
// CHECK: gpu.printf "", %true, %true, %true, %true, %true, %true, %true, %true, %{{[0-9]+}} :
func.func @launch(%n: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c200 = arith.constant 200 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c8, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %n, %sz = %n) {
    %0 = arith.cmpi ult, %tx, %c8 : index
    %t = gpu.thread_id x
    %1 = arith.cmpi ult, %t, %c8 : index
    %d = gpu.grid_dim x
    %2 = arith.cmpi eq, %d, %c8 : index
    %g = gpu.global_id x
    %3 = arith.cmpi ult, %g, %c200 : index
    %l = gpu.lane_id
    %4 = arith.cmpi ult, %l, %c200 : index
    %s = gpu.subgroup_size : index
    %5 = arith.cmpi ugt, %s, %c0 : index
    %b = gpu.subgroup_broadcast %t, first_active_lane : index
    %6 = arith.cmpi ult, %b, %c8 : index
    %y = gpu.block_id y upper_bound 8
    %7 = arith.cmpi ult, %y, %c8 : index
    %8 = arith.cmpi ult, %ty, %c8 : index
    gpu.printf "", %0, %1, %2, %3, %4, %5, %6, %7, %8 : i1, i1, i1, i1, i1, i1, i1, i1, i1
    gpu.terminator
  }
  return
}
