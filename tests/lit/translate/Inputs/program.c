/* A little of everything that C gives LLVM. */
#include <complex.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct node { struct node *next; int key; unsigned flag : 3; char name[6]; } node;
typedef struct { double x, y, z; long tag; } big;
typedef struct __attribute__((packed)) { char c; long long n; } tight;
typedef union { float f; unsigned u; } pun;
typedef float four __attribute__((vector_size(16)));
enum colour { RED, GREEN = 5, BLUE };

static node third = {0, 3, 7, "three"}, second = {&third, 2, 1, "two"};
const int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
int sparse[3][20] = {{1}, {0}, {0, 2}};
const char *const words[] = {"a\"b", "tab\t\\", "\xff\xfe", &"offset"[3]};
tight packed = {1, 1LL << 40};
long double wide = 1.25L;
_Thread_local int per_thread = 9;
atomic_int counter;
static jmp_buf escape;
static int started;
int weak_one(void) __attribute__((weak, alias("one")));

int one(void) { return 1; }
__attribute__((constructor)) static void start(void) { started = 42; }

static long total(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  long sum = 0;
  while (count--) sum += va_arg(arguments, int);
  va_end(arguments);
  return sum;
}

__attribute__((noinline)) big scaled(big value, double by) {
  value.x *= by;
  value.z = fma(value.y, by, sqrt(value.z));
  return value;
}

__attribute__((noinline)) float dot(const float *restrict a, const float *restrict b, int n) {
  float sum = 0;
#pragma clang loop unroll_count(2) vectorize(enable)
  for (int i = 0; i < n; i++) sum += a[i] * b[i];
  return sum;
}

__attribute__((noinline)) void shift(int *to, const int *from, int n) {
  for (int i = 0; i < n; i++) to[i] = from[i] > 3 ? from[i] << 2 : abs(from[i] - 9);
}

__attribute__((noinline)) int interpret(const unsigned char *code) {
  static void *const steps[] = {&&add, &&twice, &&stop};
  int value = 0;
  goto *steps[*code++];
add:
  value += 3;
  goto *steps[*code++];
twice:
  value *= 2;
  goto *steps[*code++];
stop:
  return value;
}

__attribute__((noinline)) const char *describe(enum colour colour) {
  switch (colour) {
    case RED: return "red";
    case GREEN: return "green";
    case BLUE: return "blue";
    default: return "?";
  }
}

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static void leave(int code) { longjmp(escape, code); }

int main(int argc, char **argv) {
  (void)argv;
  int n = 16 + argc, numbers[n], moved[n];
  float *reals = malloc(n * sizeof *reals);
  for (int i = 0; i < n; i++) reals[i] = numbers[i] = i * 7 % 11;
  qsort(numbers, n, sizeof *numbers, compare);
  shift(moved, numbers, n);
  printf("%d %d %g\n", moved[0], moved[n - 1], dot(reals, reals, n));
  free(reals);

  for (node *at = &second; at; at = at->next) printf("%s %d %u\n", at->name, at->key, at->flag);
  big value = scaled((big){1, 2, 9, 4}, argc + 1);
  printf("%g %g %ld %lld %Lg\n", value.x, value.z, total(3, 1, 2, argc), packed.n, wide * argc);
  printf("%d %d %s %zu\n", grid[argc][2], sparse[argc + 1][1], words[3], strlen(words[argc + 1]));

  four lanes = {1, 2, 3, argc};
  lanes = __builtin_shufflevector(lanes, lanes * 2, 7, 0, 5, 2);
  pun bits = {.f = lanes[0]};
  double complex turned = (argc + 2 * I) * (3 - I);
  unsigned __int128 huge = (unsigned __int128)argc << 100;
  int sum, overflows = __builtin_add_overflow(argc, 2147483647, &sum);
  printf("%x %g %d %d\n", bits.u, cimag(turned), __builtin_ctzll(huge >> 64), overflows);

  int expected = 5;
  atomic_fetch_add(&counter, 5);
  atomic_compare_exchange_strong(&counter, &expected, per_thread);
  atomic_thread_fence(memory_order_acquire);
  __asm__ volatile("" : "+r"(expected) : : "memory");
  printf("%d %d %d %d\n", atomic_load(&counter), expected, started, weak_one());
  printf("%d %s\n", interpret((const unsigned char[]){0, 1, 0, 2}), describe(argc + 5));
  if (!setjmp(escape)) leave(1);
  puts("done");
}
