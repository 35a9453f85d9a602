"""What keeps stablehlo ops within their tensors."""

from pyopt.analysis.bounds import claim_static_shapes, safety_claims

safety_claims.add("stablehlo", claim_static_shapes)
