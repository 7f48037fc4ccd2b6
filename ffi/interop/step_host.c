// Answers one step a line through the C ABI. A step that is itself wrong ends the process.

#define _POSIX_C_SOURCE 200809L

#include <json-c/json.h>
#include <stdio.h>
#include <stdlib.h>

#include "table.h"

// Handles by name, and the memory of the current step's arguments.
static json_object *handles, *scratch;

static void require(bool holds, const char *fault, const char *name) {
    if (holds) return;
    fprintf(stderr, "step host: %s: %s\n", fault, name);
    exit(2);
}

// A JSON value that owns a pointer.
static json_object *owner(void *pointer, json_object_delete_fn *release) {
    json_object *object = json_object_new_object();
    json_object_set_userdata(object, pointer, release);
    return object;
}

static void release_handle(json_object *object, void *handle) {
    (void)object;
    handfast_free(handle);
}

// Exactly sized, so that the sanitizers see any read past the end.
static void *allocate(size_t size) {
    void *memory = calloc(1, size);
    json_object_array_add(scratch, owner(memory, json_object_free_userdata));
    return memory;
}

static HandfastString read_string(json_object *json) {
    require(json_object_is_type(json, json_type_string), "not text",
            json_object_to_json_string(json));
    return (HandfastString){json_object_get_string(json), (size_t)json_object_get_string_len(json)};
}

static HandfastBytes read_hex(json_object *json) {
    HandfastString hex = read_string(json);
    uint8_t *bytes = allocate(hex.len / 2);
    for (size_t i = 0; i < hex.len / 2; i++) {
        bytes[i] = (uint8_t)strtol((char[]){hex.data[2 * i], hex.data[2 * i + 1], 0}, NULL, 16);
    }
    return (HandfastBytes){bytes, hex.len / 2};
}

static const Member *member_named(const Member *members, size_t count, const char *name) {
    size_t i = 0;
    while (i < count && strcmp(members[i].name, name) != 0) i++;
    require(i < count, "unknown name", name);
    return &members[i];
}

static HandfastError *read_value(const Type *type, json_object *json, void *out);

static HandfastError *read_record(const Type *type, json_object *json, char *out) {
    if (type->fill) type->fill(out);
    json_object_object_foreach(json, name, value) {
        const Member *field = member_named(type->members, type->count, name);
        HandfastError *error = read_value(field->type, value, out + field->offset);
        if (error) return error;
    }
    return NULL;
}

static HandfastError *read_list(const Type *item, json_object *json, List *out) {
    out->len = json_object_array_length(json);
    char *items = allocate(out->len * item->size);
    out->items = items;
    HandfastError *error = NULL;
    for (size_t i = 0; !error && i < out->len; i++) {
        error = read_value(item, json_object_array_get_idx(json, i), items + i * item->size);
    }
    return error;
}

static HandfastError *read_value(const Type *type, json_object *json, void *out) {
    require(json || type->kind == KIND_OPTION || type->kind == KIND_NOW, "missing", type->name);
    const Member *member;
    HandfastBytes bytes;
    switch (type->kind) {
        case KIND_BOOL:
            *(bool *)out = json_object_get_boolean(json);
            break;
        case KIND_U32:
            *(uint32_t *)out = (uint32_t)json_object_get_uint64(json);
            break;
        case KIND_U64:
        case KIND_NOW:
        case KIND_TIMESTAMP:
        case KIND_DURATION:
            *(uint64_t *)out = json ? json_object_get_uint64(json) : HANDFAST_NOW;
            break;
        case KIND_STRING:
            *(HandfastString *)out = read_string(json);
            break;
        case KIND_BYTES:
        case KIND_UNTRUSTED:
            *(HandfastBytes *)out = read_hex(json);
            break;
        case KIND_ARRAY:
            bytes = read_hex(json);
            require(bytes.len == type->size, "C cannot pass this length", type->name);
            memcpy(out, bytes.data, bytes.len);
            break;
        case KIND_ID:
            return type->parse(read_string(json), out);
        case KIND_OPTION:
            *(void **)out = json ? allocate(type->item->size) : NULL;
            return json ? read_value(type->item, json, *(void **)out) : NULL;
        case KIND_LIST:
            return read_list(type->item, json, out);
        case KIND_RECORD:
            return read_record(type, json, out);
        case KIND_CHOICE:
            *(int *)out = member_named(type->members, type->count, read_string(json).data)->number;
            break;
        case KIND_UNION:
            member = member_named(type->members, type->count,
                                  read_string(json_object_object_get(json, "type")).data);
            json_object_object_del(json, "type");
            *(int *)out = member->number;
            return read_record(member->type, json, (char *)out + member->offset);
        case KIND_HANDLE:
            json = json_object_object_get(handles, read_string(json).data);
            require(json, "no such object", type->name);
            *(void **)out = json_object_get_userdata(json);
            break;
    }
    return NULL;
}

static json_object *write_string(const HandfastString *text) {
    require(text->data[text->len] == '\0', "no NUL after a result", "text");
    return json_object_new_string_len(text->data, (int)text->len);
}

static json_object *write_hex(const HandfastBytes *bytes) {
    char *hex = allocate(2 * bytes->len + 1);
    for (size_t i = 0; i < 2 * bytes->len; i++) {
        hex[i] = "0123456789abcdef"[bytes->data[i / 2] >> (i % 2 ? 0 : 4) & 15];
    }
    return json_object_new_string(hex);
}

static json_object *write_value(const Type *type, const void *value) {
    const Member *member;
    const List *list = value;
    HandfastString *text;
    json_object *json = NULL;
    switch (type->kind) {
        case KIND_BOOL:
            return json_object_new_boolean(*(const bool *)value);
        case KIND_U32:
            return json_object_new_uint64(*(const uint32_t *)value);
        case KIND_U64:
        case KIND_NOW:
        case KIND_TIMESTAMP:
        case KIND_DURATION:
            return json_object_new_uint64(*(const uint64_t *)value);
        case KIND_STRING:
            return write_string(value);
        case KIND_BYTES:
        case KIND_UNTRUSTED:
            return write_hex(value);
        case KIND_ARRAY:
            return write_hex(&(HandfastBytes){value, type->size});
        case KIND_ID:
            require(!type->text(value, &text), "no text", type->name);
            json = write_string(text);
            handfast_free(text);
            break;
        case KIND_OPTION:
            value = *(const void *const *)value;
            return value ? write_value(type->item, value) : NULL;
        case KIND_LIST:
            json = json_object_new_array();
            for (size_t i = 0; i < list->len; i++) {
                const char *item = (const char *)list->items + i * type->item->size;
                json_object_array_add(json, write_value(type->item, item));
            }
            break;
        case KIND_RECORD:
            json = json_object_new_object();
            for (size_t i = 0; i < type->count; i++) {
                member = &type->members[i];
                const char *field = (const char *)value + member->offset;
                json_object_object_add(json, member->name, write_value(member->type, field));
            }
            break;
        case KIND_CHOICE:
            return json_object_new_string(member_held(type, value)->name);
        case KIND_UNION:
            member = member_held(type, value);
            json = write_value(member->type, (const char *)value + member->offset);
            json_object_object_add(json, "type", json_object_new_string(member->name));
            break;
        case KIND_HANDLE:
            break;
    }
    return json;
}

static HandfastError *run(json_object *step, json_object **result) {
    const char *name = read_string(json_object_object_get(step, "call")).data;
    const Call *call = calls;
    while (call < calls + call_count && strcmp(call->name, name) != 0) call++;
    require(call < calls + call_count, "unknown call", name);

    json_object *given = json_object_object_get(step, "args");
    if (given) {
        json_object_object_foreach(given, key, value) {
            (void)value;
            member_named(call->members, call->count, key);
        }
    }
    void **args = allocate(call->count * sizeof *args);
    for (size_t i = 0; i < call->count; i++) {
        const Member *param = &call->members[i];
        json_object *json = strcmp(param->name, "self") ? json_object_object_get(given, param->name)
                                                        : json_object_object_get(step, "on");
        HandfastError *error = read_value(param->type, json, args[i] = allocate(param->type->size));
        if (error) return error;
    }
    void **out = call->result ? allocate(call->owned ? sizeof *out : call->result->size) : NULL;
    HandfastError *error = call->run(args, out);
    if (error || !out) return error;

    *result = write_value(call->result, result_value(call, out));
    if (call->owned) handfast_free(*out);
    if (call->result->kind == KIND_HANDLE) {
        const char *as = json_object_get_string(json_object_object_get(step, "as"));
        json_object_object_add(handles, as ? as : "", owner(*out, release_handle));
    }
    return NULL;
}

int main(void) {
    handles = json_object_new_object();
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0;) {
        scratch = json_object_new_array();
        json_object *step = json_tokener_parse(line), *answer = json_object_new_object();
        json_object *result = NULL;
        HandfastError *error = run(step, &result);
        if (error) {
            result = write_value(type_named("Details"), &error->details);
            json_object_object_add(result, "code",
                                   write_value(type_named("ErrorCode"), &error->code));
        }
        json_object_object_add(answer, error ? "error" : "returns", result);
        puts(json_object_to_json_string_ext(answer, JSON_C_TO_STRING_PLAIN));
        fflush(stdout);
        handfast_free(error);
        json_object_put(answer);
        json_object_put(step);
        json_object_put(scratch);
    }
    free(line);
    json_object_put(handles);
    return 0;
}
