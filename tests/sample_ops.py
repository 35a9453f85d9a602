"""Prints, in generic form, valid samples of each op of a TableGen file that has a format.

    python sample_ops.py FILE INCLUDE_DIR DIALECT

A sample has the first types and attributes from the lists below that its constraints accept. Ops
with regions or successors, and terminators, are left out.
"""

import sys

import pyopt
from pyopt.ir import TERMINATOR, CompileError, declare_dialect
from pyopt.ir.constraints import Derived
from pyopt.ir.fields import ONE, OPTIONAL

TYPES = """
    tensor<1x2x3x4xf32> tensor<2x3x4xf32> tensor<1x2x3x4x5xf32> tensor<4xf32> tensor<1xf32>
    tensor<2x3xi32> tensor<2x3x4xi32> tensor<4xi32> tensor<1xi8> tensor<4xi1> tensor<?xindex>
    !tosa.shape<4> !shape.shape !shape.size !shape.witness !shape.value_shape
    !async.token !async.group !async.value<f32> !async.coro.id !async.coro.handle !async.coro.state
    !emitc.lvalue<i32> !emitc.ptr<i32> !emitc.array<4xi32> !emitc.opaque<"T">
    !emitc.lvalue<!emitc.opaque<"T">> !emitc.lvalue<!emitc.ptr<i32>>
    !ml_program.token i32 i64 i1 f32 index memref<4xf32> vector<4xf32>
""".split()  # noqa: SIM905
ATTRIBUTES = """
    1:i32 2:i64 3:index true "text" @symbol f32 unit 1.5:f32 [f32] [{}] dense<1>:tensor<4xindex>
    array<i64:1,2> array<i64:1,2,3> array<i64:1,2,3,4> array<i64:1,2,3,4,5,6> array<i32:1,0>
    #tosa.nan_mode<IGNORE> #tosa.block_size<BLOCK_SIZE_32>
""".split()  # noqa: SIM905


def parse_all(template, texts):
    for text in texts:
        try:
            yield pyopt.parse(template % text).attr("x.x")
        except CompileError:  # it is another dialect's
            continue


def choose_types(layout, types, is_full):
    chosen = {}
    for field in sorted(layout.values, key=lambda field: isinstance(field.rule, Derived)):
        rule = field.rule
        peers = [each.constraint for each in layout.same_groups.get(rule, [field])]
        type = next((t for t in types if all(peer.accepts(t) for peer in peers)), None)
        if isinstance(rule, Derived) and chosen.get(layout.fields[rule.source]):
            type = rule.derive(chosen[layout.fields[rule.source]][0])
        chosen[field] = [type] * ((field.arity != OPTIONAL) + (is_full and field.arity != ONE))
    return chosen


def sample(definition, types, attributes, is_full):
    layout = definition.layout
    chosen = choose_types(layout, types, is_full)
    properties = [
        f"{field.mlir_name} = {next(filter(field.constraint.accepts, attributes), None)}"
        for field in layout.attributes
        if is_full or field.is_required
    ]
    if layout.operand_segments:
        sizes = ", ".join(str(len(chosen[field])) for field in layout.operands)
        properties.append(f"{layout.operand_segments} = array<i32: {sizes}>")
    inputs = [str(type) for field in layout.operands for type in chosen[field]]
    outputs = [str(type) for field in layout.results for type in chosen[field]]
    names = [f"%a{index}" for index in range(len(inputs))]
    return (
        f"func.func private @{definition.name}.{int(is_full)}"
        f"({', '.join(map(': '.join, zip(names, inputs)))}) {{\n"
        f'  "{definition.name}"({", ".join(names)}) <{{{", ".join(properties)}}}>'
        f" {'{x.extra}' * is_full} : ({', '.join(inputs)}) -> ({', '.join(outputs)})\n"
        "  return\n}"
    ).replace(" <{}>", "")


def main(path, include_dir, dialect):
    pyopt.load_plugin(path, include_dirs=[include_dir])
    template = "module attributes {x.x = %s} {}"
    types = [attribute.value for attribute in parse_all(template, TYPES)]
    attributes = list(parse_all(template, ATTRIBUTES))
    for definition in declare_dialect(dialect).ops.values():
        layout = definition.layout
        is_simple = not (layout.regions or layout.successors or definition.traits & TERMINATOR)
        for is_full in (False, True) if definition.syntax and is_simple else ():
            for start in range(len(types)):
                text = sample(definition, types[start:] + types[:start], attributes, is_full)
                try:
                    pyopt.parse(text)
                except CompileError:
                    continue
                print(text)
                break
            else:
                print(f"// no sample of {definition.name}")


if __name__ == "__main__":
    main(*sys.argv[1:])
