"""The sets of patterns that choose instructions of x86."""

from __future__ import annotations

from pyopt.dialects.transform.base import Patterns


class ContractToFMA(Patterns, name="transform.apply_patterns.x86vector.vector_contract_to_fma"):
    """Turns a contraction of one f32 with a row into a `vector.fma`."""


class ContractToPackedDot(
    Patterns, name="transform.apply_patterns.x86vector.vector_contract_to_packed_type_dot_product"
):
    """Turns a contraction of one word of bf16 or i8 with a row of them into a dot instruction."""


class ContractBF16ToFMA(
    Patterns, name="transform.apply_patterns.x86vector.vector_contract_bf16_to_fma"
):
    """Turns a contraction of a pair of bf16 with a row of pairs, all in memory, into two FMAs."""


class SinkReads(Patterns, name="transform.apply_patterns.x86vector.sink_vector_producer_ops"):
    """Moves each load or transfer of a vector down to its first user."""
