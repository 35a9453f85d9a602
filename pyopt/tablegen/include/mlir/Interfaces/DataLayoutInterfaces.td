// Data layouts.

include "mlir/IR/OpBase.td"

def DLTIQueryInterface : AttrInterface<"DLTIQueryInterface">;
def DataLayoutEntryInterface : AttrInterface<"DataLayoutEntryInterface">;
def DataLayoutSpecInterface : AttrInterface<"DataLayoutSpecInterface", [DLTIQueryInterface]>;
def TargetDeviceSpecInterface : AttrInterface<"TargetDeviceSpecInterface", [DLTIQueryInterface]>;
def TargetSystemSpecInterface : AttrInterface<"TargetSystemSpecInterface", [DLTIQueryInterface]>;
def DataLayoutOpInterface : OpInterface<"DataLayoutOpInterface">;
def DataLayoutTypeInterface : TypeInterface<"DataLayoutTypeInterface">;
