// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f(%n: index) {
  // expected-error @+1 {{expected the closest surrounding module to have the 'gpu.container_module' attribute}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x: f32) kernel { gpu.return }
  }
  func.func @f(%n: index) {
    // expected-error @+1 {{type of function argument 0 does not match}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----
gpu.module @m {
  // expected-error @+1 {{expected memory space workgroup in attribution}}
  gpu.func @k() workgroup(%w: memref<4xf32, #gpu.address_space<private>>) { gpu.return }
}

// -----
gpu.module @m {
  gpu.func @k(%x: i32) -> f32 {
    // expected-error @+1 {{unexpected type `'i32'' for operand #0}}
    gpu.return %x : i32
  }
}

// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{`xor` reduction operation is not compatible with type 'f32'}}
  %0 = gpu.all_reduce xor %x {} : (f32) -> f32
  return
}

// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{cluster size 3 is not a power of two}}
  %0 = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32
  return
}

// -----
func.func @f(%a: memref<2xf32>, %b: memref<3xf32>) {
  // expected-error @+1 {{arguments have incompatible shape}}
  gpu.memcpy %a, %b : memref<2xf32>, memref<3xf32>
  return
}

// -----
// expected-error @+1 {{operand expected to be one of AOp, BOp or COp}}
func.func private @f(!gpu.mma_matrix<16x16xf16, "DOp">)

// -----
func.func @f(%l: index) {
  // expected-error @+1 {{incompatible distribution dimensions from 'vector<64xf32>' to 'vector<4xf32>' with warp size = 32}}
  %0 = gpu.warp_execute_on_lane_0(%l)[32] -> (vector<4xf32>) {
    %v = arith.constant dense<0.0> : vector<64xf32>
    gpu.yield %v : vector<64xf32>
  }
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{mapping attribute size must match op rank}}
  scf.forall (%i, %j) in (2, 2) {} {mapping = [#gpu.thread<x>]}
  return
}
