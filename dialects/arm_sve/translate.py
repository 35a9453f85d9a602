"""Translation to LLVM IR, where each intrinsic op is a call."""

from pyopt.dialects import arm_sve
from pyopt.dialects.llvm.translate.calls import translate_intrinsic
from pyopt.llvmir.tables import translations

translations.on(arm_sve.SVEIntrinsic)(translate_intrinsic)
