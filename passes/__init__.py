"""Every built-in pass: its flag, where it is defined, and what it does.

A pass that lowers also says which dialects or ops it consumes and produces. Nothing here imports
a pass, so a run pays only for those it uses.
"""

from __future__ import annotations

from pyopt.pipeline.registry import PassEntry

PASSES: dict[str, PassEntry] = {
    # general: passes that work on any dialect
    "canonicalize": PassEntry(
        "general.canonicalize:Canonicalize", "Fold and simplify until nothing changes."
    ),
    "control-flow-sink": PassEntry(
        "general.sink:ControlFlowSink", "Move ops into the conditional regions that use them."
    ),
    "cse": PassEntry("general.cse:CSE", "Reuse the results of identical earlier ops."),
    "inline": PassEntry("general.inline:Inline", "Replace calls with the bodies of their callees."),
    "loop-invariant-code-motion": PassEntry(
        "general.licm:LoopInvariantCodeMotion", "Hoist pure ops out of the loops they ignore."
    ),
    "mem2reg": PassEntry("general.slots.mem2reg:Mem2Reg", "Turn stack slots into values."),
    "print-ir": PassEntry("general.inspect:PrintIR", "Print the IR on stderr."),
    "print-op-stats": PassEntry("general.inspect:PrintOpStats", "Count the ops of each kind."),
    "sccp": PassEntry("general.sccp:SCCP", "Propagate constants through branches and calls."),
    "sroa": PassEntry("general.slots.sroa:SROA", "Split stack aggregates into their fields."),
    "strip-debuginfo": PassEntry(
        "general.strip_debuginfo:StripDebugInfo", "Make every location unknown."
    ),
    "symbol-dce": PassEntry(
        "general.symbol_dce:SymbolDCE", "Delete private symbols that nothing refers to."
    ),
    "test-print-defuse": PassEntry(
        "general.inspect:PrintDefUse", "Print where each value comes from and who uses it."
    ),
    "test-print-nesting": PassEntry(
        "general.inspect:PrintNesting", "Print the tree of ops, regions and blocks."
    ),
    "view-op-graph": PassEntry(
        "general.op_graph:ViewOpGraph", "Print the data flow as a Graphviz graph on stderr."
    ),
    # lowering: the whole way to llvm
    "lower-to-llvm": PassEntry(
        "lowering:LowerToLLVMPipeline", "Choose and run the passes that lower everything to llvm."
    ),
    "lower-to-buffers": PassEntry(
        "optimize.pipeline:LowerToBuffers", "Run --lower-to-llvm as far as buffers that are freed."
    ),
    # optimize: linalg to fast loops
    "optimize": PassEntry(
        "optimize.pipeline:Optimize", "Tile, pack, fuse and vectorise linalg for one CPU."
    ),
    "linalg-decompose-softmax": PassEntry(
        "optimize.softmax:DecomposeSoftmax",
        "Spell out linalg.softmax on buffers as generic ops.",
        consumes="linalg.softmax",
        produces="arith linalg math memref",
    ),
    "linalg-fuse-chains": PassEntry(
        "optimize.chains:FuseChains",
        "Fuse elementwise ops into their consumers, repeating no work.",
    ),
    "linalg-fuse-rows": PassEntry(
        "optimize.rows:FuseRows", "Run the ops around a reduction one row at a time."
    ),
    "linalg-vectorize-loops": PassEntry(
        "optimize.vectorize:VectorizeLoops",
        "Turn elementwise ops and reductions into vector loops.",
    ),
    "approximate-vector-math": PassEntry(
        "optimize.approximations:ApproximateVectorMath",
        "Expand exp, log, tanh and erf on vectors into polynomials.",
    ),
    "parallel-loops-to-threads": PassEntry(
        "optimize.threads:ParallelLoopsToThreads", "Run scf.parallel and scf.forall on pthreads."
    ),
    "expand-contractions": PassEntry(
        "optimize.contractions.fusion:ExpandContractions",
        "Move reshapes from between contractions and their epilogues.",
    ),
    "fuse-contractions": PassEntry(
        "optimize.contractions.fusion:FuseContractions",
        "Fold transposes into contractions, and make their epilogues work in place.",
    ),
    "tile-contractions": PassEntry(
        "optimize.contractions:TileContractions", "Generate packed, vectorised matrix products."
    ),
    "tile-convolutions": PassEntry(
        "optimize.contractions:TileConvolutions", "Generate packed, vectorised convolutions."
    ),
    "tile-poolings": PassEntry(
        "optimize.contractions:TilePoolings", "Generate vectorised poolings."
    ),
    # convert: from one dialect to another
    "convert-tensor-to-linalg": PassEntry(
        "convert.tensor_to_linalg:ConvertTensorToLinalg",
        "Lower tensor.pad to a fill and an inserted slice.",
        consumes="tensor.pad",
        produces="arith linalg tensor",
    ),
    "convert-bufferization-to-memref": PassEntry(
        "convert.bufferization_to_memref:ConvertBufferizationToMemRef",
        "Lower bufferization's clone and dealloc to memref ops.",
        consumes="bufferization.clone bufferization.dealloc",
        produces="arith func memref scf",
    ),
    "convert-complex-to-standard": PassEntry(
        "convert.complex_to_standard:ConvertComplexToStandard",
        "Lower complex functions to arithmetic on the parts.",
        consumes="complex.abs complex.angle complex.atan2 complex.conj complex.cos complex.eq "
        "complex.exp complex.expm1 complex.log complex.log1p complex.neg complex.neq complex.pow "
        "complex.powi complex.rsqrt complex.sign complex.sin complex.sqrt complex.tan complex.tanh",
        produces="arith complex math",
    ),
    "convert-math-to-funcs": PassEntry(
        "convert.math_to_funcs:ConvertMathToFuncs",
        "Lower integer powers to calls to functions that it adds.",
        consumes="math.fpowi math.ipowi",
        produces="arith func math scf vector",
    ),
    "convert-cf-to-llvm": PassEntry(
        "convert.llvm.cf:ConvertCfToLLVM", "Lower branches and assertions.", "cf", "llvm"
    ),
    "convert-func-to-llvm": PassEntry(
        "convert.llvm.func:ConvertFuncToLLVM", "Lower functions and calls.", "func", "llvm"
    ),
    "convert-scf-to-cf": PassEntry(
        "convert.scf_to_cf:ConvertScfToCf", "Lower loops and conditionals.", "scf", "cf arith"
    ),
    "convert-arith-to-llvm": PassEntry(
        "convert.llvm.arith:ConvertArithToLLVM", "Lower arithmetic.", "arith", "llvm"
    ),
    "convert-complex-to-llvm": PassEntry(
        "convert.llvm.complex:ConvertComplexToLLVM", "Lower complex arithmetic.", "complex", "llvm"
    ),
    "convert-index-to-llvm": PassEntry(
        "convert.llvm.index:ConvertIndexToLLVM", "Lower index arithmetic.", "index", "llvm"
    ),
    "convert-math-to-llvm": PassEntry(
        "convert.llvm.math:ConvertMathToLLVM", "Lower math ops to intrinsics.", "math", "llvm"
    ),
    "convert-ub-to-llvm": PassEntry(
        "convert.llvm.ub:ConvertUBToLLVM", "Lower poison and unreachable code.", "ub", "llvm"
    ),
    "convert-vector-to-scf": PassEntry(
        "convert.vector_to_scf:ConvertVectorToScf",
        "Lower n-D and strided transfers, and printing, to loops.",
        "vector.transfer_read vector.transfer_write vector.print",
        "affine arith memref scf vector",
    ),
    "convert-vector-to-llvm": PassEntry(
        "convert.llvm.vector:ConvertVectorToLLVM",
        "Lower vector ops to instructions and intrinsics on rows.",
        "vector",
        "arith llvm memref ub",
    ),
    "convert-math-to-libm": PassEntry(
        "convert.math_to_libm:ConvertMathToLibm",
        "Lower math ops to calls to the C library.",
        "math",
        "arith func vector",
    ),
    "convert-to-llvm": PassEntry(
        "convert.llvm.combined:ConvertToLLVM", "Apply every direct lowering to llvm at once."
    ),
    "lower-affine": PassEntry(
        "convert.affine:LowerAffine",
        "Lower affine ops to arithmetic, scf loops and memory accesses.",
        "affine",
        "arith memref memref.dma_start scf vector",
    ),
    "finalize-memref-to-llvm": PassEntry(
        "convert.llvm.memref:FinalizeMemRefToLLVM", "Lower buffers and access.", "memref", "llvm"
    ),
    "reconcile-unrealized-casts": PassEntry(
        "convert.reconcile_casts:ReconcileUnrealizedCasts",
        "Remove the casts between conversions that cancel out.",
        "builtin.unrealized_conversion_cast",
    ),
    # decompose: ops that no pass of MLIR lowers
    "decompose-dma": PassEntry(
        "decompose.dma:DecomposeDma",
        "Turn DMA transfers into loops that copy.",
        consumes="memref.dma_start memref.dma_wait",
        produces="arith memref scf",
    ),
    "decompose-number-ops": PassEntry(
        "decompose.numbers:DecomposeNumberOps",
        "Spell out clamps, float classes, complex bitcasts and scans.",
        consumes="complex.bitcast math.clampf math.isinf math.isnormal vector.scan",
        produces="arith complex math vector",
    ),
    "decompose-tensor-ops": PassEntry(
        "decompose.tensors:DecomposeTensorOps",
        "Spell out packing, gathers, scatters, bitcasts and Winograd transforms.",
        consumes="linalg.pack linalg.unpack linalg.winograd_filter_transform "
        "linalg.winograd_input_transform linalg.winograd_output_transform tensor.bitcast "
        "tensor.gather tensor.scatter",
        produces="arith linalg scf tensor",
    ),
    "decompose-vector-ops": PassEntry(
        "decompose.vectors:DecomposeVectorOps",
        "Split n-D accesses into rows, and those of padded elements into lanes.",
        consumes="irregular-vectors",
        produces="arith math memref ub vector",
    ),
    "emulate-small-floats": PassEntry(
        "decompose.small_floats:EmulateSmallFloats",
        "Compute in f32 for floats of 8 bits or fewer.",
        consumes="small-floats",
        produces="arith math",
    ),
    # arith
    "arith-expand": PassEntry(
        "arith.expand:ArithExpand",
        "Rewrite arith ops that have no machine instruction.",
        "arith.ceildivsi arith.ceildivui arith.floordivsi arith.scaling_extf arith.scaling_truncf",
        "arith",
    ),
    # memref
    "expand-realloc": PassEntry(
        "memref.realloc:ExpandRealloc",
        "Turn reallocation into allocation and copying.",
        "memref.realloc",
        "arith memref memref.subview scf",
    ),
    "expand-strided-metadata": PassEntry(
        "memref.strided_metadata:ExpandStridedMetadata",
        "Spell out the offsets, sizes and strides of views.",
        "memref.subview memref.expand_shape memref.collapse_shape",
        "affine arith memref",
    ),
    "fold-memref-alias-ops": PassEntry(
        "memref.aliases:FoldMemRefAliasOps", "Access the sources of views directly."
    ),
    "affine-fold-memref-alias-ops": PassEntry(
        "memref.aliases:AffineFoldMemRefAliasOps", "Access the sources of views affinely."
    ),
    "memref-expand": PassEntry(
        "memref.expand:MemRefExpand", "Turn reshapes to a known rank into reinterpretations."
    ),
    # scf
    "scf-for-loop-peeling": PassEntry(
        "scf.peeling:ForLoopPeeling", "Split the partial last iteration, or the first, off loops."
    ),
    "scf-for-to-while": PassEntry(
        "scf.for_to_while:ForToWhile", "Turn for loops into while loops."
    ),
    "scf-forall-to-for": PassEntry("scf.forall:ForallToFor", "Turn forall loops into for loops."),
    "scf-forall-to-parallel": PassEntry(
        "scf.forall:ForallToParallel", "Turn forall loops into parallel loops."
    ),
    "scf-parallel-loop-tiling": PassEntry(
        "scf.tiling:ParallelLoopTiling", "Tile the innermost parallel loops."
    ),
    # func
    "duplicate-function-elimination": PassEntry(
        "func.duplicates:DuplicateFunctionElimination", "Keep one of several identical functions."
    ),
    # llvm
    "ensure-debug-info-scope-on-llvm-func": PassEntry(
        "llvm.debug_scopes:DIScopeForLLVMFuncOp", "Let a debugger step through the source."
    ),
    "llvm-request-c-wrappers": PassEntry(
        "convert.llvm.c_interface:RequestCWrappers", "Give every function a C interface."
    ),
    # affine
    "affine-expand-index-ops": PassEntry(
        "affine.expand_index_ops:ExpandIndexOps", "Turn (de)linearizations into arithmetic."
    ),
    "affine-expand-index-ops-as-affine": PassEntry(
        "affine.expand_index_ops:ExpandIndexOpsAsAffine",
        "Turn (de)linearizations into affine.apply ops.",
    ),
    "affine-loop-coalescing": PassEntry(
        "affine.coalescing:LoopCoalescing", "Turn perfectly nested loops into one."
    ),
    "affine-loop-distribute": PassEntry(
        "affine.distribute:LoopDistribute", "Give each group of dependent statements its own nest."
    ),
    "affine-loop-fusion": PassEntry(
        "affine.fusion:LoopFusion", "Fuse nests that produce and consume, or read, the same data."
    ),
    "affine-loop-interchange": PassEntry(
        "affine.interchange:LoopInterchange", "Reorder the loops of perfect nests."
    ),
    "affine-loop-invariant-code-motion": PassEntry(
        "affine.licm:LoopInvariantCodeMotion", "Hoist invariant ops and accesses out of loops."
    ),
    "affine-loop-normalize": PassEntry(
        "affine.normalize:LoopNormalize", "Make loops count from 0 in steps of 1."
    ),
    "affine-loop-reverse": PassEntry(
        "affine.reindex:LoopReverse", "Run a loop of each perfect nest backwards."
    ),
    "affine-loop-skew": PassEntry(
        "affine.reindex:LoopSkew", "Skew the second loop of each nest by the first."
    ),
    "affine-loop-tile": PassEntry("affine.tiling:LoopTile", "Tile perfect nests."),
    "affine-loop-unroll": PassEntry("affine.unroll:LoopUnroll", "Unroll innermost loops."),
    "affine-loop-unroll-jam": PassEntry(
        "affine.unroll_jam:LoopUnrollJam", "Unroll an outer loop and merge the inner copies."
    ),
    "affine-parallelize": PassEntry(
        "affine.parallelize:Parallelize", "Turn independent loops into affine.parallel."
    ),
    "affine-scalrep": PassEntry(
        "affine.scalrep:ScalarReplacement", "Forward stores to loads, and drop redundant accesses."
    ),
    "affine-super-vectorize": PassEntry(
        "affine.vectorize:SuperVectorize", "Run independent iterations in the lanes of vectors."
    ),
    # linalg
    "convert-elementwise-to-linalg": PassEntry(
        "linalg.elementwise:ConvertElementwiseToLinalg",
        "Turn elementwise ops on tensors into linalg.generic.",
        consumes="elementwise-on-tensors",
        produces="linalg tensor",
    ),
    "convert-linalg-to-affine-loops": PassEntry(
        "linalg.loops:ConvertLinalgToAffineLoops",
        "Lower structured ops on memrefs to affine.for.",
    ),
    "convert-linalg-to-loops": PassEntry(
        "linalg.loops:ConvertLinalgToLoops",
        "Lower structured ops on memrefs to scf.for.",
        consumes="linalg",
        produces="affine arith memref scf",
    ),
    "convert-linalg-to-parallel-loops": PassEntry(
        "linalg.loops:ConvertLinalgToParallelLoops",
        "Lower structured ops on memrefs to scf.parallel and scf.for.",
    ),
    "linalg-fold-unit-extent-dims": PassEntry(
        "linalg.unit_dims:FoldUnitExtentDims", "Remove loops and dimensions of size 1."
    ),
    "linalg-fuse-elementwise-ops": PassEntry(
        "linalg.fusion:FuseElementwiseOps", "Fuse elementwise ops on tensors into their users."
    ),
    "linalg-generalize-named-ops": PassEntry(
        "linalg.generalize:GeneralizeNamedOps", "Turn every structured op into linalg.generic."
    ),
    # bufferization
    "buffer-deallocation-pipeline": PassEntry(
        "bufferization.deallocation.pipeline:BufferDeallocationPipeline",
        "Free every buffer once it is no longer needed.",
    ),
    "buffer-deallocation-simplification": PassEntry(
        "bufferization.deallocation.simplification:BufferDeallocationSimplification",
        "Remove the run-time alias checks whose outcome is known.",
    ),
    "buffer-hoisting": PassEntry(
        "bufferization.placement:BufferHoisting", "Move allocations above all their aliases."
    ),
    "buffer-loop-hoisting": PassEntry(
        "bufferization.placement:BufferLoopHoisting", "Move allocations out of loops."
    ),
    "buffer-results-to-out-params": PassEntry(
        "bufferization.out_params:BufferResultsToOutParams",
        "Turn returned memrefs into arguments that the caller allocates.",
    ),
    "optimize-allocation-liveness": PassEntry(
        "bufferization.deallocation.early:OptimizeAllocationLiveness",
        "Free each buffer right after its last use.",
    ),
    "ownership-based-buffer-deallocation": PassEntry(
        "bufferization.deallocation.ownership:OwnershipBasedBufferDeallocation",
        "End each block with a bufferization.dealloc of the buffers it owns.",
    ),
    "promote-buffers-to-stack": PassEntry(
        "bufferization.placement:PromoteBuffersToStack", "Put small local buffers on the stack."
    ),
    "bufferization-lower-deallocations": PassEntry(
        "bufferization.lower_deallocations:LowerDeallocations",
        "Lower bufferization.dealloc to memref.dealloc under conditions.",
    ),
    "drop-equivalent-buffer-results": PassEntry(
        "bufferization.equivalent_results:DropEquivalentBufferResults",
        "Stop private functions from returning their own arguments.",
    ),
    "eliminate-empty-tensors": PassEntry(
        "bufferization.empty_tensors:EliminateEmptyTensors",
        "Compute a tensor in the place where it will be inserted.",
    ),
    "one-shot-bufferize": PassEntry(
        "bufferization.one_shot:OneShotBufferize",
        "Turn tensors into buffers, in place where that is safe.",
        consumes="tensor bufferization.alloc_tensor bufferization.materialize_in_destination",
        produces="affine arith linalg memref memref.subview",
    ),
    "empty-tensor-to-alloc-tensor": PassEntry(
        "bufferization.alloc_tensors:EmptyTensorToAllocTensor",
        "Give every empty tensor a buffer of its own.",
    ),
    # vector
    "lower-vector-mask": PassEntry(
        "vector.lowering:LowerVectorMask",
        "Turn the masks around transfers and gathers into their operands.",
        consumes="vector.mask",
        produces="arith tensor vector vector.transfer_read vector.transfer_write",
    ),
    "lower-vector-multi-reduction": PassEntry(
        "vector.lowering:LowerVectorMultiReduction",
        "Lower reductions of n-D vectors to ops on their rows.",
        consumes="vector.multi_reduction",
        produces="arith vector vector.mask",
    ),
}
