"""The families of generated programs."""

from . import affine, scalar, tensor, vector

PROFILES = {module.PROFILE.name: module.PROFILE for module in (scalar, tensor, affine, vector)}
