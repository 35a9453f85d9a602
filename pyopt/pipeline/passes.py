"""Passes, and pipelines of them."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, ClassVar, Iterable, Iterator
from pyopt.ir import FUNCTION, ISOLATED, Operation
from pyopt.ir.dialect import watchers
from pyopt.pipeline.options import Configurable, UsageError
from pyopt.pipeline.registry import PassEntry, registered_passes

if TYPE_CHECKING:
    from pyopt.pipeline.manager import PassManager

MODULE = "builtin.module"
ANY_OP = "any"
ANY_FUNCTION = "function"
_BUILT_IN = "pyopt.passes."  # the registry has read these from their source


class Pass(Configurable):
    """A transformation of one op and what it contains. Declare its options with `option`.

    Class keywords give it a flag, whose help is the first line of its docstring:
    `class LowerToy(Pass, name="lower-toy", consumes="toy", produces="arith")`.
    """

    anchor: ClassVar[str] = ""
    """What the pass runs on: the name of an op, "function" for any function, or "" for any op."""
    display_name: ClassVar[str] = ""
    """The name in IR dumps and timing reports; by default that of the class."""
    read_only: ClassVar[bool] = False
    """Whether the pass leaves the IR as it is, so that nothing need be verified after it."""
    flag: ClassVar[str] = ""
    """The name of the pass on command lines and in textual pipelines."""

    def __init_subclass__(cls, name: str = "", consumes: str = "", produces: str = "") -> None:
        if watchers:
            watchers[-1](cls, name)
        if not isinstance(consumes, str) or not isinstance(produces, str):
            raise TypeError('consumes and produces are strings of names, such as "arith scf"')
        super().__init_subclass__()
        cls.display_name = vars(cls).get("display_name", cls.__name__)
        cls.flag = name or cls.display_name
        if name and not cls.__module__.startswith(_BUILT_IN):
            summary = (cls.__doc__ or "").strip().partition("\n")[0]
            registered_passes()[name] = PassEntry(cls, summary, consumes, produces)

    def run(self, op: Operation) -> None:
        """Transforms `op` in place. Raises `CompileError` to fail."""
        raise NotImplementedError

    @property
    def manager(self) -> PassManager:
        """The manager that is running this pass."""
        from pyopt.pipeline.manager import current_manager

        return current_manager()

    def run_pipeline(self, pipeline: Pipeline | str, op: Operation) -> None:
        """Runs other passes on `op` as a part of this one, verified and instrumented as usual."""
        from pyopt.pipeline.text import parse_pipeline

        if isinstance(pipeline, str):
            pipeline = parse_pipeline(pipeline, anchor=op.name)
        self.manager.run_steps(pipeline, op)

    def can_run_on(self, op: Operation) -> bool:
        return not self.anchor or _matches(self.anchor, op)

    def __str__(self) -> str:
        return f"{self.flag}{{{self.format_options()}}}" if self.options else self.flag


class CompositePass(Pass):
    """A flag that stands for a sequence of passes, which take its place in a pipeline."""

    def expand(self) -> Iterable[Pass | Pipeline]:
        """The passes to run; `create_pass` makes one from its flag."""
        raise NotImplementedError

    def run(self, op: Operation) -> None:
        self.run_pipeline(Pipeline(op.name, self.expand()), op)


def _matches(anchor: str, op: Operation) -> bool:
    return op.has_trait(FUNCTION) if anchor == ANY_FUNCTION else op.name == anchor


class Pipeline:
    """Steps to run in turn on ops that match `anchor`: an op's name, "function" or "any".

    A step that is itself a pipeline runs on the matching ops directly inside the current one.
    """

    def __init__(self, anchor: str = MODULE, steps: Iterable[Pass | Pipeline] = ()) -> None:
        self.anchor = anchor
        self.steps: list[Pass | Pipeline] = []
        for step in steps:
            self.add(step)

    def add(self, step: Pass | Pipeline) -> None:
        """Appends a step. In a module's pipeline, a pass on other ops is nested to reach them."""
        if isinstance(step, CompositePass):
            for part in step.expand():
                self.add(part)
        elif isinstance(step, Pipeline) or step.anchor in ("", self.anchor):
            self.steps.append(step)
        elif self.anchor == MODULE:
            self.steps.append(Pipeline(step.anchor, [step]))
        elif self.anchor == ANY_OP or ANY_FUNCTION in (self.anchor, step.anchor):
            self.steps.append(step)  # whether it fits is known only when there is an op
        else:
            raise self.misplaced(step)

    def misplaced(self, step: Pass) -> UsageError:
        """The error for a pass that cannot run on this pipeline's ops."""
        return UsageError(
            f"Can't add pass '{step.display_name}' restricted to '{step.anchor}' on a PassManager "
            f"intended to run on '{self.anchor}', did you intend to nest?"
        )

    def can_run_on(self, op: Operation) -> bool:
        if self.anchor != ANY_OP:
            return _matches(self.anchor, op)
        return op.has_trait(ISOLATED) and all(
            step.can_run_on(op) for step in self.steps if isinstance(step, Pass)
        )

    def passes(self) -> Iterator[Pass]:
        """Every pass in order, however deeply nested."""
        for step in self.steps:
            if isinstance(step, Pipeline):
                yield from step.passes()
            else:
                yield step

    @property
    def _spelled_anchor(self) -> str:
        return ANY_OP if self.anchor == ANY_FUNCTION else self.anchor

    def __str__(self) -> str:
        return f"{self._spelled_anchor}({','.join(map(str, self.steps))})"

    def pretty(self, indent: str = "") -> str:
        """The textual form with one step a line."""
        inner = indent + "  "
        steps = [
            step.pretty(inner) if isinstance(step, Pipeline) else f"{inner}{step}"
            for step in self.steps
        ]
        body = ",\n".join(steps)
        return f"{indent}{self._spelled_anchor}(\n{body}\n{indent})"
