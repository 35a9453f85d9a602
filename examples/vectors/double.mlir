// Doubles `count` elements, as many at a time as the machine's registers hold.
func.func @double(%data: memref<?xf32>, %count: index) {
  %first = arith.constant 0 : index
  %four = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %scale = vector.vscale
  %lanes = arith.muli %scale, %four : index
  scf.for %i = %first to %count step %lanes {
    %left = arith.subi %count, %i : index
    %mask = vector.create_mask %left : vector<[4]xi1>
    %old = vector.transfer_read %data[%i], %zero, %mask : memref<?xf32>, vector<[4]xf32>
    %new = arith.addf %old, %old : vector<[4]xf32>
    vector.transfer_write %new, %data[%i], %mask : vector<[4]xf32>, memref<?xf32>
  }
  return
}
