"""Asks LLVM how it declares an intrinsic."""

from __future__ import annotations

from llvmlite import binding

from pyopt.hints import Sequence
from pyopt.llvmir.text import identifier
from pyopt.llvmir.types import METADATA, IRType
from pyopt.native.errors import NativeError
from pyopt.native.isolation import run_llvm


def declare_intrinsic(name: str, result: IRType, parameters: Sequence[IRType]) -> tuple[str, str]:
    """The declaration up to its function attributes, and those; or else a ValueError."""
    try:
        return run_llvm(lambda: _declare_by_calling(name, result, parameters)).value
    except NativeError:  # LLVM's upgrade of old intrinsics trusts their signatures
        raise ValueError("invalid intrinsic signature") from None


def _declare_by_calling(name: str, result: IRType, parameters: Sequence[IRType]) -> tuple[str, str]:
    """LLVM's parser declares an intrinsic that is called, and completes its name."""
    arguments = ", ".join(
        [f"{type} {'!{}' if type is METADATA else 'poison'}" for type in parameters]
    )
    structs = {
        f"{type} = type {type.definition}\n" for type in (result, *parameters) if type.definition
    }
    # A variadic intrinsic needs its type spelled out, with an unknown number of fixed parameters.
    fixed = [[type.text for type in parameters[:count]] for count in range(len(parameters) + 1)]
    problems = []
    for type in [result.text, *[f"{result} ({', '.join([*types, '...'])})" for types in fixed]]:
        call = f"call {type} {identifier('@', name)}({arguments})"
        try:
            module = binding.parse_assembly(
                f"{''.join(structs)}define void @f() {{ {call} ret void }}"
            )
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
