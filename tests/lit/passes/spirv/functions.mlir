// REQUIRES: vulkan
// RUN: pyrun --gpu=vulkan --entry-point-result=void %s | FileCheck %s
// RUN: sed 's/^!t = f32/!t = f64/' %s | not pytranslate --mlir-to-spirv 2>&1 | FileCheck %s --check-prefix=WIDE

// trunc(-2.5) is -2, whose clamp is -1; 40 has two ones and three trailing zeros.
// CHECK: ( 0.5, 23 )
// WIDE: error: 'spirv.GL.Exp2' op operand #0 must be 16/32-bit float
!t = f32
memref.global @data : memref<2x!t> = dense<[-2.5, 40.0]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %data = memref.get_global @data : memref<2x!t>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %low = arith.constant -1.0 : !t
    %high = arith.constant 1.0 : !t
    %ten = arith.constant 10 : i32
    %x = memref.load %data[%c0] : memref<2x!t>
    %whole = math.trunc %x : !t
    %clamped = math.clampf %whole to [%low, %high] : !t
    %power = math.exp2 %clamped : !t
    %scratch = memref.alloca() : memref<2x!t>
    memref.store %power, %scratch[%tx] : memref<2x!t>
    %kept = memref.load %scratch[%bx] : memref<2x!t>
    memref.store %kept, %data[%c0] : memref<2x!t>

    %y = memref.load %data[%c1] : memref<2x!t>
    %n = arith.fptosi %y : !t to i32
    %ones = math.ctpop %n : i32
    %zeros = math.cttz %n : i32
    %tens = arith.muli %ones, %ten : i32
    %digits = arith.addi %tens, %zeros : i32
    %z = arith.sitofp %digits : i32 to !t
    memref.store %z, %data[%c1] : memref<2x!t>
    gpu.terminator
  }
  %all = vector.load %data[%c0] : memref<2x!t>, vector<2x!t>
  vector.print %all : vector<2x!t>
  return
}
