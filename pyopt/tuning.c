// Two savings that Python code cannot ask CPython for. Only a compiled install has this module.

#include <Python.h>

#if defined(__linux__) && defined(__GLIBC__)
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ARENA = 1 << 20, HUGE_PAGE = 2 * ARENA };

static PyObjectArenaAllocator usual;
static char *heap;   // where malloc's heap ended when we took over
static char *spare;  // the unused half of the latest huge page

// The kernel gives huge pages only to memory that is aligned, and advised before it is touched.
static void *allocate_arena(void *context, size_t size) {
    if (size != ARENA)
        return usual.alloc(context, size);
    char *arena = spare;
    spare = NULL;
    if (arena)
        return arena;
    char *mapped = usual.alloc(context, 2 * HUGE_PAGE);
    if (!mapped)
        return usual.alloc(context, size);
    size_t before = -(uintptr_t)mapped % HUGE_PAGE;
    arena = mapped + before;
    munmap(mapped, before);
    munmap(arena + HUGE_PAGE, HUGE_PAGE - before);
    madvise(arena, HUGE_PAGE, MADV_HUGEPAGE);
    madvise(heap, (char *)sbrk(0) - heap, MADV_HUGEPAGE);  // it grows well ahead of its use
    spare = arena + ARENA;
    return arena;
}

static void take_over_arenas(void) {
    if (heap)
        return;
    heap = sbrk(0);
    mallopt(M_TOP_PAD, 16 * HUGE_PAGE);
    mallopt(M_MMAP_THRESHOLD, 16 * HUGE_PAGE);  // as far as it would adapt, were there no padding
    PyObject_GetArenaAllocator(&usual);
    PyObject_SetArenaAllocator(&(PyObjectArenaAllocator){usual.ctx, allocate_arena, usual.free});
}
#else
static void take_over_arenas(void) {}
#endif

static PyObject *use_huge_pages(PyObject *module, PyObject *no_arguments) {
    take_over_arenas();
    Py_RETURN_NONE;
}

static PyObject *bare_subclass(PyObject *module, PyObject *bases) {
    static PyType_Slot no_slots[] = {{0}};
    static PyType_Spec spec = {"pyopt.Bare", 0, 0, Py_TPFLAGS_BASETYPE, no_slots};
    return PyType_FromSpecWithBases(&spec, bases);
}

static PyMethodDef functions[] = {
    {"use_huge_pages", use_huge_pages, METH_NOARGS},
    {"bare_subclass", bare_subclass, METH_O},
    {0},
};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "pyopt.tuning", .m_methods = functions};

PyMODINIT_FUNC PyInit_tuning(void) { return PyModuleDef_Init(&definition); }
