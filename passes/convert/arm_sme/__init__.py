"""The conversions to and from arm_sme."""
