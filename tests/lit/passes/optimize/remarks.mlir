// RUN: pyopt %s --optimize --remarks --verify-diagnostics -o /dev/null

#line = affine_map<(i) -> (i)>
func.func @slow(%x: memref<64xf32>, %y: memref<64xf32>, %rows: memref<64xindex>, %flags: memref<64xi1>, %z: memref<64xf32>, %n: memref<64xi32>) {
  // expected-remark @below {{not vectorised: 'math.atan' has no vector form}}
  linalg.map { math.atan } ins(%x : memref<64xf32>) outs(%y : memref<64xf32>)
  // expected-remark @below {{not vectorised: it looks up elements of type i1}}
  linalg.generic {indexing_maps = [#line, #line], iterator_types = ["parallel"]} ins(%rows : memref<64xindex>) outs(%z : memref<64xf32>) {
  ^bb0(%row: index, %unused: f32):
    %flag = memref.load %flags[%row] : memref<64xi1>
    %e = arith.uitofp %flag : i1 to f32
    linalg.yield %e : f32
  }
  // expected-remark @below {{not vectorised: 'arith.divsi' may trap}}
  linalg.div ins(%n, %n : memref<64xi32>, memref<64xi32>) outs(%n : memref<64xi32>)
  return
}

func.func @fast(%x: memref<64xf32>) {
  linalg.exp ins(%x : memref<64xf32>) outs(%x : memref<64xf32>)
  return
}
