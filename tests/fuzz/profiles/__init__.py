"""The families of generated programs."""

from tests.fuzz.profiles import (
    affine,
    lifetimes,
    numbers,
    overlaps,
    plain,
    scalar,
    schedules,
    tensor,
    vector,
)

PROFILES = {
    module.PROFILE.name: module.PROFILE
    for module in (scalar, tensor, affine, vector, lifetimes, numbers, overlaps, plain, schedules)
}
