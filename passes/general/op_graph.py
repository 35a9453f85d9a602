"""Draws the IR as a Graphviz graph."""

from __future__ import annotations

import math
import sys

from pyopt.ir import ArrayAttr, Attribute, Block, DenseElementsAttr, ElementsAttr, Operation, Value
from pyopt.pipeline import Pass, option
from pyopt.syntax.names import Names

_MAX_ELEMENTS_SHOWN = 16
_STRING_ESCAPES = str.maketrans({"\n": "\\n", '"': '\\"', "\\": "\\\\"})
_ESCAPES = _STRING_ESCAPES | str.maketrans({letter: f"\\{letter}" for letter in "{}<>|"})
_PORT_LETTERS = str.maketrans("%#.$-", "_____")
_END_OF_LINE = "\\l"


class ViewOpGraph(Pass, name="view-op-graph"):
    """Print the data flow as a Graphviz graph on stderr.

    Prints a graph on stderr, in which ops are nodes and regions and blocks are clusters.
    """

    read_only = True

    max_label_len: int = option(default=20, minimum=0, help="Cut types and attributes here.")
    print_attrs: bool = option(default=True, help="Show attributes.")
    print_control_flow_edges: bool = option(default=False, help="Link each op to the next.")
    print_data_flow_edges: bool = option(default=True, help="Link each value to its users.")
    print_result_types: bool = option(default=True, help="Show the types of values.")

    def run(self, op: Operation) -> None:
        sys.stderr.write(_Drawing(self, op).text())


class _Node:
    """A node. That of an op with regions is an invisible one inside the op's `cluster`."""

    def __init__(self, number: int, cluster: int | None = None) -> None:
        self.number = number
        self.cluster = cluster

    def endpoint(self, port: str) -> str:
        return f"v{self.number}:{port}" if port and self.cluster is None else f"v{self.number}"


class _Drawing:
    def __init__(self, settings: ViewOpGraph, root: Operation) -> None:
        self.settings = settings
        self.names = Names(root, settings.manager.print_options).values
        kinds = dict.fromkeys(op.name for op in root.walk(post_order=True))
        self.hues = {name: index / len(kinds) for index, name in enumerate(kinds)}
        self.lines = ["digraph G {", "  compound = true;"]
        self.indent = "  "
        self.count = 0
        self.definitions: dict[Value, _Node] = {}
        self.uses: list[tuple[Value, _Node]] = []  # drawn last: a use may precede its definition
        self.edges: list[str] = []
        self._draw_op(root)

    def text(self) -> str:
        data_flow = [
            _edge(self.definitions[value], user, "solid", self._port(value))
            for value, user in self.uses
        ]
        return "\n".join([*self.lines, *self.edges, *data_flow, "}\n"])

    def _add_node(self, attributes: str, cluster: int | None = None) -> _Node:
        self.count += 1
        self.lines.append(f"{self.indent}v{self.count} [{attributes}];")
        return _Node(self.count, cluster)

    def _open_cluster(self, label: str) -> _Node:
        self.count += 1
        self.lines.append(f"{self.indent}subgraph cluster_{self.count} {{")
        self.indent += "  "
        anchor = self._add_node('label = " ", shape = plain', cluster=self.count)
        self.lines.append(f'{self.indent}label = "{label}";')
        return anchor

    def _close_cluster(self) -> None:
        self.indent = self.indent[:-2]
        self.lines.append(self.indent + "}")

    def _draw_op(self, op: Operation) -> _Node:
        if op.regions:
            node = self._open_cluster(self._cluster_label(op))
            for region in op.regions:
                for block in region.blocks:
                    self._draw_block(block)
            self._close_cluster()
        else:
            node = self._add_node(
                f'fillcolor = "{self.hues[op.name]:f} 0.3 0.95", '
                f'label = "{self._record_label(op)}", shape = Mrecord, style = filled'
            )
        if self.settings.print_data_flow_edges:
            self.uses += [(operand, node) for operand in op.operands]
        self.definitions.update(dict.fromkeys(op.results, node))
        return node

    def _draw_block(self, block: Block) -> None:
        self._open_cluster("")
        for argument in block.arguments:
            label = self._value_field(argument)
            self.definitions[argument] = self._add_node(f'label = "{label}", shape = Mrecord')
        previous: _Node | None = None
        for op in block.ops:
            node = self._draw_op(op)
            if previous and self.settings.print_control_flow_edges:
                self.edges.append(_edge(previous, node, "dashed"))
            previous = node
        self._close_cluster()

    def _cluster_label(self, op: Operation) -> str:
        label = _escape(op.name)
        if self.settings.print_result_types:
            types = self._shorten(", ".join(map(str, op.types)))
            label += f" : ({types.translate(_STRING_ESCAPES)})"
        return label + _END_OF_LINE + self._attributes(op) if self.settings.print_attrs else label

    def _record_label(self, op: Operation) -> str:
        operands = "|".join(f"<arg{self._port(use)}> {self.names[use]}" for use in op.operands)
        results = "|".join(map(self._value_field, op.results))
        body = _escape(op.name) + _END_OF_LINE
        if self.settings.print_attrs and _shown_attrs(op):
            body += _END_OF_LINE + self._attributes(op)
        rows = [operands and f"{{{operands}}}", body, results and f"{{{results}}}"]
        return f"{{{'|'.join(filter(None, rows))}}}"

    def _value_field(self, value: Value) -> str:
        field = f"<res{self._port(value)}> {self.names[value]}"
        if self.settings.print_result_types:
            field += " " + _escape(self._shorten(str(value.type)))
        return field

    def _port(self, value: Value) -> str:
        return self.names[value].translate(_PORT_LETTERS)

    def _attributes(self, op: Operation) -> str:
        attributes = _shown_attrs(op)
        return "".join(
            _escape(f"{name}: {self._summarize(attributes[name])}") + _END_OF_LINE
            for name in sorted(attributes)
        )

    def _summarize(self, attribute: Attribute) -> str:
        match attribute:
            case DenseElementsAttr(is_splat=True):
                return str(attribute)
            case ElementsAttr(type=shaped) if math.prod(shaped.shape) > _MAX_ELEMENTS_SHOWN:
                return f"{'[' * len(shaped.shape)}...{']' * len(shaped.shape)} : {shaped}"
            case ArrayAttr(items) if len(items) > _MAX_ELEMENTS_SHOWN:
                return "[...]"
        return self._shorten(str(attribute))

    def _shorten(self, text: str) -> str:
        limit = self.settings.max_label_len
        return text if len(text) <= limit else f"{text[:limit]}..."


def _shown_attrs(op: Operation) -> dict[str, Attribute]:
    fields = op.definition.layout.attributes
    hidden = [field.mlir_name for field in fields if field.constraint.is_plain_property]
    return {name: value for name, value in op.attrs.items() if name not in hidden}


def _escape(text: str) -> str:
    return text.translate(_ESCAPES)


def _edge(source: _Node, target: _Node, style: str, port: str = "") -> str:
    """An edge, which stops at the border of the cluster that an end stands for."""
    ends = (("lhead", target), ("ltail", source))
    clipping = "".join(f"{end} = cluster_{node.cluster}, " for end, node in ends if node.cluster)
    tail = source.endpoint(port and f"res{port}:s")
    head = target.endpoint(port and f"arg{port}:n")
    return f"  {tail} -> {head}[{clipping}style = {style}];"
