// A host with a store pairs, restarts and talks, with typed functions alone.

#include "party.h"

void test_journey(void) {
    HandfastStoreKey store_key, wrong_key = {{0}};
    SUCCEEDS(handfast_random(store_key.bytes, sizeof store_key.bytes));
    Party alice, bob;
    party_open(&alice, "https://relay.example/alice", &store_key);
    party_open(&bob, "https://relay.example/bob", &store_key);
    pair(&alice, &bob);

    party_restart(&alice);
    party_restart(&bob);
    HandfastMessageId id;
    HandfastBytes body = {(const uint8_t *)"still here", 10};
    SUCCEEDS(handfast_agent_send(alice.agent, HANDFAST_NOW, &bob.root, body, &id));
    settle(&alice, &bob);
    CHECK(bob.messages == 1 && strcmp(bob.last_message, "still here") == 0);

    HandfastAgent *agent = NULL;
    HandfastRecordList records = {alice.records, alice.record_count};
    FAILS(STORE_KEY, handfast_agent_load(HANDFAST_NOW, NULL, &wrong_key, records, &agent));
    CHECK(agent == NULL);

    // A result outlives the handle that it came from.
    HandfastContactList *contacts;
    SUCCEEDS(handfast_agent_contacts(alice.agent, &contacts));
    party_close(&alice);
    CHECK(contacts->len == 1);
    CHECK(memcmp(&contacts->items[0].peer, &bob.root, sizeof bob.root) == 0);
    handfast_free(contacts);
    party_close(&bob);
}
