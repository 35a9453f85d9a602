// RUN: pyopt %plugins --lower-frac %s | filecheck %s

// CHECK-LABEL: func.func @square(%arg0: vector<2xi64>) -> vector<2xi64>
// CHECK:         %[[TOP:.*]] = arith.muli
// CHECK-NEXT:    %[[BOTTOM:.*]] = arith.muli
// CHECK-NEXT:    %[[RATIO:.*]] = call @frac.reduce(%[[TOP]], %[[BOTTOM]])
// CHECK-NEXT:    return %[[RATIO]] : vector<2xi64>
// CHECK:       func.func private @frac.reduce
func.func @square(%x: !frac.ratio) -> !frac.ratio {
  %square = frac.mul %x, %x
  return %square : !frac.ratio
}
