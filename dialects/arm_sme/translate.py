"""Translation to LLVM IR, where each intrinsic op is a call."""

from pyopt.dialects import arm_sme
from pyopt.dialects.llvm.translate.calls import translate_intrinsic
from pyopt.llvmir.tables import translations

translations.on(arm_sme.SMEIntrinsic)(translate_intrinsic)
