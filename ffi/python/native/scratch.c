// Memory for the arguments of one call. Most calls fit on the stack.

#include "native.h"

struct Block {
    Block *next;
    size_t size;
    uint64_t words[];
};

// Called through a volatile pointer, so that the compiler cannot drop it.
static void *(*const volatile wipe)(void *, int, size_t) = memset;

void scratch_open(Scratch *scratch) {
    scratch->kept = NULL;
    scratch->blocks = NULL;
    scratch->used = 0;
}

void *scratch_alloc(Scratch *scratch, size_t size) {
    size_t words = size / sizeof(uint64_t) + 1;
    if (words <= Py_ARRAY_LENGTH(scratch->words) - scratch->used) {
        scratch->used += words;
        return memset(scratch->words + scratch->used - words, 0, size);
    }
    Block *block = PyMem_Calloc(1, sizeof(Block) + size);
    if (!block) return PyErr_NoMemory();
    block->next = scratch->blocks;
    block->size = size;
    scratch->blocks = block;
    return block->words;
}

PyObject *scratch_keep(Scratch *scratch, PyObject *object) {
    if (!object) return NULL;
    if (!scratch->kept) scratch->kept = PyList_New(0);
    bool kept = scratch->kept && PyList_Append(scratch->kept, object) == 0;
    Py_DECREF(object);
    return kept ? object : NULL;
}

void scratch_close(Scratch *scratch) {
    wipe(scratch->words, 0, scratch->used * sizeof(uint64_t));
    for (Block *block = scratch->blocks, *next; block; block = next) {
        next = block->next;
        wipe(block->words, 0, block->size);
        PyMem_Free(block);
    }
    Py_XDECREF(scratch->kept);
}
