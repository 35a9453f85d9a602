// c += a * b, and the schedule that makes a kernel of it. Each block computes a 16x16 tile of c,
// for which its threads bring tiles of the factors into workgroup memory, a pair at a time.

func.func @matmul(%a: memref<64x48xf32>, %b: memref<48x32xf32>, %c: memref<64x32xf32>) {
  %x = bufferization.to_tensor %a restrict : memref<64x48xf32> to tensor<64x48xf32>
  %y = bufferization.to_tensor %b restrict : memref<48x32xf32> to tensor<48x32xf32>
  %z = bufferization.to_tensor %c restrict writable : memref<64x32xf32> to tensor<64x32xf32>
  %sum = linalg.matmul ins(%x, %y : tensor<64x48xf32>, tensor<48x32xf32>)
    outs(%z : tensor<64x32xf32>) -> tensor<64x32xf32>
  bufferization.materialize_in_destination %sum in writable %c : (tensor<64x32xf32>, memref<64x32xf32>) -> ()
  return
}

!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    // A block for each tile of the result, and in it a loop over the tiles of the factors.
    %matmul = transform.structured.match ops {["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %blocks = transform.structured.tile_using_forall %matmul tile_sizes [16, 16]
      (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!op) -> (!op, !op)
    %step, %loop = transform.structured.tile_using_for %tile tile_sizes [0, 0, 16] : (!op) -> (!op, !op)

    // Those tiles get buffers in workgroup memory.
    %factors = transform.get_operand %step[0, 1] : (!op) -> !value
    transform.structured.promote_tensor to #gpu.address_space<workgroup> %factors : !value
    %module = transform.bufferization.one_shot_bufferize %root {memcpy_op = "linalg.copy"} : (!op) -> !op
    %function = transform.structured.match ops {["func.func"]} in %module : (!op) -> !op
    transform.apply_patterns to %function { transform.apply_patterns.canonicalization } {apply_cse} : !op
    transform.apply_patterns to %function { transform.apply_patterns.canonicalization } : !op

    // A thread for each element, in the copies and in the product.
    %work = transform.structured.match interface{LinalgOp} in %function : (!op) -> !op
    %element, %threads = transform.structured.tile_using_forall %work num_threads [16, 16]
      (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
    %grid = transform.gpu.map_forall_to_blocks %function generate_gpu_launch : (!op) -> !op
    %launch = transform.gpu.map_nested_forall_to_threads %grid block_dims = [16, 16, 1] : (!op) -> !op
    transform.yield
  }
}
