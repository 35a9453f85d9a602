"""Runs SPIR-V kernels on the first Vulkan device. Buffers are copied there and back each time."""

from __future__ import annotations

import ctypes
import sys
import threading
from contextlib import ExitStack
from functools import cache

from pyopt.dialects.spirv import enums
from pyopt.dialects.spirv.binary import words
from pyopt.hints import Any, Sequence
from pyopt.machine.errors import NativeError
from pyopt.passes.spirv.launches import LAUNCH

# The feature that each capability rests on, and the structure that reports it.
_FEATURES = {
    "Int16": ("Features", "shaderInt16"),
    "Int64": ("Features", "shaderInt64"),
    "Float64": ("Features", "shaderFloat64"),
    "Int8": ("Vulkan12Features", "shaderInt8"),
    "Float16": ("Vulkan12Features", "shaderFloat16"),
    "StorageBuffer8BitAccess": ("Vulkan12Features", "storageBuffer8BitAccess"),
    "StorageBuffer16BitAccess": ("Vulkan11Features", "storageBuffer16BitAccess"),
}
_ALWAYS = ("Shader", "Matrix", "GroupNonUniform")
_SUBGROUP_BITS = {
    "GroupNonUniformArithmetic": 0x4,
    "GroupNonUniformShuffle": 0x10,
    "GroupNonUniformShuffleRelative": 0x20,
    "GroupNonUniformClustered": 0x40,
}


def _binding() -> Any:
    try:
        import vulkan
    except ImportError:
        raise NativeError("running on Vulkan needs: pip install 'pyopt-mlir[vulkan]'") from None
    except OSError:
        raise NativeError("running on Vulkan needs its loader, libvulkan, and a driver") from None
    return vulkan


class _Device:
    def __init__(self) -> None:
        vk = self.vk = _binding()
        application = vk.VkApplicationInfo(apiVersion=vk.VK_MAKE_VERSION(1, 2, 0))
        try:
            instance = vk.vkCreateInstance(
                vk.VkInstanceCreateInfo(pApplicationInfo=application), None
            )
            physical = vk.vkEnumeratePhysicalDevices(instance)[0]
        except (vk.VkError, IndexError):
            raise NativeError("there is no Vulkan device") from None
        self.subgroups = vk.VkPhysicalDeviceSubgroupProperties()
        self.properties = vk.VkPhysicalDeviceProperties2(pNext=self.subgroups)
        vk.vkGetPhysicalDeviceProperties2(physical, self.properties)
        self.limits = self.properties.properties.limits
        newer = vk.VkPhysicalDeviceVulkan12Features()
        older = vk.VkPhysicalDeviceVulkan11Features(pNext=newer)
        chain = vk.VkPhysicalDeviceFeatures2(pNext=older)
        vk.vkGetPhysicalDeviceFeatures2(physical, chain)
        groups = {"Features": chain.features, "Vulkan11Features": older, "Vulkan12Features": newer}
        self.capabilities = {
            *_ALWAYS,
            *[name for name, (group, flag) in _FEATURES.items() if getattr(groups[group], flag)],
            *[
                name
                for name, bit in _SUBGROUP_BITS.items()
                if self.subgroups.supportedOperations & bit
            ],
        }
        families = vk.vkGetPhysicalDeviceQueueFamilyProperties(physical)
        family = next(i for i, f in enumerate(families) if f.queueFlags & vk.VK_QUEUE_COMPUTE_BIT)
        queues = [vk.VkDeviceQueueCreateInfo(queueFamilyIndex=family, pQueuePriorities=[1.0])]
        self.handle = vk.vkCreateDevice(
            physical, vk.VkDeviceCreateInfo(pNext=chain, pQueueCreateInfos=queues), None
        )
        self.family = family
        self.queue = vk.vkGetDeviceQueue(self.handle, family, 0)
        self.memories = vk.vkGetPhysicalDeviceMemoryProperties(physical)
        self._pipelines: dict[tuple[bytes, str], tuple[Any, Any, Any]] = {}

    def _make(self, kind: str, scope: ExitStack | None = None, **fields: Any) -> Any:
        """A Vulkan object, which is destroyed at the end of `scope` if there is one."""
        description = getattr(self.vk, f"Vk{kind}CreateInfo")(**fields)
        made = getattr(self.vk, f"vkCreate{kind}")(self.handle, description, None)
        if scope is not None:
            scope.callback(getattr(self.vk, f"vkDestroy{kind}"), self.handle, made, None)
        return made

    def _check(self, code: bytes, grid: Sequence[int], block: Sequence[int], lanes: int) -> None:
        head = words.split(code[20:400])
        for header, number in zip(head[::2], head[1::2]):
            if header & 0xFFFF != words.CAPABILITY:
                break
            if (name := enums.CAPABILITY.decode(number)) not in self.capabilities:
                raise NativeError(f"the Vulkan device lacks the capability {name}")
        if lanes and lanes != self.subgroups.subgroupSize:
            raise NativeError(
                f"a shuffle is {lanes} wide, and a subgroup {self.subgroups.subgroupSize}"
            )
        limits = [*self.limits.maxComputeWorkGroupCount, *self.limits.maxComputeWorkGroupSize]
        fits = all(0 <= size <= limit for size, limit in zip([*grid, *block], limits))
        if not fits or block[0] * block[1] * block[2] > self.limits.maxComputeWorkGroupInvocations:
            raise NativeError(f"the Vulkan device cannot run {grid} blocks of {block} threads")

    def _pipeline(self, code: bytes, entry: str, count: int) -> tuple[Any, Any, Any]:
        vk = self.vk
        if (code, entry) not in self._pipelines:
            bindings = [
                vk.VkDescriptorSetLayoutBinding(
                    binding=binding,
                    descriptorType=vk.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                    descriptorCount=1,
                    stageFlags=vk.VK_SHADER_STAGE_COMPUTE_BIT,
                )
                for binding in range(count)
            ]
            sets = self._make("DescriptorSetLayout", pBindings=bindings)
            layout = self._make("PipelineLayout", pSetLayouts=[sets])
            shader = self._make("ShaderModule", codeSize=len(code), pCode=code)
            stage = vk.VkPipelineShaderStageCreateInfo(
                stage=vk.VK_SHADER_STAGE_COMPUTE_BIT, module=shader, pName=entry
            )
            description = vk.VkComputePipelineCreateInfo(stage=stage, layout=layout)
            pipeline = vk.vkCreateComputePipelines(self.handle, None, 1, [description], None)[0]
            self._pipelines[code, entry] = sets, layout, pipeline
        return self._pipelines[code, entry]

    def _upload(self, scope: ExitStack, data: bytes) -> tuple[Any, Any]:
        """A buffer that holds `data`, and its memory."""
        vk, size = self.vk, len(data) + 4 - len(data) % 4
        if size > self.limits.maxStorageBufferRange:
            raise NativeError(f"the Vulkan device cannot bind a buffer of {len(data)} bytes")
        buffer = self._make("Buffer", scope, size=size, usage=vk.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT)
        needs = vk.vkGetBufferMemoryRequirements(self.handle, buffer)
        shared = vk.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | vk.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
        kind = next(
            index
            for index, memory in enumerate(self.memories.memoryTypes)
            if needs.memoryTypeBits >> index & 1 and memory.propertyFlags & shared == shared
        )
        request = vk.VkMemoryAllocateInfo(allocationSize=needs.size, memoryTypeIndex=kind)
        memory = vk.vkAllocateMemory(self.handle, request, None)
        scope.callback(vk.vkFreeMemory, self.handle, memory, None)
        vk.vkBindBufferMemory(self.handle, buffer, memory, 0)
        mapped = vk.vkMapMemory(self.handle, memory, 0, size, 0)
        mapped[: len(data)] = data
        return buffer, mapped

    def _bind(self, scope: ExitStack, layout: Any, buffers: Sequence[Any]) -> Any:
        vk, kind = self.vk, self.vk.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
        sizes = [vk.VkDescriptorPoolSize(type=kind, descriptorCount=len(buffers) + 1)]
        pool = self._make("DescriptorPool", scope, maxSets=1, pPoolSizes=sizes)
        request = vk.VkDescriptorSetAllocateInfo(descriptorPool=pool, pSetLayouts=[layout])
        bound = vk.vkAllocateDescriptorSets(self.handle, request)[0]
        for binding, buffer in enumerate(buffers):
            whole = [vk.VkDescriptorBufferInfo(buffer=buffer, range=2**64 - 1)]
            write = vk.VkWriteDescriptorSet(
                dstSet=bound,
                dstBinding=binding,
                descriptorCount=1,
                descriptorType=kind,
                pBufferInfo=whole,
            )
            vk.vkUpdateDescriptorSets(self.handle, 1, [write], 0, None)
        return bound

    def _dispatch(
        self, scope: ExitStack, layout: Any, pipeline: Any, bound: Any, grid: Sequence[int]
    ) -> None:
        vk, point = self.vk, self.vk.VK_PIPELINE_BIND_POINT_COMPUTE
        pool = self._make("CommandPool", scope, queueFamilyIndex=self.family)
        request = vk.VkCommandBufferAllocateInfo(commandPool=pool, commandBufferCount=1)
        commands = vk.vkAllocateCommandBuffers(self.handle, request)[0]
        vk.vkBeginCommandBuffer(commands, vk.VkCommandBufferBeginInfo())
        vk.vkCmdBindPipeline(commands, point, pipeline)
        vk.vkCmdBindDescriptorSets(commands, point, layout, 0, 1, [bound], 0, None)
        vk.vkCmdDispatch(commands, *grid)
        shown = vk.VkMemoryBarrier(
            srcAccessMask=vk.VK_ACCESS_SHADER_WRITE_BIT, dstAccessMask=vk.VK_ACCESS_HOST_READ_BIT
        )
        stages = vk.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, vk.VK_PIPELINE_STAGE_HOST_BIT
        vk.vkCmdPipelineBarrier(commands, *stages, 0, 1, [shown], 0, None, 0, None)
        vk.vkEndCommandBuffer(commands)
        vk.vkQueueSubmit(self.queue, 1, [vk.VkSubmitInfo(pCommandBuffers=[commands])], None)
        vk.vkQueueWaitIdle(self.queue)

    def launch(self, record: Sequence[int]) -> None:
        """See `passes.spirv.launches` for the `record`."""
        grid, block, lanes = record[:3], record[3:6], record[6]
        code, entry, *arguments = zip(record[7::2], record[8::2])
        binary = ctypes.string_at(*code)
        self._check(binary, grid, block, lanes)
        sets, layout, pipeline = self._pipeline(
            binary, ctypes.string_at(*entry).decode(), len(arguments)
        )
        spans = dict(sorted(arguments))  # the longest at each address
        if any(start + spans[start] > later for start, later in zip(spans, list(spans)[1:])):
            raise NativeError("arguments of a kernel overlap in a way that Vulkan cannot bind")
        with ExitStack() as scope:
            before = {start: ctypes.string_at(start, size) for start, size in spans.items()}
            held = {start: self._upload(scope, data) for start, data in before.items()}
            bound = self._bind(scope, sets, [held[start][0] for start, _ in arguments])
            self._dispatch(scope, layout, pipeline, bound, grid)
            for start, data in before.items():
                after = bytes(held[start][1][: len(data)])
                if after != data:  # constants cannot be written
                    ctypes.memmove(start, after, len(after))


@cache
def _launcher() -> Any:
    device, lock = _Device(), threading.Lock()

    def launch(record: Any, length: int) -> int:
        try:
            with lock:
                device.launch(record[:length])
        except Exception as error:  # it cannot pass through the compiled caller
            sys.stderr.write(f"error: {str(error) or type(error).__name__}\n")
            return 0
        return 1

    return ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.POINTER(ctypes.c_int64), ctypes.c_int64)(launch)


def symbols() -> dict[str, int]:
    return {LAUNCH: ctypes.cast(_launcher(), ctypes.c_void_p).value or 0}
