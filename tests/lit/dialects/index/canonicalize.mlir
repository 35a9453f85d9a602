// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @either_width
// CHECK: %[[HALF:.*]] = index.divu
// CHECK: return %idx4294967298, %[[HALF]], %true
func.func @either_width(%x: index) -> (index, index, i1) {
  %big = index.constant 4294967296
  %two = index.constant 2
  %zero = index.constant 0
  %0 = index.add %big, %two
  %1 = index.divu %big, %two
  %at_least_two = index.maxs %x, %two
  %2 = index.cmp ne(%at_least_two, %zero)
  return %0, %1, %2 : index, index, i1
}

// CHECK-LABEL: @differences
// CHECK: %[[DIFFERENCE:.*]] = index.sub
// CHECK: index.cmp eq(%arg0, %arg1)
// CHECK: index.cmp ugt(%[[DIFFERENCE]], %idx0)
func.func @differences(%x: index, %y: index) -> (i1, i1) {
  %zero = index.constant 0
  %difference = index.sub %x, %y
  %0 = index.cmp eq(%difference, %zero)
  %1 = index.cmp ugt(%difference, %zero)
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @constants_that_do_not_fold
// CHECK-COUNT-2: index.maxs
func.func @constants_that_do_not_fold() -> index {
  %a = index.constant 1
  %b = index.constant 4294967296
  %0 = index.maxs %a, %b
  %1 = index.maxs %0, %a
  return %1 : index
}
