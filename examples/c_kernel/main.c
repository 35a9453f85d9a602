#include <stdint.h>
#include <stdio.h>

/* How MLIR passes a memref<?xf32>. */
typedef struct {
  float *allocated, *aligned;
  int64_t offset, size, stride;
} MemRef1D;

float _mlir_ciface_saxpy(float a, MemRef1D *x, MemRef1D *y);

int main(void) {
  enum { SIZE = 5 };
  float x[SIZE] = {1, 2, 3, 4, 5};
  float y[SIZE] = {10, 20, 30, 40, 50};

  float sum = _mlir_ciface_saxpy(2, &(MemRef1D){x, x, 0, SIZE, 1}, &(MemRef1D){y, y, 0, SIZE, 1});

  printf("y =");
  for (int i = 0; i < SIZE; i++)
    printf(" %g", y[i]);
  printf("\nsum = %g\n", sum);
  return 0;
}
