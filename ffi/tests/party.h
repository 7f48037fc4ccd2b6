// What the C tests and the benchmark share: a person with an agent, and perhaps a store.

#ifndef PARTY_H
#define PARTY_H

#include <handfast.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define SUCCEEDS(call) outcome(call, 0, __FILE__, __LINE__)
#define FAILS(code, call) outcome(call, HANDFAST_ERROR_##code, __FILE__, __LINE__)

void check(bool holds, const char *condition, const char *file, int line);
void outcome(HandfastError *error, int expected, const char *file, int line);

typedef struct {
    HandfastAgent *agent;
    HandfastRootId root;
    const HandfastStoreKey *store_key;  // NULL for an agent with no store
    HandfastRecord records[256];
    size_t record_count;
    uint64_t revision;
    int bonds, messages;
    char last_message[64];
} Party;

void party_open(Party *party, const char *address, const HandfastStoreKey *store_key);
// Replaces the agent by one loaded from the store.
void party_restart(Party *party);
void party_close(Party *party);

// Carries packets both ways and approves every prompt, until both agents are quiet.
void settle(Party *alice, Party *bob);
void pair(Party *alice, Party *bob);

void test_arguments(void);
void test_copies(void);
void test_journey(void);
void test_threads(void);

#endif
