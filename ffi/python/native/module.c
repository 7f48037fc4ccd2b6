// The module handfast._native: one function for each call, and what the package needs to load.

#include "native.h"

Class *classes;
static PyObject *make_refusal, *make_invalid;

// `self` is the call's index in the table.
static PyObject *run(PyObject *self, PyObject *const *values, Py_ssize_t count) {
    const Call *call = &calls[PyLong_AsSize_t(self)];
    if ((size_t)count != call->count) {
        return PyErr_Format(PyExc_TypeError, "%s takes %zu arguments", call->name, call->count);
    }
    Scratch scratch;
    scratch_open(&scratch);
    void **args = scratch_alloc(&scratch, call->count * sizeof *args);
    void *out = scratch_alloc(&scratch, call->result ? call->result->size + sizeof out : 0);
    bool ready = args && out;
    for (size_t i = 0; ready && i < call->count; i++) {
        const Member *param = &call->members[i];
        args[i] = scratch_alloc(&scratch, param->type->size);
        ready = args[i] && from_python(&scratch, param->name, param->type, values[i], args[i]);
    }
    PyObject *result = NULL;
    if (ready && succeeded(call->run(args, out))) {
        result =
            call->result ? to_python(call->result, result_value(call, out)) : Py_NewRef(Py_None);
        if (call->owned) handfast_free(*(void **)out);
    }
    scratch_close(&scratch);
    return result;
}

static bool raise_new(PyObject *exception) {
    if (exception) PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    return false;
}

bool succeeded(HandfastError *error) {
    if (!error) return true;
    PyObject *exception = PyObject_CallFunction(make_refusal, "sNNN", error->message.data,
                                                to_python(type_named("ErrorCode"), &error->code),
                                                to_python(type_named("Remedy"), &error->remedy),
                                                to_python(type_named("Details"), &error->details));
    handfast_free(error);
    return raise_new(exception);
}

bool raise_invalid(const char *name, const char *fault) {
    PyErr_Clear();
    PyObject *reason = PyUnicode_FromFormat("`%s` %s", name, fault);
    return raise_new(PyObject_CallFunction(make_invalid, "N", reason));
}

static PyObject *register_type(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    Class given;
    if (!PyArg_ParseTuple(args, "sO!O!", &name, &PyType_Type, &given.cls, &PyTuple_Type,
                          &given.members)) {
        return NULL;
    }
    const Type *type = type_named(name);
    if (!type) return PyErr_Format(PyExc_ImportError, "the extension has no type %s", name);
    classes[type - types] = (Class){Py_NewRef(given.cls), Py_NewRef(given.members)};
    Py_RETURN_NONE;
}

static PyObject *register_errors(PyObject *Py_UNUSED(module), PyObject *args) {
    if (!PyArg_ParseTuple(args, "OO", &make_refusal, &make_invalid)) return NULL;
    Py_INCREF(make_refusal);
    Py_INCREF(make_invalid);
    Py_RETURN_NONE;
}

static PyObject *field_default(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *record, *field;
    if (!PyArg_ParseTuple(args, "ss", &record, &field)) return NULL;
    const Type *type = type_named(record);
    for (size_t i = 0; type && type->fill && i < type->count; i++) {
        if (strcmp(type->members[i].name, field) != 0) continue;
        char *defaults = PyMem_Malloc(type->size);
        if (!defaults) return PyErr_NoMemory();
        type->fill(defaults);
        PyObject *value = to_python(type->members[i].type, defaults + type->members[i].offset);
        PyMem_Free(defaults);
        return value;
    }
    return PyErr_Format(PyExc_ImportError, "the extension has no default %s.%s", record, field);
}

static PyObject *close_handle(PyObject *Py_UNUSED(module), PyObject *capsule) {
    void *handle = PyCapsule_GetPointer(capsule, CAPSULE);
    if (!handle) return NULL;
    handfast_close(handle);
    Py_RETURN_NONE;
}

static bool add_call(PyObject *module, PyMethodDef *method, size_t index) {
    *method =
        (PyMethodDef){calls[index].symbol, (PyCFunction)(void (*)(void))run, METH_FASTCALL, NULL};
    PyObject *self = PyLong_FromSize_t(index);
    PyObject *function = self ? PyCFunction_NewEx(method, self, NULL) : NULL;
    bool added = PyModule_AddObjectRef(module, method->ml_name, function) == 0;
    Py_XDECREF(function);
    Py_XDECREF(self);
    return added;
}

PyMODINIT_FUNC PyInit__native(void) {
    static PyMethodDef functions[] = {
        {"register", register_type, METH_VARARGS, NULL},
        {"register_errors", register_errors, METH_VARARGS, NULL},
        {"default", field_default, METH_VARARGS, NULL},
        {"close", close_handle, METH_O, NULL},
        {0},
    };
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "handfast._native",
                                     .m_size = -1, .m_methods = functions};
    static PyMethodDef *methods;
    methods = PyMem_Calloc(call_count, sizeof *methods);
    classes = PyMem_Calloc(type_count, sizeof *classes);
    PyObject *module = methods && classes ? PyModule_Create(&definition) : PyErr_NoMemory();
    for (size_t i = 0; module && i < call_count; i++) {
        if (!add_call(module, &methods[i], i)) Py_CLEAR(module);
    }
    return module;
}
