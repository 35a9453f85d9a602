"""The syntax of the scf ops that have regions."""

from __future__ import annotations

from pyopt.dialects.scf import ExecuteRegion, For, If, IndexSwitch, While
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.mixed import as_mixed
from pyopt.ir import I1, INDEX, FunctionType, Operation, Region, Type, Value
from pyopt.syntax import Argument, OperandRef, Parser, Printer, parsers, printers
from pyopt.syntax.format.shared import parse_index_list, print_index_list

if TYPE_CHECKING:  # these load on demand, so their syntax is registered by name
    from pyopt.dialects.scf import Forall, InParallel, Parallel


def _keyword(p: Parser, word: str) -> None:
    if not p.accept(word):
        raise p.error(f"expected '{word}'")


def _region(p: Parser, arguments: Sequence[Argument], types: Sequence[Type]) -> Region:
    """A region whose arguments were named earlier, and get their types only now."""
    for argument, type in zip(arguments, types):
        argument.type = type
    return p.region(arguments)


def _print_region(p: Printer, region: Region) -> None:
    """` {...}`, without the terminator if that says nothing."""
    last = region.entry.terminator
    p.write(" ")
    p.region(region, entry_arguments=False, terminator=bool(last.uses or last.attr_table))


def _print_result_types(p: Printer, op: Operation) -> None:
    """` -> (types)`, or nothing."""
    if op.results:
        p.write(" -> (")
        p.types(op.types)
        p.write(")")


def _print_operands(p: Printer, prefix: str, values: Sequence[Value]) -> None:
    p.write(f" {prefix}({', '.join(map(p.name_of, values))})")


def _print_attrs(p: Printer, op: Operation, keyword: bool = False) -> None:
    p.optional_attribute_dict(op, op.definition.inherent_names, keyword)


@parsers.on(ExecuteRegion)
def parse_execute_region(p: Parser, cls: type[ExecuteRegion]) -> Operation:
    types = p.optional_arrow_types()
    no_inline = p.accept("no_inline")
    return cls(no_inline, p.region(), types=types, attrs=p.optional_attribute_dict())


@printers.on(ExecuteRegion)
def print_execute_region(p: Printer, op: ExecuteRegion) -> None:
    p.arrow_types(op.types)
    p.write(" no_inline " if op.no_inline else " ")
    p.region(op.region, entry_arguments=False)
    _print_attrs(p, op)


@parsers.on(If)
def parse_if(p: Parser, cls: type[If]) -> Operation:
    condition = p.resolve(p.operand(), I1)
    types = p.optional_arrow_types()
    then = p.complete_region(p.region())
    otherwise = p.complete_region(p.region()) if p.accept("else") else Region()
    return cls(condition, then, otherwise, types=types, attrs=p.optional_attribute_dict())


@printers.on(If)
def print_if(p: Printer, op: If) -> None:
    p.write(" " + p.name_of(op.condition))
    _print_result_types(p, op)
    _print_region(p, op.then_region)
    if op.has_else:
        p.write(" else")
        _print_region(p, op.else_region)
    _print_attrs(p, op)


@parsers.on(IndexSwitch)
def parse_index_switch(p: Parser, cls: type[IndexSwitch]) -> Operation:
    arg = p.operand()
    attrs = p.optional_attribute_dict()
    types = p.types() if p.accept("->") else []
    cases, regions = [], []
    while p.accept("case"):
        cases.append(p.integer())
        regions.append(p.region())
    _keyword(p, "default")
    default = p.complete_region(p.region())
    return cls(p.resolve(arg, INDEX), cases, default, regions, types=types, attrs=attrs)


@printers.on(IndexSwitch)
def print_index_switch(p: Printer, op: IndexSwitch) -> None:
    p.write(" " + p.name_of(op.arg))
    _print_attrs(p, op)
    if op.results:
        p.write(" -> ")
        p.types(op.types)
    p.write(" ")
    for case, region in zip(op.cases, op.case_regions):
        p.newline()
        p.write(f"case {case} ")
        p.region(region, entry_arguments=False)
    p.newline()
    p.write("default")
    _print_region(p, op.default_region)


@parsers.on(For)
def parse_for(p: Parser, cls: type[For]) -> Operation:
    is_unsigned = p.accept("unsigned")
    variable = p.argument()
    p.expect("=")
    lower = p.operand()
    _keyword(p, "to")
    upper = p.operand()
    _keyword(p, "step")
    step = p.operand()
    arguments: list[Argument] = []
    inits: list[OperandRef] = []
    types: list[Type] = []
    if p.accept("iter_args"):
        arguments, inits = p.assignments()
        types = p.arrow_types()
    if len(arguments) != len(types):
        message = "mismatch in number of loop-carried values and defined values"
        raise p.error(message, p.name_offset)
    type = p.type() if p.accept(":") else INDEX
    body = p.complete_region(_region(p, [variable, *arguments], [type, *types]))
    bounds = p.resolve(lower, type), p.resolve(upper, type), p.resolve(step, type)
    values = p.resolve_all(inits, types)
    return cls(*bounds, values, is_unsigned, body, types=types, attrs=p.optional_attribute_dict())


@printers.on(For)
def print_for(p: Printer, op: For) -> None:
    lower, upper, step, *inits = op.operands
    variable, *arguments = op.body.arguments
    name = p.name_of
    p.write(" unsigned " if op.unsigned_cmp else " ")
    p.write(f"{name(variable)} = {name(lower)} to {name(upper)} step {name(step)}")
    if inits:
        p.write(" iter_args")
        p.assignments(arguments, inits)
        _print_result_types(p, op)
    if step.type is not INDEX:
        p.write("  : ")
        p.type(step.type)
    _print_region(p, op.region)
    _print_attrs(p, op)


@parsers.on(While)
def parse_while(p: Parser, cls: type[While]) -> Operation:
    arguments, inits = p.assignments() if p.at("(") else ([], [])
    start = p.start
    p.expect(":")
    signature = p.type_of(FunctionType)
    if len(signature.inputs) != len(inits):
        raise p.error(
            "expected as many input types as operands "
            f"(expected {len(inits)} got {len(signature.inputs)})",
            start,
        )
    values = p.resolve_all(inits, signature.inputs)
    before = _region(p, arguments, signature.inputs)
    _keyword(p, "do")
    after = p.region()
    attrs = p.optional_keyword_attribute_dict()
    return cls(values, before, after, types=signature.results, attrs=attrs)


@printers.on(While)
def print_while(p: Printer, op: While) -> None:
    if op.uses:
        p.write(" ")
        p.assignments(op.before.arguments, op.inits)
    p.write(" : ")
    p.function_type(op.operand_types, op.types)
    p.write(" ")
    p.region(op.before, entry_arguments=False)
    p.write(" do ")
    p.region(op.after)
    _print_attrs(p, op, keyword=True)


@parsers.on("scf.parallel")
def parse_parallel(p: Parser, cls: type[Parallel]) -> Operation:
    variables = p.arguments("()")

    def bounds() -> list[Value]:
        return p.resolve_all(p.operands("()", len(variables)), INDEX)

    p.expect("=")
    lower = bounds()
    _keyword(p, "to")
    upper = bounds()
    _keyword(p, "step")
    steps = bounds()
    inits = p.operands("()") if p.accept("init") else []
    types = p.optional_arrow_types()
    body = p.complete_region(_region(p, variables, [INDEX] * len(variables)))
    attrs = p.optional_attribute_dict()
    return cls(lower, upper, steps, p.resolve_all(inits, types), body, types=types, attrs=attrs)


@printers.on("scf.parallel")
def print_parallel(p: Printer, op: Parallel) -> None:
    _print_operands(p, "", op.induction_variables)
    _print_operands(p, "= ", op.lower_bound)
    _print_operands(p, "to ", op.upper_bound)
    _print_operands(p, "step ", op.step)
    if op.results:
        _print_operands(p, "init ", op.init_vals)
    p.arrow_types(op.types)
    p.write(" ")
    p.region(op.region, entry_arguments=False)
    _print_attrs(p, op)


@parsers.on("scf.forall")
def parse_forall(p: Parser, cls: type[Forall]) -> Operation:
    def bounds() -> tuple[list[Value], list[int]]:
        refs, numbers = parse_index_list(p, "()")
        return p.resolve_all(refs, INDEX), numbers

    variables = p.arguments("()")
    rank = len(variables)
    lower: tuple[list[Value], list[int]] = ([], [0] * rank)
    step: tuple[list[Value], list[int]] = ([], [1] * rank)
    if p.accept("in"):
        upper = bounds()
    else:
        p.expect("=")
        lower = bounds()
        _keyword(p, "to")
        upper = bounds()
        _keyword(p, "step")
        step = bounds()
    arguments: list[Argument] = []
    outputs: list[Value] = []
    start = p.start
    if p.accept("shared_outs"):
        arguments, refs = p.assignments()
        outputs = p.resolve_all(refs, p.optional_arrow_types(), start)
    types = [INDEX] * rank + [output.type for output in outputs]
    body = p.complete_region(_region(p, variables + arguments, types))
    values, numbers = (lower[0], upper[0], step[0]), (lower[1], upper[1], step[1])
    return cls(*values, *numbers, outputs, None, body, attrs=p.optional_attribute_dict())


@printers.on("scf.forall")
def print_forall(p: Printer, op: Forall) -> None:
    _print_operands(p, "", op.induction_variables)
    controls = list(zip(("=", "to", "step"), op.controls))
    if all(as_mixed(lower) == 0 and as_mixed(step) == 1 for lower, _, step in op.bounds):
        controls = [("in", op.controls[1])]
    for keyword, (numbers, values) in controls:
        p.write(f" {keyword} ")
        print_index_list(p, values, numbers, "()")
    if op.results:
        p.write(" shared_outs")
        p.assignments(op.carried_arguments, op.outputs)
        _print_result_types(p, op)
    p.write(" ")
    p.region(op.region, entry_arguments=False, terminator=bool(op.results))
    p.optional_attribute_dict(op, op.definition.inherent_names - {"mapping"})


@parsers.on("scf.forall.in_parallel")
def parse_in_parallel(p: Parser, cls: type[InParallel]) -> Operation:
    return cls(p.complete_region(p.region()), attrs=p.optional_attribute_dict())


@printers.on("scf.forall.in_parallel")
def print_in_parallel(p: Printer, op: InParallel) -> None:
    p.write(" ")
    p.region(op.region, entry_arguments=False)
    _print_attrs(p, op)
