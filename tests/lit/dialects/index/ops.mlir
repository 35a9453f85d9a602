// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

func.func @ops(%arg0: index) {
  // CHECK: %idx-2 = index.constant -2
  %idx-2 = index.constant -2
  // CHECK: %false = index.bool.constant false
  %false = index.bool.constant false
  // CHECK: %0 = index.cmp ule(%arg0, %idx-2)
  %0 = index.cmp ule(%arg0, %idx-2)
  // CHECK: %1 = index.castu %arg0 : index to ui8
  %1 = index.castu %arg0 : index to ui8
  // CHECK: %2 = index.sizeof
  %2 = index.sizeof
  return
}
