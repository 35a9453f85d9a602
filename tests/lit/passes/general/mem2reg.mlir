// RUN: pyopt %s --allow-unregistered-dialect --mem2reg | FileCheck %s

// CHECK-LABEL: @unwritten
// CHECK-NEXT: %[[P:.*]] = ub.poison : f32
// CHECK-NEXT: return %[[P]]
func.func @unwritten() -> f32 {
  %slot = memref.alloca() : memref<f32>
  %value = memref.load %slot[] : memref<f32>
  return %value : f32
}

// CHECK-LABEL: @swap_in_loop
// CHECK-NEXT: cf.br ^bb1(%arg0, %arg1 : i32, i32)
// CHECK-NEXT: ^bb1(%[[A:.*]]: i32, %[[B:.*]]: i32):
// CHECK-NEXT: cf.cond_br %arg2, ^bb1(%[[B]], %[[A]] : i32, i32), ^bb2
// CHECK: return %[[B]]
func.func @swap_in_loop(%x: i32, %y: i32, %again: i1) -> i32 {
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  cf.br ^loop
^loop:
  %old_a = memref.load %a[] : memref<i32>
  %old_b = memref.load %b[] : memref<i32>
  memref.store %old_b, %a[] : memref<i32>
  memref.store %old_a, %b[] : memref<i32>
  cf.cond_br %again, ^loop, ^end
^end:
  %result = memref.load %a[] : memref<i32>
  return %result : i32
}

// CHECK-LABEL: @overwritten_after_merge
// CHECK: ^bb2: //
// CHECK-NEXT: return %arg1
func.func @overwritten_after_merge(%x: i32, %y: i32, %c: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  cf.cond_br %c, ^then, ^end
^then:
  memref.store %x, %slot[] : memref<i32>
  cf.br ^end
^end:
  memref.store %y, %slot[] : memref<i32>
  %result = memref.load %slot[] : memref<i32>
  return %result : i32
}

// CHECK-LABEL: @unreachable_predecessor
// CHECK-NEXT: %[[P:.*]] = ub.poison
// CHECK-NEXT: cf.cond_br %arg1, ^bb1, ^bb3(%[[P]] : i32)
// CHECK: cf.br ^bb3(%arg0 : i32)
// CHECK: cf.br ^bb3(%[[P]] : i32)
func.func @unreachable_predecessor(%x: i32, %c: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  cf.cond_br %c, ^then, ^end
^then:
  memref.store %x, %slot[] : memref<i32>
  cf.br ^end
^dead:
  cf.br ^end
^end:
  %result = memref.load %slot[] : memref<i32>
  return %result : i32
}

// CHECK-LABEL: @allocated_in_loop
// CHECK-NEXT: %[[P:.*]] = ub.poison
// CHECK-NEXT: cf.br ^bb1(%[[P]] : i32)
func.func @allocated_in_loop(%x: i32, %again: i1) -> i32 {
  cf.br ^loop
^loop:
  %slot = memref.alloca() : memref<i32>
  %old = memref.load %slot[] : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  cf.cond_br %again, ^loop, ^end
^end:
  return %old : i32
}

// The inner slot stops escaping once the outer one is gone.
// CHECK-LABEL: @slot_in_slot
// CHECK-NEXT: return %arg0
func.func @slot_in_slot(%x: i32) -> i32 {
  %inner = memref.alloca() : memref<i32>
  %outer = memref.alloca() : memref<memref<i32>>
  memref.store %inner, %outer[] : memref<memref<i32>>
  %alias = memref.load %outer[] : memref<memref<i32>>
  memref.store %x, %alias[] : memref<i32>
  %result = memref.load %inner[] : memref<i32>
  return %result : i32
}

// CHECK-LABEL: @kept
// CHECK-COUNT-3: memref.alloca
func.func @kept(%x: i32, %c: i1) -> i32 {
  %escaping = memref.alloca() : memref<i32>
  %nested = memref.alloca() : memref<i32>
  %merged = memref.alloca() : memref<i32>
  "my.use"(%escaping) : (memref<i32>) -> ()
  scf.if %c { memref.store %x, %nested[] : memref<i32> }
  "my.branch"()[^then, ^end] : () -> ()
^then:
  memref.store %x, %merged[] : memref<i32>
  cf.br ^end
^end:
  %result = memref.load %merged[] : memref<i32>
  return %result : i32
}
