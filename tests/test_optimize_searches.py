"""argmax and its like give under --optimize exactly what their loops give."""

import numpy as np
import pytest

import pyopt

# Each makes %best and %where of the element %x at %i, and of the %old ones that were %at.
BODIES = {
    "torch": """
      %best = arith.maximumf %x, %old : f32
      %wins = arith.cmpf ogt, %x, %old : f32
      %where = arith.select %wins, %i, %at : i32""",
    "the first NaN": """
      %above = arith.cmpf ugt, %x, %old : f32
      %is_number = arith.cmpf ord, %old, %old : f32
      %wins = arith.andi %above, %is_number : i1
      %best = arith.select %wins, %x, %old : f32
      %where = arith.select %wins, %i, %at : i32""",
    "the last minimum": """
      %stays = arith.cmpf ugt, %x, %old : f32
      %best = arith.select %stays, %old, %x : f32
      %where = arith.select %stays, %at, %i : i32""",
}
SEARCH = """
func.func @search(%xs: memref<?x?xf32>, %bests: memref<?xf32>, %places: memref<?xi32>) {{
  linalg.generic {{
    indexing_maps = [
      affine_map<(r, c) -> (r, c)>, affine_map<(r, c) -> (r)>, affine_map<(r, c) -> (r)>],
    iterator_types = ["parallel", "reduction"]
  }} ins(%xs : memref<?x?xf32>) outs(%bests, %places : memref<?xf32>, memref<?xi32>) {{
  ^bb0(%x: f32, %old: f32, %at: i32):
    %index = linalg.index 1 : index
    %i = arith.index_cast %index : index to i32
    {body}
    linalg.yield %best, %where : f32, i32
  }}
  return
}}"""


@pytest.mark.parametrize("name", BODIES)
def test_ties_and_nans(name):
    searches = [
        pyopt.jit(SEARCH.format(body=BODIES[name]), optimize=x).search for x in (False, True)
    ]
    for length in 0, 5, 512, 1333:
        rows = np.random.default_rng(length).integers(-40, 40, (8, length)).astype(np.float32)
        rows[0].sort()
        rows[1, 40::50] = rows[2, :1] = rows[3, -1:] = np.nan
        rows[4], rows[5] = -np.inf, np.copysign(0, rows[5])
        results = [(np.zeros(8, np.float32), np.full(8, -1, np.int32)) for _ in searches]
        for search, result in zip(searches, results):
            search(rows, *result)
        np.testing.assert_equal(*results)
