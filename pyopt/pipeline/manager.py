"""Runs pipelines: finds the ops for nested ones, verifies, and tells the instruments."""

from __future__ import annotations

from _contextvars import ContextVar

from pyopt import hooks
from pyopt.hints import Sequence
from pyopt.ir import ISOLATED, CompileError, Operation, verify
from pyopt.pipeline.passes import ANY_OP, Pass, Pipeline
from pyopt.syntax.attribute_printer import PrintOptions


class Instrument:
    """Watches a pass manager. An instrument overrides the hooks it needs."""

    def before_pass(self, step: Pass, op: Operation) -> None:
        """Called before `step` runs on `op`."""

    def after_pass(self, step: Pass, op: Operation) -> None:
        """Called when `step` has run and its result is verified."""

    def after_failure(self, step: Pass, op: Operation, error: CompileError) -> None:
        """Called instead of `after_pass` when `step` fails; the IR may be invalid."""

    def after_transform(self, transform: Operation, has_failed: bool) -> None:
        """Called within a pass that runs a script, after each op of it that may change the IR."""

    def before_nested(self, op: Operation) -> None:
        """Called before nested pipelines run on `op`."""

    def after_nested(self, op: Operation) -> None:
        """Called when they have run, whether or not they failed."""


class InternalError(CompileError):
    """A pass raised an exception that is no fault of the input. `__cause__` is that exception."""

    def __init__(self, step: Pass, op: Operation, cause: Exception) -> None:
        culprit = getattr(cause, "pyopt_op", None)
        if isinstance(culprit, Operation):
            op = culprit
        message = f"internal error in pass '{step.flag}' on '{op.name}': {describe_bug(cause)}"
        super().__init__(op.location, message)


def describe_bug(error: BaseException) -> str:
    """An unexpected exception in one line, with the place that raised it."""
    place = ""
    trace = error.__traceback__
    while trace is not None:
        place = f" (raised at {trace.tb_frame.f_code.co_filename}:{trace.tb_lineno})"
        trace = trace.tb_next
    return f"{type(error).__name__}: {error}{place}"


class PassManager:
    """Runs pipelines. `print_options` are for the passes and instruments that print IR."""

    def __init__(
        self,
        instruments: Sequence[Instrument] = (),
        verify_each: bool = True,
        print_options: PrintOptions | None = None,
    ) -> None:
        self.instruments = instruments
        self.verify_each = verify_each
        self.print_options = print_options or PrintOptions()

    def run(self, pipeline: Pipeline, op: Operation) -> None:
        """Runs `pipeline` on `op`. Raises `CompileError` if a pass fails."""
        if pipeline.anchor != ANY_OP and not pipeline.can_run_on(op):
            message = f"can't run '{pipeline.anchor}' pass manager on '{op.name}' op"
            raise CompileError(op.location, message)
        token = _CURRENT.set(self)
        try:
            self.run_steps(pipeline, op)
        finally:
            _CURRENT.reset(token)

    def run_steps(self, pipeline: Pipeline, op: Operation) -> None:
        """Runs the steps of `pipeline` on `op`, whatever the pipeline's anchor."""
        adjacent: list[Pipeline] = []  # nested pipelines that can share one visit to each op
        for step in pipeline.steps:
            if isinstance(step, Pipeline) and step.anchor != ANY_OP:
                adjacent.append(step)
                continue
            self._run_nested(adjacent, op)
            adjacent = []
            if isinstance(step, Pipeline):
                self._run_nested([step], op)
            else:
                self._run_pass(step, op)
        self._run_nested(adjacent, op)

    def _run_nested(self, pipelines: list[Pipeline], parent: Operation) -> None:
        """Takes each child of `parent` through all of `pipelines` before the next child starts."""
        if not pipelines:
            return
        failure: CompileError | None = None
        children = [op for region in parent.regions for block in region.blocks for op in block.ops]
        for op in children:
            matching = [pipeline for pipeline in pipelines if pipeline.can_run_on(op)]
            if not matching:
                continue
            for instrument in self.instruments:
                instrument.before_nested(op)
            try:
                for pipeline in matching:
                    self.run_steps(pipeline, op)
            except InternalError:
                raise
            except CompileError as error:  # the other children may have errors to report too
                failure = failure.followed_by(error) if failure else error
            finally:
                for instrument in reversed(self.instruments):
                    instrument.after_nested(op)
        if failure:
            raise failure

    def _run_pass(self, step: Pass, op: Operation) -> None:
        _check_schedule(step, op)
        for instrument in self.instruments:
            instrument.before_pass(step, op)
        try:
            self._transform(step, op)
        except CompileError as error:
            for instrument in reversed(self.instruments):
                instrument.after_failure(step, op, error)
            raise
        for instrument in reversed(self.instruments):
            instrument.after_pass(step, op)

    def _transform(self, step: Pass, op: Operation) -> None:
        try:
            attributes = op.attr_table
            step.run(op)
            if self.verify_each and not step.read_only:
                verify(op, only_changes=op.attr_table is attributes)
        except (CompileError, MemoryError):
            raise
        except Exception as error:
            mistake = hooks.plugin_mistakes().mistake_behind(error, op, step)
            if mistake is None and isinstance(error, OSError):
                raise
            raise mistake or InternalError(step, op, error) from error


def _check_schedule(step: Pass, op: Operation) -> None:
    if not op.definition.registered:
        problem = "an unregistered operation"
    elif not op.has_trait(ISOLATED):
        problem = "an operation not marked as 'IsolatedFromAbove'"
    elif not step.can_run_on(op):
        problem = "an unsupported operation"
    else:
        return
    raise op.error(f"trying to schedule a pass on {problem}")


_CURRENT: ContextVar[PassManager] = ContextVar("manager")


def current_manager() -> PassManager:
    """The manager that is running; a plain one for a pass that was called directly."""
    return _CURRENT.get(None) or PassManager()
