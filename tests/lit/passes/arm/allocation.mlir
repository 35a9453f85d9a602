// RUN: pyopt %s --test-arm-sme-tile-allocation | FileCheck %s
// RUN: pyopt %s --pass-pipeline="builtin.module(func.func(convert-arm-sme-to-llvm))" 2>&1 | FileCheck %s --check-prefix=SPILL
// RUN: pyopt %s --test-arm-sme-tile-allocation=dump-tile-live-ranges 2>&1 >/dev/null | FileCheck %s --check-prefix=CHART

// CHART: Coalesced Live Ranges:
// CHART: ^bb0:
// CHART-NEXT: S arm_sme.get_tile
// CHART: E| arm_sme.extract_tile_slice

// ZA is one tile of bytes, so the second goes through memory.
// CHECK: arm_sme.insert_tile_slice {{.*}} {tile_id = 0 : i32}
// CHECK: arm_sme.insert_tile_slice {{.*}} {tile_id = 16 : i32}
// SPILL: warning: failed to allocate SME virtual tile
// SPILL: memref.alloca({{.*}}) {arm_sme.in_memory_tile_id = 16 : i32} : memref<?x?xi8>
func.func @two(%row: vector<[16]xi8>, %i: index) -> (vector<[16]xi8>, vector<[16]xi8>) {
  %blank = arm_sme.get_tile : vector<[16]x[16]xi8>
  %first = arm_sme.insert_tile_slice %row, %blank[%i] : vector<[16]xi8> into vector<[16]x[16]xi8>
  %zero = arm_sme.zero : vector<[16]x[16]xi8>
  %second = arm_sme.insert_tile_slice %row, %zero[%i] layout<vertical> : vector<[16]xi8> into vector<[16]x[16]xi8>
  %a = arm_sme.extract_tile_slice %first[%i] : vector<[16]xi8> from vector<[16]x[16]xi8>
  %b = arm_sme.extract_tile_slice %second[%i] : vector<[16]xi8> from vector<[16]x[16]xi8>
  return %a, %b : vector<[16]xi8>, vector<[16]xi8>
}
