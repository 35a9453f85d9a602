"""The passes that take stack slots apart: --mem2reg and --sroa."""
