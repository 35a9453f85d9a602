// Promotion and splitting of memory slots.

include "mlir/IR/OpBase.td"

def PromotableAllocationOpInterface : OpInterface<"PromotableAllocationOpInterface">;
def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface">;
def PromotableOpInterface : OpInterface<"PromotableOpInterface">;
def DestructurableAllocationOpInterface : OpInterface<"DestructurableAllocationOpInterface">;
def SafeMemorySlotAccessOpInterface : OpInterface<"SafeMemorySlotAccessOpInterface">;
def DestructurableAccessorOpInterface : OpInterface<"DestructurableAccessorOpInterface">;
def DestructurableTypeInterface : TypeInterface<"DestructurableTypeInterface">;
