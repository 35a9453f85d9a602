// Stands for the CUDA driver: memory is the host's, and each kernel triples its floats.
// It includes cuda.h, so the compiler checks every name and signature.
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int depth, streams, buffers;
#define IN_CONTEXT if (!depth) return CUDA_ERROR_INVALID_CONTEXT
#define ACCEPT(name, ...) CUresult name(__VA_ARGS__) { IN_CONTEXT; return CUDA_SUCCESS; }

CUresult cuInit(unsigned flags) { return getenv("NO_DEVICE") ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS; }
CUresult cuDeviceGet(CUdevice *device, int ordinal) { *device = ordinal; return CUDA_SUCCESS; }
CUresult cuCtxPushCurrent(CUcontext context) { depth += context == (CUcontext)&depth; return CUDA_SUCCESS; }
CUresult cuCtxPopCurrent(CUcontext *context) { depth--; return CUDA_SUCCESS; }
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  *context = (CUcontext)&depth;
  return CUDA_SUCCESS;
}
CUresult cuGetErrorName(CUresult error, const char **name) {
  *name = error == CUDA_ERROR_NO_DEVICE ? "CUDA_ERROR_NO_DEVICE" : "CUDA_ERROR_OTHER";
  return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  IN_CONTEXT;
  *module = (CUmodule)image;
  return strstr(image, ".target sm_") ? CUDA_SUCCESS : CUDA_ERROR_INVALID_PTX;
}
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  *function = (CUfunction)name;
  return strstr((char *)module, name) ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}
CUresult cuLaunchKernel(CUfunction function, unsigned gx, unsigned gy, unsigned gz, unsigned bx,
                        unsigned by, unsigned bz, unsigned shared, CUstream stream,
                        void **parameters, void **extra) {
  if (getenv("FAULT")) return CUDA_ERROR_ILLEGAL_ADDRESS;
  printf("%s: %ux%ux%u of %ux%ux%u\n", (char *)function, gx, gy, gz, bx, by, bz);
  float *data = *(float **)parameters[1];
  for (unsigned i = 0; i < gx * bx; i++) data[i] *= 3;
  return stream == (CUstream)&streams && !extra ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}
CUresult cuLaunchKernelEx(const CUlaunchConfig *c, CUfunction function, void **parameters,
                          void **extra) {
  if (c->numAttrs != 1 || c->attrs->id != CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION)
    return CUDA_ERROR_INVALID_VALUE;
  printf("clusters of %ux%ux%u\n", c->attrs->value.clusterDim.x, c->attrs->value.clusterDim.y,
         c->attrs->value.clusterDim.z);
  return cuLaunchKernel(function, c->gridDimX, c->gridDimY, c->gridDimZ, c->blockDimX, c->blockDimY,
                        c->blockDimZ, c->sharedMemBytes, c->hStream, parameters, extra);
}
CUresult cuModuleUnload(CUmodule module) {
  printf("left: %d streams, %d buffers\n", streams, buffers);
  return CUDA_SUCCESS;
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
  *stream = (CUstream)&streams;
  streams++;
  return flags == CU_STREAM_NON_BLOCKING ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}
CUresult cuStreamDestroy(CUstream stream) { streams--; return CUDA_SUCCESS; }
CUresult cuMemAlloc(CUdeviceptr *address, size_t size) {
  IN_CONTEXT;
  if (getenv("FULL")) return CUDA_ERROR_OUT_OF_MEMORY;
  buffers++;
  *address = (CUdeviceptr)malloc(size);
  return CUDA_SUCCESS;
}
CUresult cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned flags) {
  return cuMemAlloc(address, size);
}
CUresult cuMemFree(CUdeviceptr address) { buffers--; free((void *)address); return CUDA_SUCCESS; }
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  memcpy((void *)to, (void *)from, size);
  return CUDA_SUCCESS;
}
CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  while (count--) ((unsigned *)to)[count] = value;
  return CUDA_SUCCESS;
}
CUresult cuMemHostRegister(void *start, size_t size, unsigned flags) {
  printf("registered %zu bytes\n", size);
  return CUDA_SUCCESS;
}

ACCEPT(cuFuncSetAttribute, CUfunction function, CUfunction_attribute attribute, int value)
ACCEPT(cuStreamSynchronize, CUstream stream)
ACCEPT(cuStreamWaitEvent, CUstream stream, CUevent event, unsigned flags)
ACCEPT(cuEventCreate, CUevent *event, unsigned flags)
ACCEPT(cuEventDestroy, CUevent event)
ACCEPT(cuEventSynchronize, CUevent event)
ACCEPT(cuEventRecord, CUevent event, CUstream stream)
ACCEPT(cuMemsetD16Async, CUdeviceptr to, unsigned short value, size_t count, CUstream stream)
ACCEPT(cuMemHostUnregister, void *start)
