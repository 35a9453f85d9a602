// RUN: pyopt %s | pyopt | FileCheck %s

func.func @all(%t: vector<[4]x[4]xf32>, %m: memref<?x?xf32>, %i: index, %x: f32, %k: vector<[4]x[4]xi1>, %p: vector<[4]xi1>, %f: vector<[4]xf32>, %g: vector<[8]xf16>, %h: vector<[8]xi16>, %b: vector<[16]xi8>) {
  // CHECK: arm_sme.get_tile
  arm_sme.get_tile : vector<[4]x[4]xf32>
  // CHECK: arm_sme.zero
  arm_sme.zero : vector<[4]x[4]xf32>
  // CHECK: arm_sme.copy_tile
  arm_sme.copy_tile %t : vector<[4]x[4]xf32>
  // CHECK: arm_sme.tile_load
  arm_sme.tile_load %m[%i, %i], %x, %k layout<vertical> : memref<?x?xf32>, vector<[4]x[4]xf32>
  // CHECK: arm_sme.tile_store
  arm_sme.tile_store %t, %m[%i, %i], %k : memref<?x?xf32>, vector<[4]x[4]xf32>
  // CHECK: arm_sme.load_tile_slice
  arm_sme.load_tile_slice %m[%i, %i], %p, %t, %i : memref<?x?xf32>, vector<[4]xi1>, vector<[4]x[4]xf32>
  // CHECK: arm_sme.store_tile_slice
  arm_sme.store_tile_slice %t, %i, %p, %m[%i, %i] layout<vertical> : memref<?x?xf32>, vector<[4]xi1>, vector<[4]x[4]xf32>
  // CHECK: arm_sme.insert_tile_slice
  arm_sme.insert_tile_slice %f, %t[%i] : vector<[4]xf32> into vector<[4]x[4]xf32>
  // CHECK: arm_sme.extract_tile_slice
  arm_sme.extract_tile_slice %t[%i] layout<vertical> : vector<[4]xf32> from vector<[4]x[4]xf32>
  // CHECK: arm_sme.streaming_vl
  arm_sme.streaming_vl <half>
  // CHECK: arm_sme.outerproduct
  arm_sme.outerproduct %f, %f kind<sub> acc(%t) masks(%p, %p) : vector<[4]xf32>, vector<[4]xf32>
  // CHECK: arm_sme.fmopa_2way
  arm_sme.fmopa_2way %g, %g acc(%t) : vector<[8]xf16>, vector<[8]xf16> into vector<[4]x[4]xf32>
  // CHECK: arm_sme.smopa_2way
  arm_sme.smopa_2way %h, %h : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
  // CHECK: arm_sme.umopa_2way
  arm_sme.umopa_2way %h, %h : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
  // CHECK: arm_sme.smopa_4way
  arm_sme.smopa_4way %b, %b : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // CHECK: arm_sme.umopa_4way
  arm_sme.umopa_4way %b, %b : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // CHECK: arm_sme.sumopa_4way
  arm_sme.sumopa_4way %b, %b : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // CHECK: arm_sme.usmopa_4way
  arm_sme.usmopa_4way %b, %b : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // CHECK: arm_sme.fmops_2way
  arm_sme.fmops_2way %g, %g acc(%t) : vector<[8]xf16>, vector<[8]xf16> into vector<[4]x[4]xf32>
  // CHECK: arm_sme.smops_2way
  arm_sme.smops_2way %h, %h : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
  // CHECK: arm_sme.umops_2way
  arm_sme.umops_2way %h, %h : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
  // CHECK: arm_sme.smops_4way
  arm_sme.smops_4way %b, %b : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // CHECK: arm_sme.umops_4way
  arm_sme.umops_4way %b, %b : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // CHECK: arm_sme.sumops_4way
  arm_sme.sumops_4way %b, %b : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  // CHECK: arm_sme.usmops_4way
  arm_sme.usmops_4way %b, %b : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  return
}
