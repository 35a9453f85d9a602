// Branches between blocks and regions.

include "mlir/IR/OpBase.td"

def BranchOpInterface : OpInterface<"BranchOpInterface">;
def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface">;
def RegionBranchTerminatorOpInterface : OpInterface<"RegionBranchTerminatorOpInterface">;
def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface">;
def WeightedBranchOpInterface : OpInterface<"WeightedBranchOpInterface">;
def WeightedRegionBranchOpInterface : OpInterface<"WeightedRegionBranchOpInterface">;
def ReturnLike : TraitList<[RegionBranchTerminatorOpInterface, NativeOpTrait<"ReturnLike">]>;
