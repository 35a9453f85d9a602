"""Spells out arith, math and complex ops in simpler ones."""
