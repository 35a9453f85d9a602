"""The passes from tosa to tosa."""
