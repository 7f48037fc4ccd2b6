// Prints C's rows of bench.tsv, short of their peers, given the folder of fixtures. The jobs and
// the rounds are those of core/bench.

#include "timing.h"

enum { MEBIBYTE = 1 << 20, PIECE = 1 << 18, LARGEST = 32 * MEBIBYTE, MINUTE = 60000, PAIRS = 64 };

#define TEXT(literal) {literal, sizeof literal - 1}
#define LIST(array) {array, sizeof array / sizeof *array}

static uint8_t noise[LARGEST];
static const HandfastStoreKey store_key = {{7}};

static void bond(Party *alice, Party *bob, const HandfastStoreKey *key) {
    party_open(alice, "https://relay.example/alice", key);
    party_open(bob, "https://relay.example/bob", key);
    pair(alice, bob);
}

static void part(Party *alice, Party *bob) {
    party_close(alice);
    party_close(bob);
}

static bool is_noise(HandfastBytes bytes, size_t offset) {
    return !bytes.len || memcmp(bytes.data, noise + offset, bytes.len) == 0;
}

// Releases the batch that is prepared, which is written nowhere.
static HandfastOutput *confirm(Party *party, HandfastBatch *batch) {
    HandfastOutput *output;
    SUCCEEDS(handfast_agent_confirm(party->agent, batch->revision, &output));
    for (size_t i = 0; i < output->events.len; i++) {
        SUCCEEDS(handfast_agent_mark_handled(party->agent, output->events.items[i].id));
    }
    handfast_free(batch);
    return output;
}

// Gives the bytes carried, and counts the messages of `size` bytes that `from` had received.
static size_t forward(Party *from, Party *to, HandfastTimestamp now, size_t size) {
    HandfastOutput *output;
    if (from->store_key) {
        HandfastBatch *batch;
        SUCCEEDS(handfast_agent_prepare(from->agent, &batch));
        if (!batch) return 0;
        output = confirm(from, batch);
    } else {
        SUCCEEDS(handfast_agent_flush(from->agent, &output));
    }
    size_t carried = 0;
    for (size_t i = 0; i < output->packets.len; i++) {
        SUCCEEDS(handfast_agent_receive(to->agent, now, output->packets.items[i].bytes));
        carried += output->packets.items[i].bytes.len;
    }
    for (size_t i = 0; i < output->events.len; i++) {
        const HandfastEvent *event = &output->events.items[i].event;
        if (event->tag != HANDFAST_EVENT_MESSAGE) continue;
        HandfastBytes body = event->body.message.body.bytes;
        from->messages += body.len == size && is_noise(body, 0);
    }
    handfast_free(output);
    return carried;
}

// Gives the bytes that Bob sent back.
static size_t deliver(Party *alice, Party *bob, HandfastTimestamp now, size_t size) {
    HandfastMessageId id;
    SUCCEEDS(handfast_agent_send(alice->agent, now, &bob->root, (HandfastBytes){noise, size}, &id));
    size_t replied = 0, last = 1;
    bob->messages = 0;
    while (last && forward(alice, bob, now, size)) replied += last = forward(bob, alice, now, size);
    CHECK(bob->messages == 1);
    return replied;
}

static void stream(const char *job, size_t size, const HandfastStoreKey *key) {
    Party alice, bob;
    bond(&alice, &bob, key);
    TIME(job, size) deliver(&alice, &bob, HANDFAST_NOW, size);
    part(&alice, &bob);
}

static void rekey(void) {
    Party alice, bob;
    bond(&alice, &bob, NULL);
    HandfastTimestamp now = in_an_hour();
    TIME("rekey", 0) CHECK(deliver(&alice, &bob, now += 10 * MINUTE, 5) > 1120);
    part(&alice, &bob);
}

static void pairing(void) {
    static Party alices[PAIRS], bobs[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) bond(&alices[i], &bobs[i], NULL);
    TIME("pairing", 0) {
        Party *alice = &alices[timer.step % PAIRS], *bob = &bobs[timer.step % PAIRS];
        alice->bonds = bob->bonds = 0;
        pair(alice, bob);
    }
    for (size_t i = 0; i < PAIRS; i++) part(&alices[i], &bobs[i]);
}

static void load(size_t bonds) {
    Fixture file = fixture("load-%zu", bonds);
    HandfastStoreKey key;
    memcpy(key.bytes, file.fields[0].data, sizeof key.bytes);
    HandfastRecord *records = calloc(file.count / 2, sizeof *records);
    for (size_t i = 0; i < file.count / 2; i++) {
        records[i] = (HandfastRecord){file.fields[2 * i + 1], as_bytes(file.fields[2 * i + 2])};
    }
    TIME("load", bonds) {
        HandfastAgent *agent;
        HandfastContactList *contacts;
        HandfastRecordList all = {records, file.count / 2};
        SUCCEEDS(handfast_agent_load(HANDFAST_NOW, NULL, &key, all, &agent));
        double loaded = nanoseconds();
        SUCCEEDS(handfast_agent_contacts(agent, &contacts));
        CHECK(contacts->len == bonds);
        handfast_free(contacts);
        handfast_free(agent);
        timer.start += nanoseconds() - loaded;
    }
    free(records);
    fixture_free(file);
}

static void grant(bool warm) {
    Fixture file = fixture("grants");
    const HandfastString *field = file.fields, read = TEXT("read"), plan = TEXT("docs/plan");
    HandfastTimestamp start = strtoull(field[0].data, NULL, 10), now = start + 2 * MINUTE;
    HandfastRootId root;
    SUCCEEDS(handfast_root_id_parse(field[1], &root));
    HandfastGrantVerifier *verifier = NULL;
    TIME(warm ? "grant-warm" : "grant-cold", 3) {
        // A verifier finds each grant new, and accepts each proof, only once.
        size_t at = 3 * timer.step % (file.count - 4) + 4;
        if (at == 4) {
            handfast_free(verifier);
            SUCCEEDS(handfast_grant_verifier_new(start, &root, field[2], field[3], &verifier));
        }
        HandfastHttpHeader headers[] = {{TEXT("Authorization"), field[at + 1]},
                                        {TEXT("DPoP"), field[at + 2]}};
        HandfastHttpRequest request = {
            TEXT("GET"), TEXT("https://api.example/docs/plan"), LIST(headers), {NULL, 0}};
        HandfastCaller *caller = NULL;
        HandfastGrant *found = NULL;
        SUCCEEDS(
            warm ? handfast_grant_verifier_authorize(verifier, now, &request, read, plan, &caller)
                 : handfast_grant_verifier_verify(verifier, now, field[at], &found));
        CHECK((warm ? &caller->grant : found)->links.len == 3);
        handfast_free(caller);
        handfast_free(found);
    }
    handfast_free(verifier);
    fixture_free(file);
}

static void chain(void) {
    Party alice;
    party_open(&alice, "https://relay.example/alice", NULL);
    HandfastChain *pem, *verified;
    HandfastBytesList *certificates;
    SUCCEEDS(handfast_agent_chain(alice.agent, &pem));
    SUCCEEDS(handfast_read_certificates(as_bytes(*pem), &certificates));
    TIME("chain", 2) {
        SUCCEEDS(handfast_verify_chain(HANDFAST_NOW, *certificates, &alice.root, NULL, &verified));
        CHECK(strcmp(verified->data, pem->data) == 0);
        handfast_free(verified);
    }
    handfast_free(certificates);
    handfast_free(pem);
    party_close(&alice);
}

static void consent(const char *job, size_t size) {
    Fixture file = fixture("%s-%zu", job, size);
    HandfastRootId roots[64];
    HandfastExpectedConsent expected = {.roots = {roots, file.count - 1}, .context = TEXT("bench")};
    for (size_t i = 1; i < file.count; i++) {
        SUCCEEDS(handfast_root_id_parse(file.fields[i], &roots[i - 1]));
    }
    TIME(job, size) {
        HandfastConsent *given;
        SUCCEEDS(handfast_verify_consent(HANDFAST_NOW, file.fields[0], &expected, &given));
        CHECK(given->approvers.len == expected.roots.len);
        handfast_free(given);
    }
    fixture_free(file);
}

static void audit_commit(void) {
    Party alice;
    party_open(&alice, "https://relay.example/alice", &store_key);
    HandfastPolicy looser = handfast_policy_default();
    looser.accept_requests = true;
    TIME("audit-commit", 1) {
        HandfastItemId *item;
        HandfastBatch *batch;
        SUCCEEDS(handfast_agent_set_policy(alice.agent, HANDFAST_NOW, &looser, &item));
        SUCCEEDS(handfast_agent_decline(alice.agent, HANDFAST_NOW, item));
        SUCCEEDS(handfast_agent_prepare(alice.agent, &batch));
        bool logged = false;
        for (size_t i = 0; i < batch->changes.len; i++) {
            logged |= strncmp(batch->changes.items[i].key.data, "log/", 4) == 0;
        }
        CHECK(logged);
        handfast_free(confirm(&alice, batch));
        handfast_free(item);
    }
    party_close(&alice);
}

static void audit_verify(void) {
    Fixture file = fixture("audit");
    HandfastRootId root;
    SUCCEEDS(handfast_root_id_parse(file.fields[0], &root));
    HandfastAuditOptions options = handfast_audit_options_default();
    options.allow_unsigned = true;
    TIME("audit-verify", 1000) {
        HandfastAuditVerifier *verifier;
        HandfastAuditSummary *summary;
        SUCCEEDS(handfast_audit_verifier_new(HANDFAST_NOW, &root, &options, &verifier));
        SUCCEEDS(handfast_audit_verifier_push(verifier, as_bytes(file.fields[1])));
        SUCCEEDS(handfast_audit_verifier_finish(verifier, &summary));
        CHECK(summary->head.count == 1000);
        handfast_free(summary);
        handfast_free(verifier);
    }
    fixture_free(file);
}

static void artifact(size_t size) {
    TIME("artifact", size) {
        HandfastArtifactWriter *writer;
        HandfastArtifactReader *reader;
        HandfastBytes *sealed[LARGEST / PIECE + 1], *opened;
        size_t pieces = size / PIECE, done = 0;
        SUCCEEDS(handfast_artifact_writer_new(NULL, &writer));
        for (size_t i = 0; i < pieces; i++) {
            HandfastBytes piece = {noise + i * PIECE, PIECE};
            SUCCEEDS(handfast_artifact_writer_push(writer, piece, &sealed[i]));
        }
        SUCCEEDS(handfast_artifact_writer_finish(writer, &sealed[pieces]));
        SUCCEEDS(handfast_artifact_writer_reader(writer, &reader));
        for (size_t i = 0; i <= pieces + 1; i++) {
            SUCCEEDS(i <= pieces ? handfast_artifact_reader_push(reader, *sealed[i], &opened)
                                 : handfast_artifact_reader_finish(reader, &opened));
            CHECK(is_noise(*opened, done));
            done += opened->len;
            handfast_free(opened);
        }
        CHECK(done == size);
        for (size_t i = 0; i <= pieces; i++) handfast_free(sealed[i]);
        handfast_free(reader);
        handfast_free(writer);
    }
}

static void negotiation(HandfastJson offer, HandfastJson counter) {
    Party alice, bob;
    bond(&alice, &bob, NULL);
    const HandfastStrength by_code = HANDFAST_STRENGTH_HOST;
    HandfastBrief brief = {TEXT("goal"), TEXT("criteria"), TEXT("discretion"), 2, in_an_hour(),
                           false,        &by_code};
    TIME("negotiation", 1024) {
        HandfastNegotiationId id;
        HandfastNegotiationStatus *status;
        uint64_t version;
        SUCCEEDS(
            handfast_agent_open_negotiation(alice.agent, HANDFAST_NOW, &bob.root, &brief, &id));
        settle(&alice, &bob);
        SUCCEEDS(handfast_agent_make_proposal(alice.agent, HANDFAST_NOW, &id, offer, &version));
        settle(&alice, &bob);
        SUCCEEDS(handfast_agent_make_proposal(bob.agent, HANDFAST_NOW, &id, counter, &version));
        settle(&alice, &bob);
        SUCCEEDS(handfast_agent_accept_proposal(alice.agent, HANDFAST_NOW, &id, version));
        settle(&alice, &bob);
        SUCCEEDS(handfast_agent_negotiation(alice.agent, &id, &status));
        CHECK(status->state == HANDFAST_NEGOTIATION_STATE_AGREED);
        handfast_free(status);
    }
    part(&alice, &bob);
}

static void task(HandfastJson input) {
    Party alice, bob;
    bond(&alice, &bob, NULL);
    const HandfastUntrustedText needs[] = {{TEXT("read")}, {TEXT("write")}};
    const HandfastUntrustedText where[] = {{TEXT("docs")}};
    HandfastGrantOffer offer = handfast_grant_offer_default();
    HandfastTaskTerms terms = handfast_task_terms_default();
    offer.holder = (HandfastGrantHolder){HANDFAST_GRANT_HOLDER_CONTACT, {{alice.root}}};
    offer.scope.capabilities = terms.capabilities = (HandfastUntrustedTextList)LIST(needs);
    offer.scope.resources = terms.resources = (HandfastUntrustedTextList)LIST(where);
    terms.deadline = in_an_hour();
    terms.id.bytes[15] = 1;  // An id of zeros would let the agent choose.
    HandfastGrantId issued;
    HandfastGrantStatus *held;
    SUCCEEDS(handfast_agent_issue_grant(bob.agent, HANDFAST_NOW, &offer, &issued));
    settle(&alice, &bob);
    SUCCEEDS(handfast_agent_grant(alice.agent, &issued, &held));
    HandfastTaskResult result = {.outcome = HANDFAST_TASK_OUTCOME_SUCCEEDED,
                                 .isolation = terms.isolation};
    TIME("task", 1024) {
        HandfastTaskStatus *status;
        memcpy(terms.id.bytes, &timer.step, sizeof timer.step);
        SUCCEEDS(handfast_agent_request_task(alice.agent, HANDFAST_NOW, &bob.root, *held->grant,
                                             &terms, input));
        settle(&alice, &bob);
        SUCCEEDS(
            handfast_agent_confirm_task(alice.agent, HANDFAST_NOW, &terms.id, 1, *held->grant));
        settle(&alice, &bob);
        SUCCEEDS(
            handfast_agent_finish_task(bob.agent, HANDFAST_NOW, &alice.root, &terms.id, &result));
        settle(&alice, &bob);
        SUCCEEDS(handfast_agent_task(alice.agent, &alice.root, &terms.id, &status));
        CHECK(status->state == HANDFAST_TASK_STATE_FINISHED);
        handfast_free(status);
    }
    handfast_free(held);
    part(&alice, &bob);
}

int main(int count, char **arguments) {
    CHECK(count == 2 && chdir(arguments[1]) == 0);
    SUCCEEDS(handfast_random(noise, sizeof noise));
    const size_t sizes[] = {64, 1024, 16384, 61440};
    for (size_t i = 0; i < 4; i++) stream("stream", sizes[i], NULL);
    stream("stream-floor", MEBIBYTE, NULL);
    for (size_t i = 0; i < 2; i++) stream("durable", sizes[i], &store_key);
    rekey();
    pairing();
    load(1000);
    if (!is_quick()) load(100000);
    grant(false);
    grant(true);
    chain();
    for (size_t i = 0; i < 4; i++)
        consent(i < 2 ? "consent-2" : "consent-64", i % 2 ? MEBIBYTE : 1024);
    audit_commit();
    audit_verify();
    artifact(MEBIBYTE);
    artifact(LARGEST);
    Fixture offers = fixture("offers");
    negotiation(offers.fields[0], offers.fields[1]);
    task(offers.fields[0]);
    fixture_free(offers);
    return 0;
}
