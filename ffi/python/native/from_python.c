// Python values into C. A wrong type raises TypeError, and a wrong value `invalid_argument`.

#include "native.h"

static bool wrong_type(const char *name, const char *expected, PyObject *value) {
    PyObject *actual = PyType_GetName(Py_TYPE(value));
    if (actual) PyErr_Format(PyExc_TypeError, "`%s` must be %s, not %U", name, expected, actual);
    Py_XDECREF(actual);
    return false;
}

static bool read_number(const char *name, PyObject *value, uint64_t limit, uint64_t *out) {
    if (!PyLong_Check(value) || PyBool_Check(value)) return wrong_type(name, "int", value);
    *out = PyLong_AsUnsignedLongLong(value);
    return (!PyErr_Occurred() && *out <= limit) || raise_invalid(name, "is out of range");
}

static bool read_time(const char *name, const Type *type, PyObject *value, uint64_t *out) {
    PyObject *millis = PyObject_CallFunction(member_of(type, 1), "sO", name, value);
    bool read = millis && read_number(name, millis, UINT64_MAX, out);
    Py_XDECREF(millis);
    return read;
}

static bool read_string(const char *name, PyObject *value, HandfastString *out) {
    if (!PyUnicode_Check(value)) return wrong_type(name, "str", value);
    Py_ssize_t len = 0;
    out->data = PyUnicode_AsUTF8AndSize(value, &len);
    out->len = (size_t)len;
    return out->data || raise_invalid(name, "holds a lone surrogate");
}

// Any buffer but `bytes` is copied, since it could change before the call is made.
static bool read_bytes(Scratch *scratch, const char *name, PyObject *value, HandfastBytes *out) {
    if (PyBytes_Check(value)) {
        *out = (HandfastBytes){(uint8_t *)PyBytes_AsString(value), (size_t)PyBytes_Size(value)};
        return true;
    }
    if (!PyObject_CheckBuffer(value)) return wrong_type(name, "bytes", value);
    Py_buffer view;
    if (PyObject_GetBuffer(value, &view, PyBUF_FULL_RO) < 0) return false;
    uint8_t *copy = scratch_alloc(scratch, (size_t)view.len);
    *out = (HandfastBytes){copy, (size_t)view.len};
    bool read = copy && PyBuffer_ToContiguous(copy, &view, view.len, 'C') == 0;
    PyBuffer_Release(&view);
    return read;
}

static bool read_untrusted(Scratch *scratch, const char *name, const Type *type, PyObject *value,
                           HandfastBytes *out) {
    PyObject *bytes = scratch_keep(scratch, PyObject_GetAttr(value, member_of(type, 0)));
    return bytes && read_bytes(scratch, name, bytes, out);
}

// A `str`, or what a peer wrote. The library checks that it is UTF-8.
static bool read_text(Scratch *scratch, const char *name, PyObject *value, HandfastString *out) {
    const Type *untrusted = PyUnicode_Check(value) ? NULL : type_named("Untrusted");
    if (!untrusted || !PyObject_TypeCheck(value, class_of(untrusted))) {
        return read_string(name, value, out);
    }
    HandfastBytes bytes;
    if (!read_untrusted(scratch, name, untrusted, value, &bytes)) return false;
    *out = (HandfastString){(const char *)bytes.data, bytes.len};
    return true;
}

static bool read_array(Scratch *scratch, const char *name, size_t size, PyObject *value,
                       void *out) {
    HandfastBytes bytes;
    if (!read_bytes(scratch, name, value, &bytes)) return false;
    if (bytes.len != size) {
        char fault[48];
        PyOS_snprintf(fault, sizeof fault, "must be %zu bytes", size);
        return raise_invalid(name, fault);
    }
    memcpy(out, bytes.data, size);
    return true;
}

static bool read_list(Scratch *scratch, const char *name, const Type *item, PyObject *value,
                      List *out) {
    if (PyUnicode_Check(value) || PyObject_CheckBuffer(value) || !PySequence_Check(value)) {
        return wrong_type(name, "a list or a tuple", value);
    }
    PyObject *tuple = scratch_keep(scratch, PySequence_Tuple(value));
    if (!tuple) return false;
    out->len = (size_t)PyTuple_Size(tuple);
    char *items = scratch_alloc(scratch, out->len * item->size);
    if (!items) return false;
    out->items = items;
    for (size_t i = 0; i < out->len; i++) {
        PyObject *element = PyTuple_GetItem(tuple, (Py_ssize_t)i);
        if (!from_python(scratch, name, item, element, items + i * item->size)) return false;
    }
    return true;
}

static bool read_record(Scratch *scratch, const Type *type, PyObject *value, char *out) {
    for (size_t i = 0; i < type->count; i++) {
        const Member *field = &type->members[i];
        PyObject *held = scratch_keep(scratch, PyObject_GetAttr(value, member_of(type, i)));
        if (!held || !from_python(scratch, field->name, field->type, held, out + field->offset)) {
            return false;
        }
    }
    return true;
}

static bool read_choice(const char *name, const Type *type, PyObject *value, int *out) {
    if (!PyUnicode_Check(value)) return wrong_type(name, type->name, value);
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        *out = member->number;
        if (PyUnicode_CompareWithASCIIString(value, member->name) == 0) return true;
    }
    return raise_invalid(name, "is not a value of its enum");
}

static bool read_union(Scratch *scratch, const char *name, const Type *type, PyObject *value,
                       char *out) {
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        if (PyObject_TypeCheck(value, class_of(member->type))) {
            *(int *)out = member->number;
            return read_record(scratch, member->type, value, out + member->offset);
        }
    }
    return wrong_type(name, type->name, value);
}

bool from_python(Scratch *scratch, const char *name, const Type *type, PyObject *value, void *out) {
    uint64_t number;
    HandfastString text;
    switch (type->kind) {
        case KIND_BOOL:
            *(bool *)out = value == Py_True;
            return PyBool_Check(value) || wrong_type(name, "bool", value);
        case KIND_U32:
            if (!read_number(name, value, UINT32_MAX, &number)) return false;
            *(uint32_t *)out = (uint32_t)number;
            return true;
        case KIND_U64:
            return read_number(name, value, UINT64_MAX, out);
        case KIND_NOW:
            *(uint64_t *)out = HANDFAST_NOW;
            return value == Py_None || read_time(name, type->item, value, out);
        case KIND_TIMESTAMP:
        case KIND_DURATION:
            return read_time(name, type, value, out);
        case KIND_STRING:
            return read_text(scratch, name, value, out);
        case KIND_BYTES:
            return read_bytes(scratch, name, value, out);
        case KIND_UNTRUSTED:
            if (!PyObject_TypeCheck(value, class_of(type))) break;
            return read_untrusted(scratch, name, type, value, out);
        case KIND_ARRAY:
            return read_array(scratch, name, type->size, value, out);
        case KIND_ID:
            return read_string(name, value, &text) && read_id(type, value, text, out);
        case KIND_OPTION:
            if (value == Py_None) return true;
            out = *(void **)out = scratch_alloc(scratch, type->item->size);
            return out && from_python(scratch, name, type->item, value, out);
        case KIND_LIST:
            return read_list(scratch, name, type->item, value, out);
        case KIND_RECORD:
            if (!PyObject_TypeCheck(value, class_of(type))) break;
            return read_record(scratch, type, value, out);
        case KIND_CHOICE:
            return read_choice(name, type, value, out);
        case KIND_UNION:
            return read_union(scratch, name, type, value, out);
        case KIND_HANDLE:
            return (*(void **)out = PyCapsule_GetPointer(value, CAPSULE)) != NULL;
    }
    return wrong_type(name, type->name, value);
}
