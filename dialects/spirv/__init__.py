"""The spirv dialect: the part of SPIR-V that compute kernels use."""

from pyopt.dialects.spirv import enums as enums
from pyopt.dialects.spirv.attributes import *  # noqa: F403
from pyopt.dialects.spirv.environment import *  # noqa: F403
from pyopt.dialects.spirv.ops.base import *  # noqa: F403
from pyopt.dialects.spirv.ops.composites import *  # noqa: F403
from pyopt.dialects.spirv.ops.constants import *  # noqa: F403
from pyopt.dialects.spirv.ops.control import *  # noqa: F403
from pyopt.dialects.spirv.ops.conversions import *  # noqa: F403
from pyopt.dialects.spirv.ops.elementwise import *  # noqa: F403
from pyopt.dialects.spirv.ops.groups import *  # noqa: F403
from pyopt.dialects.spirv.ops.libraries import *  # noqa: F403
from pyopt.dialects.spirv.ops.matrices import *  # noqa: F403
from pyopt.dialects.spirv.ops.memory import *  # noqa: F403
from pyopt.dialects.spirv.ops.structure import *  # noqa: F403
from pyopt.dialects.spirv.ops.vectors import *  # noqa: F403
from pyopt.dialects.spirv.types import *  # noqa: F403
