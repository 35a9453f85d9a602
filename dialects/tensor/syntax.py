"""The syntax of the tensor dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.tensor.ops import FromElements
from pyopt.dialects.tensor.ops.elements import static_tensor
from pyopt.interfaces.elements import parse_elements, print_elements
from pyopt.ir import Operation, pure
from pyopt.syntax import Parser, parsers, printers


@parsers.on(FromElements)
@pure
def parse_from_elements(p: Parser, cls: type[FromElements]) -> Operation:
    return parse_elements(p, cls, "result", static_tensor)


printers.add(FromElements, print_elements)
