// A description of every type and call in handfast.h, so that one piece of C can convert them all.
// The Python extension and the C step host are built on it.

#ifndef HANDFAST_TABLE_H
#define HANDFAST_TABLE_H

#include <string.h>

#include <handfast.h>

typedef enum {
    KIND_BOOL,
    KIND_U32,
    KIND_U64,
    KIND_NOW,  // `item`, which is a timestamp, or HANDFAST_NOW
    KIND_TIMESTAMP,
    KIND_DURATION,
    KIND_STRING,
    KIND_BYTES,
    KIND_UNTRUSTED,  // laid out as HandfastBytes
    KIND_ARRAY,      // `size` bytes
    KIND_ID,         // `size` bytes, with `parse` and `text`
    KIND_OPTION,     // NULL, or a pointer to `item`
    KIND_LIST,       // a List of `item`
    KIND_RECORD,     // `members` are its fields
    KIND_CHOICE,     // an int, the `number` of one of `members`
    KIND_UNION,      // the same int, and at that member's `offset` its record
    KIND_HANDLE,
} Kind;

typedef struct Type Type;

// A field, a variant or a parameter.
typedef struct {
    const char *name;
    const Type *type;
    size_t offset;
    int number;
} Member;

struct Type {
    const char *name;
    Kind kind;
    size_t size;
    const Type *item;
    const Member *members;
    size_t count;
    void (*fill)(void *record);  // with its defaults, if it has any
    HandfastError *(*parse)(HandfastString text, void *id);
    HandfastError *(*text)(const void *id, HandfastString **text);
};

typedef struct {
    const void *items;
    size_t len;
} List;

typedef struct {
    const char *name;    // as in vectors, such as "agent.send"
    const char *symbol;  // as in C, less the prefix, such as "agent_send"
    // `args` has a pointer to a value of each member's type.
    HandfastError *(*run)(void **args, void *out);
    const Member *members;  // a method's handle comes first, named "self"
    size_t count;
    const Type *result;  // NULL if there is none
    bool owned;          // `out` gets a pointer to free: to the result, or to an option's item
} Call;

extern const Type types[];
extern const size_t type_count;
extern const Call calls[];
extern const size_t call_count;

static inline const Type *type_named(const char *name) {
    for (size_t i = 0; i < type_count; i++) {
        if (strcmp(types[i].name, name) == 0) return &types[i];
    }
    return NULL;
}

// The member of a choice or a union that a result holds.
static inline const Member *member_held(const Type *type, const void *value) {
    const Member *member = type->members;
    while (member->number != *(const int *)value) member++;
    return member;
}

// Where the value of `call->result` is, once `run` has succeeded.
static inline const void *result_value(const Call *call, const void *out) {
    return call->owned && call->result->kind != KIND_OPTION ? *(void *const *)out : out;
}

// The rest is for table.c.

#define MEMBERS(...)                          \
    .members = (const Member[]){__VA_ARGS__}, \
    .count = sizeof((const Member[]){__VA_ARGS__}) / sizeof(Member)

#define THUNK(name, arguments)                                 \
    static HandfastError *run_##name(void **args, void *out) { \
        (void)args, (void)out;                                 \
        return handfast_##name arguments;                      \
    }

#define ID_FUNCTIONS(name)                                                     \
    static HandfastError *parse_##name(HandfastString text, void *id) {        \
        return handfast_##name##_parse(text, id);                              \
    }                                                                          \
    static HandfastError *text_##name(const void *id, HandfastString **text) { \
        return handfast_##name##_text(id, text);                               \
    }

#define DEFAULT_FUNCTION(name, Record) \
    static void fill_##name(void *record) { *(Record *)record = handfast_##name##_default(); }

#endif
