"""Choices that a script leaves open, for a tuner to make before it is run."""

from __future__ import annotations

from pyopt.define import attribute, attrs, optional, optional_attribute, regions, result, results
from pyopt.dialects.transform.base import Query
from pyopt.dialects.transform.types import any_handle, param_handle
from pyopt.hints import Sequence
from pyopt.ir import INDEX, ArrayAttr, Attribute, IntegerAttr, Region, Value
from pyopt.syntax import OperandRef, Parser, Printer


class Knob(Query, name="transform.tune.knob"):
    """Gives the option that has been selected."""

    label: str = attribute(attrs.string, name="name")
    options: Attribute = attribute(attrs.any_attribute)
    selected: Attribute | None = optional_attribute(attrs.any_attribute)
    result: Value = result(param_handle)
    syntax = """`<` $label `>` (`=` $selected^ `from`)? `options` `=` $options attr-dict
        `->` type(results)"""

    def verify(self) -> None:
        options, selected = self.options, self.selected
        if (
            selected is not None
            and isinstance(options, ArrayAttr)
            and selected not in options.items
        ):
            raise self.error(
                "provided `selected` attribute is not an element of `options` array of attributes"
            )


class Alternatives(Query, name="transform.tune.alternatives"):
    """Runs the region that has been selected."""

    label: str = attribute(attrs.string, name="name")
    selected_region_attr: Attribute | None = optional_attribute(attrs.any_attribute)
    selected_region_param: Value | None = optional(param_handle)
    outputs: Sequence[Value] = results(any_handle, name="results")
    alternatives: Sequence[Region] = regions(blocks=1)
    syntax = """`<` $label `>`
        (`selected_region` `=` custom<choice>($selected_region_attr, $selected_region_param)^)?
        attr-dict-with-keyword (`:` type($selected_region_param)^)? (`->` type($outputs)^)?
        $alternatives"""
    implicit_terminator = "transform.yield"

    def verify(self) -> None:
        for body in self.alternatives:
            end = body.entry.terminator
            if len(end.operands) != len(self.results):
                raise end.error(
                    "expected terminator to have as many operands as the parent op has results"
                )
            for value, output in zip(end.operands, self.results):
                if value.type is not output.type:
                    raise end.error(
                        f"the type of the terminator operand #{output.index} must match the type "
                        f"of the corresponding parent op result ('{value.type}' vs '{output.type}')"
                    )
        chosen = self.selected_region_attr
        if isinstance(chosen, IntegerAttr) and not 0 <= chosen.value < len(self.alternatives):
            raise self.error(
                f"'selected_region' attribute specifies region at index {chosen.value} while op "
                f"has only {len(self.alternatives)} regions"
            )


def parse_choice(p: Parser) -> tuple[Attribute | None, OperandRef | None]:
    return (None, p.operand()) if p.at_operand() else (IntegerAttr(p.integer(), INDEX), None)


def print_choice(p: Printer, number: IntegerAttr | None, handle: Value | None) -> None:
    p.write(p.name_of(handle) if handle else str(number and number.value))
