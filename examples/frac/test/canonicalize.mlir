// RUN: pyopt %plugins --canonicalize %s | filecheck %s

// CHECK-LABEL: @constants
// CHECK-NEXT:    %[[SUM:.*]] = frac.constant <1 over 2>
// CHECK-NEXT:    return %[[SUM]]
func.func @constants() -> !frac.ratio {
  %third = frac.constant <1 over 3>
  %sixth = frac.constant <1 over 6>
  %sum = frac.add %third, %sixth
  return %sum : !frac.ratio
}

// CHECK-LABEL: @identity
// CHECK-NEXT:    return %arg0
func.func @identity(%x: !frac.ratio) -> !frac.ratio {
  %one = frac.constant <1 over 1>
  %product = frac.mul %one, %x
  return %product : !frac.ratio
}

// CHECK-LABEL: @reciprocal
// CHECK-NEXT:    %[[FACTOR:.*]] = frac.constant <-3 over 2>
// CHECK-NEXT:    frac.mul %arg0, %[[FACTOR]]
func.func @reciprocal(%x: !frac.ratio) -> !frac.ratio {
  %divisor = frac.constant <-2 over 3>
  %quotient = frac.div %x, %divisor
  return %quotient : !frac.ratio
}

// CHECK-LABEL: @by_zero
// CHECK:         frac.div
func.func @by_zero() -> !frac.ratio {
  %zero = frac.constant <0 over 1>
  %quotient = frac.div %zero, %zero
  return %quotient : !frac.ratio
}
