"""The capabilities and extensions of SPIR-V, as its specification names them."""

# Each is NAME=NUMBER, and then >OTHER for each that it implies.
_CAPABILITIES = """
    Matrix=0 Shader=1>Matrix Geometry=2>Shader Tessellation=3>Shader Addresses=4 Linkage=5 Kernel=6
    Vector16=7>Kernel Float16Buffer=8>Kernel Float16=9 Float64=10 Int64=11 Int64Atomics=12>Int64
    ImageBasic=13>Kernel ImageReadWrite=14>ImageBasic ImageMipmap=15>ImageBasic Pipes=17>Kernel
    Groups=18 DeviceEnqueue=19>Kernel LiteralSampler=20>Kernel AtomicStorage=21>Shader Int16=22
    TessellationPointSize=23>Tessellation GeometryPointSize=24>Geometry
    ImageGatherExtended=25>Shader StorageImageMultisample=27>Shader
    UniformBufferArrayDynamicIndexing=28>Shader SampledImageArrayDynamicIndexing=29>Shader
    StorageBufferArrayDynamicIndexing=30>Shader StorageImageArrayDynamicIndexing=31>Shader
    ClipDistance=32>Shader CullDistance=33>Shader ImageCubeArray=34>SampledCubeArray
    SampleRateShading=35>Shader ImageRect=36>SampledRect SampledRect=37>Shader
    GenericPointer=38>Addresses Int8=39 InputAttachment=40>Shader SparseResidency=41>Shader
    MinLod=42>Shader Sampled1D=43 Image1D=44>Sampled1D SampledCubeArray=45>Shader SampledBuffer=46
    ImageBuffer=47>SampledBuffer ImageMSArray=48>Shader StorageImageExtendedFormats=49>Shader
    ImageQuery=50>Shader DerivativeControl=51>Shader InterpolationFunction=52>Shader
    TransformFeedback=53>Shader GeometryStreams=54>Geometry StorageImageReadWithoutFormat=55>Shader
    StorageImageWriteWithoutFormat=56>Shader MultiViewport=57>Geometry
    SubgroupDispatch=58>DeviceEnqueue NamedBarrier=59>Kernel PipeStorage=60>Pipes
    GroupNonUniform=61 GroupNonUniformVote=62>GroupNonUniform
    GroupNonUniformArithmetic=63>GroupNonUniform GroupNonUniformBallot=64>GroupNonUniform
    GroupNonUniformShuffle=65>GroupNonUniform GroupNonUniformShuffleRelative=66>GroupNonUniform
    GroupNonUniformClustered=67>GroupNonUniform GroupNonUniformQuad=68>GroupNonUniform
    ShaderLayer=69 ShaderViewportIndex=70 UniformDecoration=71 TensorsARM=4174
    StorageTensorArrayDynamicIndexingEXT=4175 StorageTensorArrayNonUniformIndexingEXT=4176
    GraphARM=4191 FragmentShadingRateKHR=4422>Shader SubgroupBallotKHR=4423
    DrawParameters=4427>Shader WorkgroupMemoryExplicitLayoutKHR=4428>Shader
    WorkgroupMemoryExplicitLayout8BitAccessKHR=4429>WorkgroupMemoryExplicitLayoutKHR
    WorkgroupMemoryExplicitLayout16BitAccessKHR=4430>Shader SubgroupVoteKHR=4431
    StorageBuffer16BitAccess=4433 StorageUniform16=4434>StorageBuffer16BitAccess
    StoragePushConstant16=4435 StorageInputOutput16=4436 DeviceGroup=4437 MultiView=4439>Shader
    VariablePointersStorageBuffer=4441>Shader VariablePointers=4442>VariablePointersStorageBuffer
    AtomicStorageOps=4445 SampleMaskPostDepthCoverage=4447 StorageBuffer8BitAccess=4448
    UniformAndStorageBuffer8BitAccess=4449>StorageBuffer8BitAccess StoragePushConstant8=4450
    DenormPreserve=4464 DenormFlushToZero=4465 SignedZeroInfNanPreserve=4466 RoundingModeRTE=4467
    RoundingModeRTZ=4468 RayQueryProvisionalKHR=4471>Shader RayQueryKHR=4472>Shader
    RayTraversalPrimitiveCullingKHR=4478>RayQueryKHR>RayTracingKHR RayTracingKHR=4479>Shader
    Float16ImageAMD=5008>Shader ImageGatherBiasLodAMD=5009>Shader FragmentMaskAMD=5010>Shader
    StencilExportEXT=5013>Shader ImageReadWriteLodAMD=5015>Shader Int64ImageEXT=5016>Shader
    ShaderClockKHR=5055>Shader BFloat16TypeKHR=5116 BFloat16DotProductKHR=5117
    BFloat16CooperativeMatrixKHR=5118 SampleMaskOverrideCoverageNV=5249>SampleRateShading
    GeometryShaderPassthroughNV=5251>Geometry ShaderViewportIndexLayerEXT=5254>MultiViewport
    ShaderViewportMaskNV=5255 ShaderStereoViewNV=5259>ShaderViewportMaskNV
    PerViewAttributesNV=5260>MultiView FragmentFullyCoveredEXT=5265>Shader ImageFootprintNV=5282
    MeshShadingEXT=5283>Shader FragmentBarycentricKHR=5284 ComputeDerivativeGroupQuadsNV=5288
    FragmentDensityEXT=5291>Shader GroupNonUniformPartitionedNV=5297 ShaderNonUniform=5301>Shader
    RuntimeDescriptorArray=5302>Shader InputAttachmentArrayDynamicIndexing=5303>InputAttachment
    UniformTexelBufferArrayDynamicIndexing=5304>SampledBuffer
    StorageTexelBufferArrayDynamicIndexing=5305>ImageBuffer
    UniformBufferArrayNonUniformIndexing=5306>ShaderNonUniform
    SampledImageArrayNonUniformIndexing=5307>ShaderNonUniform
    StorageBufferArrayNonUniformIndexing=5308>ShaderNonUniform
    StorageImageArrayNonUniformIndexing=5309>ShaderNonUniform
    InputAttachmentArrayNonUniformIndexing=5310>InputAttachment>ShaderNonUniform
    UniformTexelBufferArrayNonUniformIndexing=5311>SampledBuffer>ShaderNonUniform
    StorageTexelBufferArrayNonUniformIndexing=5312>ImageBuffer>ShaderNonUniform
    RayTracingNV=5340>Shader RayTracingMotionBlurNV=5341>Shader VulkanMemoryModel=5345
    VulkanMemoryModelDeviceScope=5346 PhysicalStorageBufferAddresses=5347>Shader
    ComputeDerivativeGroupLinearNV=5350 RayTracingProvisionalKHR=5353>Shader
    FragmentShaderSampleInterlockEXT=5363>Shader FragmentShaderShadingRateInterlockEXT=5372>Shader
    ShaderSMBuiltinsNV=5373>Shader FragmentShaderPixelInterlockEXT=5378>Shader
    DemoteToHelperInvocation=5379>Shader BindlessTextureNV=5390 SubgroupShuffleINTEL=5568
    SubgroupBufferBlockIOINTEL=5569 SubgroupImageBlockIOINTEL=5570
    SubgroupImageMediaBlockIOINTEL=5579 RoundToInfinityINTEL=5582 FloatingPointModeINTEL=5583
    IntegerFunctions2INTEL=5584>Shader FunctionPointersINTEL=5603 IndirectReferencesINTEL=5604
    AsmINTEL=5606 AtomicFloat32MinMaxEXT=5612 AtomicFloat64MinMaxEXT=5613
    AtomicFloat16MinMaxEXT=5616 VectorComputeINTEL=5617>VectorAnyINTEL VectorAnyINTEL=5619
    ExpectAssumeKHR=5629 SubgroupAvcMotionEstimationINTEL=5696
    SubgroupAvcMotionEstimationIntraINTEL=5697 SubgroupAvcMotionEstimationChromaINTEL=5698
    VariableLengthArrayINTEL=5817 FunctionFloatControlINTEL=5821 FPGAMemoryAttributesINTEL=5824
    FPFastMathModeINTEL=5837>Kernel ArbitraryPrecisionIntegersINTEL=5844
    ArbitraryPrecisionFloatingPointINTEL=5845 UnstructuredLoopControlsINTEL=5886
    FPGALoopControlsINTEL=5888 KernelAttributesINTEL=5892 FPGAKernelAttributesINTEL=5897
    FPGAMemoryAccessesINTEL=5898 FPGAClusterAttributesINTEL=5904 LoopFuseINTEL=5906
    MemoryAccessAliasingINTEL=5910 FPGABufferLocationINTEL=5920
    ArbitraryPrecisionFixedPointINTEL=5922 USMStorageClassesINTEL=5935 IOPipesINTEL=5943
    BlockingPipesALTERA=5945 FPGARegINTEL=5948 DotProductInputAll=6016
    DotProductInput4x8Bit=6017>Int8 DotProductInput4x8BitPacked=6018 DotProduct=6019
    RayCullMaskKHR=6020 CooperativeMatrixKHR=6022 ReplicatedCompositesEXT=6024 BitInstructions=6025
    GroupNonUniformRotateKHR=6026>GroupNonUniform AtomicFloat32AddEXT=6033 AtomicFloat64AddEXT=6034
    LongConstantCompositeINTEL=6089 OptNoneINTEL=6094 AtomicFloat16AddEXT=6095
    DebugInfoModuleINTEL=6114 Bfloat16ConversionINTEL=6115 SplitBarrierINTEL=6141
    GroupUniformArithmeticKHR=6400 TensorFloat32RoundingINTEL=6425 CacheControlsINTEL=6441
"""
_ROWS = [row.replace("=", ">").split(">") for row in _CAPABILITIES.split()]
CAPABILITY_NUMBERS = {row[0]: int(row[1]) for row in _ROWS}
IMPLIED = {row[0]: row[2:] for row in _ROWS}

_EXTENSIONS = """
    ALTERA_blocking_pipes AMD_gpu_shader_half_float_fetch AMD_shader_ballot
    AMD_shader_early_and_late_fragment_tests AMD_shader_explicit_vertex_parameter
    AMD_shader_fragment_mask AMD_shader_image_load_store_lod AMD_texture_gather_bias_lod ARM_graph
    ARM_tensors EXT_demote_to_helper_invocation EXT_descriptor_indexing EXT_fragment_fully_covered
    EXT_fragment_invocation_density EXT_fragment_shader_interlock EXT_mesh_shader
    EXT_physical_storage_buffer EXT_replicated_composites EXT_shader_atomic_float16_add
    EXT_shader_atomic_float_add EXT_shader_atomic_float_min_max EXT_shader_image_int64
    EXT_shader_stencil_export EXT_shader_viewport_index_layer GOOGLE_decorate_string
    GOOGLE_hlsl_functionality1 GOOGLE_user_type INTEL_arbitrary_precision_fixed_point
    INTEL_arbitrary_precision_floating_point INTEL_arbitrary_precision_integers
    INTEL_bfloat16_conversion INTEL_cache_controls INTEL_debug_module
    INTEL_device_side_avc_motion_estimation INTEL_float_controls2 INTEL_fp_fast_math_mode
    INTEL_fpga_buffer_location INTEL_fpga_cluster_attributes INTEL_fpga_loop_controls
    INTEL_fpga_memory_accesses INTEL_fpga_memory_attributes INTEL_fpga_reg INTEL_function_pointers
    INTEL_inline_assembly INTEL_io_pipes INTEL_kernel_attributes INTEL_long_constant_composite
    INTEL_loop_fuse INTEL_media_block_io INTEL_memory_access_aliasing INTEL_optnone
    INTEL_shader_integer_functions2 INTEL_split_barrier INTEL_subgroups
    INTEL_tensor_float32_conversion INTEL_unstructured_loop_controls INTEL_usm_storage_classes
    INTEL_variable_length_array INTEL_vector_compute KHR_16bit_storage KHR_8bit_storage
    KHR_bfloat16 KHR_bit_instructions KHR_cooperative_matrix KHR_device_group KHR_expect_assume
    KHR_float_controls KHR_fragment_shader_barycentric KHR_fragment_shading_rate
    KHR_integer_dot_product KHR_linkonce_odr KHR_multiview KHR_no_integer_wrap_decoration
    KHR_non_semantic_info KHR_physical_storage_buffer KHR_post_depth_coverage KHR_ray_cull_mask
    KHR_ray_query KHR_ray_tracing KHR_shader_atomic_counter_ops KHR_shader_ballot KHR_shader_clock
    KHR_shader_draw_parameters KHR_storage_buffer_storage_class KHR_subgroup_rotate
    KHR_subgroup_uniform_control_flow KHR_subgroup_vote KHR_terminate_invocation
    KHR_uniform_group_instructions KHR_variable_pointers KHR_vulkan_memory_model
    KHR_workgroup_memory_explicit_layout NVX_multiview_per_view_attributes NV_bindless_texture
    NV_compute_shader_derivatives NV_cooperative_matrix NV_fragment_shader_barycentric
    NV_geometry_shader_passthrough NV_ray_tracing NV_ray_tracing_motion_blur
    NV_sample_mask_override_coverage NV_shader_image_footprint NV_shader_sm_builtins
    NV_shader_subgroup_partitioned NV_shading_rate NV_stereo_view_rendering NV_viewport_array2
"""
EXTENSION_NAMES = [f"SPV_{name}" for name in _EXTENSIONS.split()]

# The extensions that each version took in.
ABSORBED = {
    "v1.3": """KHR_shader_draw_parameters KHR_16bit_storage KHR_device_group KHR_multiview
        KHR_storage_buffer_storage_class KHR_variable_pointers""",
    "v1.4": """KHR_no_integer_wrap_decoration GOOGLE_decorate_string GOOGLE_hlsl_functionality1
        KHR_float_controls""",
    "v1.5": """KHR_8bit_storage EXT_descriptor_indexing EXT_shader_viewport_index_layer
        EXT_physical_storage_buffer KHR_physical_storage_buffer KHR_vulkan_memory_model""",
    "v1.6": """KHR_non_semantic_info KHR_integer_dot_product KHR_terminate_invocation
        EXT_demote_to_helper_invocation""",
}
