"""Reads textual pipelines, such as `builtin.module(func.func(cse), canonicalize{top-down=0})`."""

from __future__ import annotations

from pyopt import hooks
from pyopt.ir import UNKNOWN, Diagnostic, current_context
from pyopt.ir.dialect import find_dialect, find_op
from pyopt.pipeline.options import UsageError, did_you_mean, split_outside_brackets
from pyopt.pipeline.passes import ANY_FUNCTION, ANY_OP, MODULE, Pass, Pipeline
from pyopt.pipeline.registry import find_pass, registered_passes
from pyopt.syntax import versions

_MAX_DEPTH = 100
_COMMON_ANCHORS = (ANY_OP, MODULE, "func.func")  # not worth loading a dialect for


def create_pass(flag: str, options: str = "") -> Pass:
    """The pass registered as `flag`, with options in their textual form."""
    known = registered_passes()
    if flag in known:
        created = known[flag].load()()
        try:
            created.configure(options)
        except UsageError:
            pass  # they may be those of an older version
        else:
            return created
    flags = hooks.older_flags()
    entry = known.get(flag) or find_pass(flags.current_pass(flag))
    if entry is None:
        reason = flags.explain_missing_pass(flag) or did_you_mean(flag, known)
        unknown = f"'{flag}' does not refer to a registered pass or pass pipeline{reason}"
        raise UsageError(flags.explain_lacking_pass(flag) or unknown)
    created = entry.load()()
    try:
        created.configure(flags.current_options(flag, options))
    except UsageError as error:
        raise UsageError(f"failed to add `{flag}` with options `{options}`: {error}") from None
    return created


def parse_pipeline(text: str, anchor: str | None = None) -> Pipeline:
    """The pipeline that `text` describes.

    Without `anchor`, the text names its own: `builtin.module(cse)`. With it, the text may also be a
    bare list of steps, which then run on that kind of op.
    """
    elements = split_outside_brackets(text, ",")
    named, body = _split_nested(elements[0].strip())
    if len(elements) == 1 and named and (anchor in (None, ANY_OP, named) or named == MODULE):
        return _parse_steps(named, body, depth=0)
    if anchor is None:
        raise UsageError(
            "expected pass pipeline to be wrapped with the anchor operation type, "
            "e.g. 'builtin.module(...)'"
        )
    return _parse_steps(anchor, text, depth=0)


def _split_nested(element: str) -> tuple[str, str]:
    """The anchor and body of `anchor(body)`; empty strings for anything else."""
    anchor, parenthesis, rest = element.partition("(")
    if parenthesis and "{" not in anchor and rest.endswith(")"):
        return anchor.strip(), rest[:-1]
    return "", ""


def _check_anchor(name: str) -> None:
    """Warns of a misspelt op, whose pipeline would never run."""
    dialect = find_dialect(name.partition(".")[0]) if name not in _COMMON_ANCHORS else None
    if dialect is not None and not dialect.allows_unknown_ops and find_op(name) is None:
        message = f"there is no op '{name}' to run passes on{did_you_mean(name, dialect.ops)}"
        current_context().report(Diagnostic("warning", UNKNOWN, message))


def _parse_steps(anchor: str, text: str, depth: int) -> Pipeline:
    if depth > _MAX_DEPTH:
        raise UsageError(f"pass pipelines nest at most {_MAX_DEPTH} deep")
    pipeline = Pipeline(anchor)
    for element in split_outside_brackets(text, ",") if depth or text.strip() else ():
        nested_anchor, body = _split_nested(element.strip())
        if nested_anchor:
            _check_anchor(nested_anchor)
            pipeline.add(_parse_steps(nested_anchor, body, depth + 1))
            continue
        flag, brace, options = element.strip().partition("{")
        if brace and not options.endswith("}"):
            raise UsageError(f"expected ',' after the options of '{flag}'")
        step = create_pass(flag.strip(), options[:-1])
        fits = anchor == ANY_OP or step.anchor in ("", ANY_FUNCTION, anchor)
        if not fits and not versions.is_lenient():
            raise pipeline.misplaced(step)
        pipeline.add(step)
    return pipeline
