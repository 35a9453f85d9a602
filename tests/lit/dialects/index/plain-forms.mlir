// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | grep . > %t
// RUN: grep -v ^// %s | diff - %t
module {
  func.func @ops(%arg0: index, %arg1: index) {
    %0 = index.add %arg0, %arg1
    %1 = index.and %arg0, %arg1
    %2 = index.ceildivs %arg0, %arg1
    %3 = index.ceildivu %arg0, %arg1
    %4 = index.divs %arg0, %arg1
    %5 = index.divu %arg0, %arg1
    %6 = index.floordivs %arg0, %arg1
    %7 = index.maxs %arg0, %arg1
    %8 = index.maxu %arg0, %arg1
    %9 = index.mins %arg0, %arg1
    %10 = index.minu %arg0, %arg1
    %11 = index.mul %arg0, %arg1
    %12 = index.or %arg0, %arg1
    %13 = index.rems %arg0, %arg1
    %14 = index.remu %arg0, %arg1
    %15 = index.shl %arg0, %arg1
    %16 = index.shrs %arg0, %arg1
    %17 = index.shru %arg0, %arg1
    %18 = index.sub %arg0, %arg1
    %19 = index.xor %arg0, %arg1
    %20 = index.casts %arg0 : index to i8
    return
  }
}
