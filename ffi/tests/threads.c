// Calls on one handle take turns.

#include <pthread.h>

#include "party.h"

enum { THREADS = 4, MESSAGES_EACH = 25 };

static Party alice, bob;

static void *send_messages(void *unused) {
    HandfastMessageId id;
    HandfastBytes body = {(const uint8_t *)"hello", 5};
    for (int i = 0; i < MESSAGES_EACH; i++) {
        SUCCEEDS(handfast_agent_send(alice.agent, HANDFAST_NOW, &bob.root, body, &id));
    }
    return unused;
}

void test_threads(void) {
    party_open(&alice, "https://relay.example/alice", NULL);
    party_open(&bob, "https://relay.example/bob", NULL);
    pair(&alice, &bob);

    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        CHECK(!pthread_create(&threads[i], NULL, send_messages, NULL));
    for (int i = 0; i < THREADS; i++) CHECK(!pthread_join(threads[i], NULL));
    settle(&alice, &bob);
    CHECK(bob.messages == THREADS * MESSAGES_EACH);

    party_close(&alice);
    party_close(&bob);
}
