"""The C for values: their names, or the expressions that stand in their place."""

from __future__ import annotations

from pyopt.dialects import emitc, func
from pyopt.dialects.emitc.cpp.terms import attribute_text, identifier, type_text
from pyopt.ir import INDEX, Attribute, IntegerAttr, Operation, Value

_LOWEST = 0


def is_inlined(op: Operation) -> bool:
    """Whether `op` is written where its result is used, and not as a statement."""
    if not isinstance(op, emitc.Expression):
        return isinstance(op, _PLACES)
    if op.do_not_inline or not op.result.has_one_use:
        return False
    (user,) = op.users
    if isinstance(user, (*_PLACES, emitc.Expression, emitc.Subexpression)):
        return False
    if not op.has_side_effects:
        return True
    is_variable = isinstance(user, emitc.Assign) and isinstance(
        user.target.producer, emitc.Variable
    )
    return user is op.next and (
        is_variable or isinstance(user, emitc.If | emitc.Switch | emitc.Return)
    )


_PLACES = (
    emitc.Dereference,
    emitc.GetField,
    emitc.GetGlobal,
    emitc.Literal,
    emitc.Member,
    emitc.MemberOfPointer,
    emitc.Subscript,
)


class Values:
    """The values of one function."""

    def __init__(self) -> None:
        self.names: dict[Value, str] = {}

    def name(self, value: Value, prefix: str = "v") -> str:
        return self.names.setdefault(value, f"{prefix}{len(self.names) + 1}")

    def use(self, value: Value, context: int = _LOWEST) -> str:
        """`context` is the precedence of the operator that takes the value."""
        op, owner = value.producer, value.region.op
        if isinstance(owner, emitc.Expression):
            if op is None:
                return self.use(owner.inputs[value.index], context)
            text = self.compute(op)
            return f"({text})" if _precedence(op) <= context else text
        if op is not None and is_inlined(op):
            return self.compute(op)
        return self.name(value)

    def uses(self, op: Operation) -> str:
        return ", ".join([self.use(value) for value in op.operands])

    def compute(self, op: Operation) -> str:
        """The right-hand side for `op`."""
        if isinstance(op, emitc.Expression):
            assert op.root is not None
            return self.compute(op.root)
        if isinstance(op, emitc.Call | func.Call):
            return f"{identifier(op, op.callee)}({self.uses(op)})"
        if isinstance(op, emitc.CallOpaque):
            return self._call(op)
        if isinstance(op, emitc.Constant | emitc.Variable):
            return attribute_text(op, op.value)
        if isinstance(op, emitc.Subexpression):
            return self._operator(op, *[self.use(value, _precedence(op)) for value in op.operands])
        return self._place(op)

    def _operator(self, op: emitc.Subexpression, *operands: str) -> str:
        match op:
            case emitc.Operator() if len(operands) == 1:
                return op.token + operands[0]
            case emitc.Operator():
                return f" {op.token} ".join(operands)
            case emitc.Cmp():
                return f" {emitc.COMPARISONS[op.predicate][0]} ".join(operands)
            case emitc.Conditional():
                return "{} ? {} : {}".format(*operands)
            case emitc.Cast():
                return f"({type_text(op, op.type)}) {operands[0]}"
            case emitc.Apply():
                return op.operator + operands[0]
            case emitc.AddressOf():
                return "&" + operands[0]
        return operands[0]  # a load

    def _place(self, op: Operation) -> str:
        match op:
            case emitc.Literal():
                return op.value
            case emitc.GetGlobal() | emitc.GetField():
                return identifier(op, op.symbol)
            case emitc.Dereference():
                return "*" + self.use(op.address)
            case emitc.Subscript():
                return self.use(op.base) + "".join([f"[{self.use(i)}]" for i in op.indices])
            case emitc.Member() | emitc.MemberOfPointer():
                owner = self.use(op.owner)
                owner = f"({owner})" if owner.startswith("*") else owner
                return owner + ("." if isinstance(op, emitc.Member) else "->") + op.member
        raise op.error("unable to find printer for op")

    def _call(self, op: emitc.CallOpaque) -> str:
        def argument(item: Attribute) -> str:
            if isinstance(item, IntegerAttr) and item.type is INDEX:
                return self.use(op.arguments[item.value])
            return attribute_text(op, item)

        template = (
            [attribute_text(op, item) for item in op.template_args.items]
            if op.template_args
            else None
        )
        arguments = self.uses(op) if op.args is None else ", ".join(map(argument, op.args.items))
        return (
            op.callee + ("" if template is None else f"<{', '.join(template)}>") + f"({arguments})"
        )


def _precedence(op: Operation) -> int:
    assert isinstance(op, emitc.Subexpression)
    return emitc.COMPARISONS[op.predicate][1] if isinstance(op, emitc.Cmp) else op.precedence
