"""--optimize: linalg to tiled, packed, fused and vectorised loops."""
