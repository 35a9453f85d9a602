"""The sets of patterns that choose Arm's matrix instructions."""

from __future__ import annotations

from pyopt.dialects.transform.base import Patterns


class NeonI8MM(Patterns, name="transform.apply_patterns.arm_neon.vector_contract_to_i8mm"):
    """Turns a contraction of rows of bytes into Neon's products of 2x8 matrices."""


class NeonBfmmla(Patterns, name="transform.apply_patterns.arm_neon.vector_contract_to_bfmmla"):
    """Turns a contraction of rows of bf16 into Neon's products of 2x4 matrices."""


class SVEI8MM(Patterns, name="transform.apply_patterns.arm_sve.vector_contract_to_i8mm"):
    """Turns a contraction of rows of eight bytes into SVE's products of 2x8 matrices."""


class SVEBfmmla(Patterns, name="transform.apply_patterns.arm_sve.vector_contract_to_bfmmla"):
    """Turns a contraction of rows of four bf16 into SVE's products of 2x4 matrices."""
