"""The arm_neon dialect: widening products on Arm's 64- and 128-bit vectors."""

from pyopt.dialects.arm_neon.ops import *  # noqa: F403
