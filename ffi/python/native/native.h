// The extension converts values between Python and the C ABI, by the table of types and calls.
// It holds the GIL throughout.

#ifndef HANDFAST_NATIVE_H
#define HANDFAST_NATIVE_H

#include <Python.h>

#include "table.h"

// What Python registered for a type.
typedef struct {
    PyObject *cls;
    // A record's attribute names, a choice's values, or for time its two converters. A variant's
    // names are followed by one more name and its value, which say what it is.
    PyObject *members;
} Class;

extern Class *classes;

static inline PyObject *member_of(const Type *type, size_t index) {
    return PyTuple_GetItem(classes[type - types].members, (Py_ssize_t)index);
}

static inline PyTypeObject *class_of(const Type *type) {
    return (PyTypeObject *)classes[type - types].cls;
}

// What one call's arguments point into.
typedef struct Block Block;
typedef struct {
    PyObject *kept;
    Block *blocks;
    size_t used;
    uint64_t words[64];
} Scratch;

void scratch_open(Scratch *scratch);
// Zeroed memory, or NULL with an exception set.
void *scratch_alloc(Scratch *scratch, size_t size);
// Takes over a new reference until the call ends. Passes NULL through.
PyObject *scratch_keep(Scratch *scratch, PyObject *object);
// Wipes the memory, which may hold keys.
void scratch_close(Scratch *scratch);

// Each of these gives false or NULL with an exception set if it fails.
bool from_python(Scratch *scratch, const char *name, const Type *type, PyObject *value, void *out);
PyObject *to_python(const Type *type, const void *value);
// `text` is what `value` holds.
bool read_id(const Type *type, PyObject *value, HandfastString text, void *out);
PyObject *write_id(const Type *type, const void *id);
// Raises and frees the error, if there is one.
bool succeeded(HandfastError *error);
bool raise_invalid(const char *name, const char *fault);

#define CAPSULE "handfast.handle"

#endif
