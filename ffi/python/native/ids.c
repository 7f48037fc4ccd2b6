// Ids cross as text. For a root that is base 58, which costs about as much as sealing a message, so
// the conversions for recent peers are kept. Each has one place, which the next may take over.

#include "native.h"

enum { PLACES = 256 };

typedef struct {
    PyObject *text;
    HandfastRootId root;
} Known;

static Known by_text[PLACES], by_bytes[PLACES];

static bool is_root(const Type *type) {
    static const Type *root;
    if (!root) root = type_named("RootId");
    return type == root;
}

static void keep(Known *place, PyObject *text, const void *root) {
    Py_XDECREF(place->text);
    *place = (Known){Py_NewRef(text), *(const HandfastRootId *)root};
}

bool read_id(const Type *type, PyObject *value, HandfastString text, void *out) {
    // A subclass of `str` could hash, and be freed, with code of its own.
    if (!is_root(type) || !PyUnicode_CheckExact(value)) return succeeded(type->parse(text, out));
    Known *place = &by_text[(size_t)PyObject_Hash(value) % PLACES];
    if (!place->text || PyUnicode_Compare(place->text, value) != 0) {
        if (!succeeded(type->parse(text, out))) return false;
        keep(place, value, out);
    }
    *(HandfastRootId *)out = place->root;
    return true;
}

PyObject *write_id(const Type *type, const void *id) {
    Known *place = is_root(type) ? &by_bytes[*(const uint8_t *)id % PLACES] : NULL;
    if (place && place->text && memcmp(&place->root, id, sizeof place->root) == 0) {
        return Py_NewRef(place->text);
    }
    HandfastString *text;
    if (!succeeded(type->text(id, &text))) return NULL;
    PyObject *string = PyUnicode_FromStringAndSize(text->data, (Py_ssize_t)text->len);
    handfast_free(text);
    if (place && string) keep(place, string, id);
    return string;
}
