"""Branches that pass tensors."""

from __future__ import annotations

from pyopt.dialects.cf.ops import Branch, CondBranch, Switch
from pyopt.interfaces.bufferizable import BranchModel, bufferizable

bufferizable.on(Branch, CondBranch, Switch)(BranchModel)
