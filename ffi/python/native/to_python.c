// C values into Python.

#include "native.h"

// Steals `value`. Records are frozen, so this goes round their own __setattr__.
static PyObject *with_attribute(PyObject *object, PyObject *name, PyObject *value) {
    if (!value || PyObject_GenericSetAttr(object, name, value) < 0) Py_CLEAR(object);
    Py_XDECREF(value);
    return object;
}

static PyObject *write_string(const HandfastString *text) {
    return PyUnicode_FromStringAndSize(text->data, (Py_ssize_t)text->len);
}

static PyObject *write_bytes(const HandfastBytes *bytes) {
    return PyBytes_FromStringAndSize((const char *)bytes->data, (Py_ssize_t)bytes->len);
}

static PyObject *write_time(const Type *type, const uint64_t *millis) {
    return PyObject_CallFunction(member_of(type, 0), "K", (unsigned long long)*millis);
}

// Results are immutable trees, so they are in no cycle. Left tracked, a long list of them would
// have the collector walk the whole heap again and again while it is built.
static PyObject *untracked(PyObject *object) {
    if (object && PyObject_GC_IsTracked(object)) PyObject_GC_UnTrack(object);
    return object;
}

static PyObject *write_list(const Type *item, const List *list) {
    PyObject *tuple = PyTuple_New((Py_ssize_t)list->len);
    for (size_t i = 0; tuple && i < list->len; i++) {
        PyObject *element = to_python(item, (const char *)list->items + i * item->size);
        if (!element || PyTuple_SetItem(tuple, (Py_ssize_t)i, element) < 0) Py_CLEAR(tuple);
    }
    return untracked(tuple);
}

static PyObject *write_record(const Type *type, const char *value) {
    PyObject *record = PyType_GenericAlloc(class_of(type), 0);
    for (size_t i = 0; record && i < type->count; i++) {
        const Member *field = &type->members[i];
        PyObject *held = to_python(field->type, value + field->offset);
        record = with_attribute(record, member_of(type, i), held);
    }
    return untracked(record);
}

static PyObject *write_variant(const Member *variant, const char *value) {
    const Type *type = variant->type;
    PyObject *record = write_record(type, value + variant->offset);
    if (!record) return NULL;
    PyObject *tag = Py_XNewRef(member_of(type, type->count + 1));
    return with_attribute(record, member_of(type, type->count), tag);
}

static PyObject *write_untrusted(const Type *type, const HandfastBytes *bytes) {
    PyObject *object = PyType_GenericAlloc(class_of(type), 0);
    if (!object) return NULL;
    return untracked(with_attribute(object, member_of(type, 0), write_bytes(bytes)));
}

static void free_handle(PyObject *capsule) {
    handfast_free(PyCapsule_GetPointer(capsule, CAPSULE));
}

PyObject *to_python(const Type *type, const void *value) {
    const HandfastString *text;
    PyObject *object;
    switch (type->kind) {
        case KIND_BOOL:
            return PyBool_FromLong(*(const bool *)value);
        case KIND_U32:
            return PyLong_FromUnsignedLong(*(const uint32_t *)value);
        case KIND_U64:
        case KIND_NOW:
            return PyLong_FromUnsignedLongLong(*(const uint64_t *)value);
        case KIND_TIMESTAMP:
        case KIND_DURATION:
            return write_time(type, value);
        case KIND_STRING:
            // Only untrusted text has a class.
            if (!class_of(type)) return write_string(value);
            text = value;
            return write_untrusted(type, &(HandfastBytes){(const uint8_t *)text->data, text->len});
        case KIND_BYTES:
            return write_bytes(value);
        case KIND_UNTRUSTED:
            return write_untrusted(type, value);
        case KIND_ARRAY:
            return write_bytes(&(HandfastBytes){value, type->size});
        case KIND_ID:
            return write_id(type, value);
        case KIND_OPTION:
            value = *(const void *const *)value;
            return value ? to_python(type->item, value) : Py_NewRef(Py_None);
        case KIND_LIST:
            return write_list(type->item, value);
        case KIND_RECORD:
            return write_record(type, value);
        case KIND_CHOICE:
            return Py_XNewRef(member_of(type, (size_t)(member_held(type, value) - type->members)));
        case KIND_UNION:
            return write_variant(member_held(type, value), value);
        case KIND_HANDLE:
            object = PyCapsule_New(*(void *const *)value, CAPSULE, free_handle);
            if (!object) handfast_free(*(void *const *)value);
            return object;
    }
    Py_UNREACHABLE();
}
