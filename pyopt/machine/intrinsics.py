"""Asks LLVM how it declares an intrinsic."""

from __future__ import annotations

from functools import partial

from llvmlite import binding

from pyopt.hints import Sequence
from pyopt.machine.errors import NativeError
from pyopt.machine.isolation import run_llvm


def declare_intrinsic(
    callee: str, result: str, parameters: Sequence[str], definitions: str
) -> tuple[str, str]:
    """The declaration up to its function attributes, and those; or else a ValueError.

    All is given as in LLVM IR. `definitions` are those of the named structs among the types.
    """
    try:
        return run_llvm(partial(_declare_by_calling, callee, result, parameters, definitions)).value
    except NativeError:  # LLVM's upgrade of old intrinsics trusts their signatures
        raise ValueError("invalid intrinsic signature") from None


def _declare_by_calling(
    callee: str, result: str, parameters: Sequence[str], definitions: str
) -> tuple[str, str]:
    """LLVM's parser declares an intrinsic that is called, and completes its name."""
    arguments = ", ".join(
        [f"{type} {'!{}' if type == 'metadata' else 'poison'}" for type in parameters]
    )
    # A variadic intrinsic needs its type spelled out, with an unknown number of fixed parameters.
    fixed = [parameters[:count] for count in range(len(parameters) + 1)]
    problems = []
    for type in [result, *[f"{result} ({', '.join([*types, '...'])})" for types in fixed]]:
        call = f"call {type} {callee}({arguments})"
        try:
            module = binding.parse_assembly(f"{definitions}define void @f() {{ {call} ret void }}")
        except RuntimeError as error:
            problems.append(str(error).partition("error: ")[2].partition("\n")[0])
            continue
        lines = str(module).splitlines()
        header = next((line for line in lines if line.startswith("declare ")), None)
        if header is None:
            break
        group = next((line for line in lines if line.startswith("attributes #0 ")), "")
        return header.removesuffix(" #0"), group.partition("{ ")[2].removesuffix(" }")
    raise ValueError(problems[0] if problems else "it is obsolete")
