// The clock and the fixtures of the C benchmark.

#ifndef TIMING_H
#define TIMING_H

#define _POSIX_C_SOURCE 200809L

#include <stdarg.h>
#include <time.h>
#include <unistd.h>

#include "../tests/party.h"

// Repeats the statement that follows, and prints the mean of its fastest round.
#define TIME(job, size) \
    for (Timer timer = {job, size, 0, 0, 0, 0, nanoseconds(), 1e18}; goes_on(&timer); timer.step++)

typedef struct {
    const char *job;
    size_t size, rounds;
    // Counted through all rounds: this step, the round's first, and the next to read the clock.
    size_t step, first, due;
    double start, least;
} Timer;

// What core/bench wrote, field by field.
typedef struct {
    HandfastString *fields;
    size_t count;
} Fixture;

static bool is_quick(void) { return getenv("QUICK") && *getenv("QUICK"); }

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static HandfastTimestamp in_an_hour(void) { return ((uint64_t)time(NULL) + 3600) * 1000; }

static bool goes_on(Timer *timer) {
    if (timer->step < timer->due) return true;
    size_t steps = timer->step - timer->first;
    double elapsed = nanoseconds() - timer->start, each = elapsed / (double)steps;
    timer->due = timer->step + steps / 4 + 1;
    if (!steps || elapsed < (is_quick() ? 1e7 : 1e8)) return true;
    if (each < timer->least) timer->least = each;
    timer->due = (timer->first = timer->step) + 1;
    timer->start = nanoseconds();
    if (++timer->rounds < (is_quick() ? 1 : 9)) return true;
    printf("%s\tc\t%zu\t%.0f\n", timer->job, timer->size, timer->least);
    return false;
}

static HandfastBytes as_bytes(HandfastString text) {
    return (HandfastBytes){(const uint8_t *)text.data, text.len};
}

static Fixture fixture(const char *format, ...) {
    char name[64];
    va_list values;
    va_start(values, format);
    vsnprintf(name, sizeof name, format, values);
    va_end(values);
    FILE *file = fopen(name, "rb");
    CHECK(file);
    Fixture read = {NULL, 0};
    for (uint8_t head[4]; fread(head, sizeof head, 1, file);) {
        size_t len = (size_t)(head[0] | head[1] << 8 | head[2] << 16 | head[3] << 24);
        char *data = calloc(1, len + 1);
        CHECK(fread(data, 1, len, file) == len);
        read.fields = realloc(read.fields, ++read.count * sizeof *read.fields);
        read.fields[read.count - 1] = (HandfastString){data, len};
    }
    fclose(file);
    return read;
}

static void fixture_free(Fixture file) {
    for (size_t i = 0; i < file.count; i++) free((void *)file.fields[i].data);
    free(file.fields);
}

#endif
