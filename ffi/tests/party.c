#include "party.h"

void check(bool holds, const char *condition, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s\n", file, line, condition);
    exit(1);
}

void outcome(HandfastError *error, int expected, const char *file, int line) {
    int code = error ? (int)error->code : 0;
    check(code == expected, error ? error->message.data : "it succeeded", file, line);
    handfast_free(error);
}

void party_open(Party *party, const char *address, const HandfastStoreKey *store_key) {
    memset(party, 0, sizeof *party);
    HandfastSigningKey root_key, leaf_key;
    SUCCEEDS(handfast_random(root_key.bytes, sizeof root_key.bytes));
    SUCCEEDS(handfast_random(leaf_key.bytes, sizeof leaf_key.bytes));

    HandfastWallet *wallet;
    HandfastPublicKey leaf;
    HandfastChain *chain;
    SUCCEEDS(handfast_wallet_new(HANDFAST_NOW, &root_key, handfast_string("Test"), &wallet));
    SUCCEEDS(handfast_public_key(&leaf_key, &leaf));
    SUCCEEDS(
        handfast_wallet_issue(wallet, HANDFAST_NOW, &leaf, handfast_string(address), NULL, &chain));

    HandfastOptions options = handfast_options_default();
    options.store_key = party->store_key = store_key;
    SUCCEEDS(handfast_agent_new(HANDFAST_NOW, NULL, *chain, &leaf_key, &options, &party->agent));
    SUCCEEDS(handfast_agent_root(party->agent, &party->root));
    handfast_free(chain);
    handfast_free(wallet);
}

void party_restart(Party *party) {
    HandfastRecordList records = {party->records, party->record_count};
    handfast_free(party->agent);
    SUCCEEDS(handfast_agent_load(HANDFAST_NOW, NULL, party->store_key, records, &party->agent));
}

static void erase(Party *party, size_t index) {
    free((void *)party->records[index].key.data);
    free((void *)party->records[index].value.data);
    party->records[index] = party->records[--party->record_count];
}

void party_close(Party *party) {
    handfast_free(party->agent);
    while (party->record_count) erase(party, 0);
}

static void *copy(const void *data, size_t len) { return memcpy(calloc(1, len + 1), data, len); }

static void store(Party *party, const HandfastChange *change) {
    for (size_t i = 0; i < party->record_count; i++) {
        if (strcmp(party->records[i].key.data, change->key.data) == 0) erase(party, i);
    }
    if (!change->value) return;
    CHECK(party->record_count < sizeof party->records / sizeof *party->records);
    party->records[party->record_count++] = (HandfastRecord){
        {copy(change->key.data, change->key.len), change->key.len},
        {copy(change->value->data, change->value->len), change->value->len},
    };
}

// NULL if there is nothing to release.
static HandfastOutput *commit(Party *party) {
    HandfastOutput *output = NULL;
    if (!party->store_key) {
        SUCCEEDS(handfast_agent_flush(party->agent, &output));
        return output;
    }
    HandfastBatch *batch;
    SUCCEEDS(handfast_agent_prepare(party->agent, &batch));
    if (!batch) return NULL;
    CHECK(batch->revision == ++party->revision);
    for (size_t i = 0; i < batch->changes.len; i++) store(party, &batch->changes.items[i]);
    SUCCEEDS(handfast_agent_confirm(party->agent, batch->revision, &output));
    handfast_free(batch);
    return output;
}

static void handle(Party *party, const HandfastNotice *notice) {
    if (notice->event.tag == HANDFAST_EVENT_BONDED) party->bonds++;
    if (notice->event.tag == HANDFAST_EVENT_MESSAGE) {
        HandfastBytes body = notice->event.body.message.body.bytes;
        snprintf(party->last_message, sizeof party->last_message, "%.*s", (int)body.len, body.data);
        party->messages++;
    }
    if (party->store_key) SUCCEEDS(handfast_agent_mark_handled(party->agent, notice->id));
}

static bool turn(Party *party, Party *peer) {
    HandfastOutput *output = commit(party);
    if (!output) return false;
    for (size_t i = 0; i < output->packets.len; i++) {
        SUCCEEDS(handfast_agent_receive(peer->agent, HANDFAST_NOW, output->packets.items[i].bytes));
    }
    for (size_t i = 0; i < output->prompts.len; i++) {
        const HandfastPrompt *prompt = &output->prompts.items[i];
        HandfastProof proof = {.tag = HANDFAST_PROOF_CODE, .body.code = {*prompt->code}};
        SUCCEEDS(handfast_agent_approve(party->agent, HANDFAST_NOW, &prompt->item, &proof));
    }
    for (size_t i = 0; i < output->events.len; i++) handle(party, &output->events.items[i]);
    bool busy = output->packets.len || output->prompts.len || output->events.len;
    handfast_free(output);
    return busy;
}

void settle(Party *alice, Party *bob) {
    while (turn(alice, bob) + turn(bob, alice)) continue;
}

void pair(Party *alice, Party *bob) {
    HandfastPairingCode *code;
    SUCCEEDS(handfast_agent_offer_code(alice->agent, HANDFAST_NOW, NULL, &code));
    SUCCEEDS(handfast_agent_enter_code(bob->agent, HANDFAST_NOW, *code, NULL));
    handfast_free(code);
    settle(alice, bob);
    CHECK(alice->bonds == 1 && bob->bonds == 1);
}
