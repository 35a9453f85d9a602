// RUN: pyopt %s --block-channels="triple=x86_64 cpu=haswell" --canonicalize | FileCheck %s

#pixel = affine_map<(h, w, c) -> (h, w, c)>
#transposed = affine_map<(h, w, c) -> (c, h, w)>
#window = affine_map<(h, w, c, y, x) -> (h + y, w + x, c)>
#taps = affine_map<(h, w, c, y, x) -> (c, y, x)>
#sum = affine_map<(h, w, c, y, x) -> (h, w, c)>
#copy = {indexing_maps = [#transposed, #pixel], iterator_types = ["parallel", "parallel", "parallel"]}
#back = {indexing_maps = [#pixel, #transposed], iterator_types = ["parallel", "parallel", "parallel"]}
#depthwise = {
  indexing_maps = [#window, #taps, #sum],
  iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]
}
!planes = tensor<64x7x7xf32>
!image = tensor<7x7x64xf32>

// The argument, the weights and the result are only viewed as blocks.
// CHECK: linalg.generic {{.*}} : tensor<4x16x7x7xf32>) outs(%{{.*}} : tensor<4x7x7x16xf32>)
// CHECK: tensor.pad %{{.*}} low[0, 1, 1, 0] high[0, 1, 1, 0]
// CHECK: linalg.generic {{.*}} : tensor<4x9x9x16xf32>, tensor<4x16x3x3xf32>) outs(%{{.*}} : tensor<4x7x7x16xf32>)
// CHECK: linalg.generic {{.*}} : tensor<4x7x7x16xf32>) outs(%{{.*}} : tensor<4x16x7x7xf32>)
// CHECK: tensor.collapse_shape
func.func @depthwise(%x: !planes, %w: tensor<64x3x3xf32>) -> !planes {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : !image
  %a = linalg.generic #copy ins(%x : !planes) outs(%e : !image) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> !image
  %p = tensor.pad %a low[1, 1, 0] high[1, 1, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %zero : f32
  } : !image to tensor<9x9x64xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%e : !image) -> !image
  %b = linalg.generic #depthwise ins(%p, %w : tensor<9x9x64xf32>, tensor<64x3x3xf32>) outs(%zeros : !image) {
  ^bb0(%in: f32, %weight: f32, %total: f32):
    %product = arith.mulf %in, %weight : f32
    %new = arith.addf %total, %product : f32
    linalg.yield %new : f32
  } -> !image
  %y = linalg.generic #back ins(%b : !image) outs(%x : !planes) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> !planes
  return %y : !planes
}
