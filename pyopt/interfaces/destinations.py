"""Destination-passing style: ops that are told where to put their results."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import BaseMemRefType, BaseTensorType, Use, Value
from pyopt.ir.purity import pure


class DestinationStyle(Op):
    """An op that writes its init operands.

    A memref init is written in place. A tensor init is tied to the result at the same position,
    which is the tensor with the writes applied. All other operands are inputs.
    """

    init_field: ClassVar[str] = "dest"
    """The operand field that holds the inits."""
    absorbs_casts: ClassVar[bool] = True
    """Whether any tensor operand may be given a more static type with no other change to the op."""

    @property
    def init_uses(self) -> Sequence[Use]:
        return self.uses_of(self.init_field)

    @property
    def input_uses(self) -> Sequence[Use]:
        inits = self.init_uses
        return [use for use in self.uses if use not in inits]

    @property
    def init_values(self) -> list[Value]:
        return [use.value for use in self.init_uses]

    @property
    def input_values(self) -> list[Value]:
        return [use.value for use in self.input_uses]

    def tied_init(self, result: Value) -> Use:
        return self.init_uses[result.index]

    @property
    def is_on_tensors(self) -> bool:
        """Whether some operand is a tensor and none is a memref."""
        return self._has_operand(BaseTensorType) and not self._has_operand(BaseMemRefType)

    @property
    def is_on_buffers(self) -> bool:
        """Whether some operand is a memref and none is a tensor."""
        return self._has_operand(BaseMemRefType) and not self._has_operand(BaseTensorType)

    def _has_operand(self, kind: type) -> bool:
        return any(isinstance(use.value.type, kind) for use in self.uses)

    @pure
    def verify_regions(self) -> None:
        tensors = []
        for use in self.init_uses:
            if isinstance(use.value.type, BaseTensorType):
                tensors.append(use)
            elif not isinstance(use.value.type, BaseMemRefType):
                raise self.error(f"expected that operand #{use.index} is a tensor or a memref")
        types = [type for type in self.types if isinstance(type, BaseTensorType)]
        if len(types) != len(tensors):
            raise self.error(
                f"expected the number of tensor results ({len(types)}) to be equal to the number "
                f"of output tensors ({len(tensors)})"
            )
        for use, type in zip(tensors, types):
            if use.value.type is not type:
                raise self.error(
                    f"expected type of operand #{use.index} ('{use.value.type}') to match type of "
                    f"corresponding result ('{type}')"
                )
