"""The ops of stablehlo, by topic."""
