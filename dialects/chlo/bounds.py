"""What keeps chlo ops within their tensors."""

from pyopt.analysis.bounds import claim_static_shapes, safety_claims

safety_claims.add("chlo", claim_static_shapes)
