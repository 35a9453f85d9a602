"""The syntax of the affine dialect that formats cannot say."""

from pyopt.dialects.affine.syntax import control, memory
from pyopt.dialects.affine.syntax.indices import (
    parse_basis,
    parse_digit_types,
    parse_digits,
    print_basis,
    print_digit_types,
    print_digits,
)

__all__ = [
    "control",
    "memory",
    "parse_basis",
    "parse_digit_types",
    "parse_digits",
    "print_basis",
    "print_digit_types",
    "print_digits",
]
