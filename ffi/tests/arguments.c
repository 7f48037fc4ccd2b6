// What a C caller can get wrong gives an error, and changes nothing.

#include "party.h"

#define REFUSED(reason, call) refused(reason, call, __LINE__)

static void refused(const char *reason, HandfastError *error, int line) {
    check(error && error->details.reason, "no reason", __FILE__, line);
    check(!strcmp(error->details.reason->data, reason), error->message.data, __FILE__, line);
    outcome(error, HANDFAST_ERROR_INVALID_ARGUMENT, __FILE__, line);
}

static void test_pointers_and_lengths(Party *alice, const HandfastRootId *peer) {
    HandfastAgent *agent = alice->agent;
    HandfastMessageId id = {{7}}, before = id;
    HandfastBytes body = {(const uint8_t *)"hi", 2}, missing = {NULL, 2};
    HandfastBytes endless = {body.data, SIZE_MAX};

    REFUSED("`agent` is NULL", handfast_agent_send(NULL, HANDFAST_NOW, peer, body, &id));
    REFUSED("`peer` is NULL", handfast_agent_send(agent, HANDFAST_NOW, NULL, body, &id));
    REFUSED("`body` is NULL", handfast_agent_send(agent, HANDFAST_NOW, peer, missing, &id));
    REFUSED("`out` is NULL", handfast_agent_send(agent, HANDFAST_NOW, peer, body, NULL));
    REFUSED("`body` has an impossible length",
            handfast_agent_send(agent, HANDFAST_NOW, peer, endless, &id));
    REFUSED("`buffer` is NULL", handfast_random(NULL, 32));
    CHECK(memcmp(&id, &before, sizeof id) == 0);

    HandfastStoreKey key = {{0}};
    HandfastRecord record = {handfast_string("head"), missing};
    REFUSED("`value` is NULL",
            handfast_agent_load(0, NULL, &key, (HandfastRecordList){&record, 1}, &agent));
    REFUSED(
        "`records` has an impossible length",
        handfast_agent_load(0, NULL, &key, (HandfastRecordList){&record, SIZE_MAX / 8}, &agent));
    CHECK(agent == alice->agent);

    HandfastDigest digest;
    SUCCEEDS(handfast_digest((HandfastBytes){NULL, 0}, &digest));
    CHECK(digest.bytes[0] == 0xe3 && digest.bytes[31] == 0x55);
    handfast_free(NULL);
    handfast_close(NULL);
}

static void test_text_and_enums(HandfastAgent *agent) {
    HandfastAddress *address = NULL;
    REFUSED("`text` is NULL", handfast_parse_address(handfast_string(NULL), &address));
    REFUSED("`text` is not UTF-8", handfast_parse_address(handfast_string("\xc0\xaf"), &address));
    CHECK(address == NULL);

    HandfastItemId item = {{0}};
    HandfastProof proof;
    memset(&proof, 0, sizeof proof);
    REFUSED("`proof` is not a value of its enum", handfast_agent_approve(agent, 0, &item, &proof));
    memset(&proof, 0x7f, sizeof proof);
    REFUSED("`proof` is not a value of its enum", handfast_agent_approve(agent, 0, &item, &proof));

    HandfastPairingCode *code;
    HandfastProposal proposal = handfast_proposal_default();
    memset(&proposal.single_negotiation, 2, 1);
    SUCCEEDS(handfast_agent_offer_code(agent, HANDFAST_NOW, NULL, &code));
    REFUSED("`single_negotiation` is neither true nor false",
            handfast_agent_enter_code(agent, HANDFAST_NOW, *code, &proposal));
    handfast_free(code);
}

static void test_handles(void) {
    HandfastArtifactWriter *writer;
    HandfastRootId root;
    uint64_t progress;
    SUCCEEDS(handfast_artifact_writer_new(NULL, &writer));
    REFUSED("`agent` is not this type of handle", handfast_agent_root((void *)writer, &root));
    handfast_close(writer);
    handfast_close(writer);
    FAILS(CLOSED, handfast_artifact_writer_progress(writer, &progress));
    handfast_free(writer);
}

static void test_an_error_has_its_details(void) {
    HandfastJson *json;
    HandfastError *error =
        handfast_canonical_json((HandfastBytes){(const uint8_t *)"[1,]", 4}, &json);
    CHECK(error && error->code == HANDFAST_ERROR_JSON_SYNTAX);
    CHECK(strcmp(error->name.data, "json_syntax") == 0);
    CHECK(error->details.position && *error->details.position == 4 && !error->details.limit);
    handfast_free(error);
}

void test_arguments(void) {
    Party alice, bob;
    party_open(&alice, "https://relay.example/alice", NULL);
    party_open(&bob, "https://relay.example/bob", NULL);
    pair(&alice, &bob);

    test_pointers_and_lengths(&alice, &bob.root);
    test_text_and_enums(alice.agent);
    test_handles();
    test_an_error_has_its_details();
    settle(&alice, &bob);
    CHECK(bob.messages == 0);

    party_close(&alice);
    party_close(&bob);
}
