// A process and its fork share no randomness.

#define _POSIX_C_SOURCE 200809L

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "party.h"

static HandfastMessageId send_hello(Party *from, const Party *to) {
    HandfastMessageId id;
    HandfastBytes body = {(const uint8_t *)"hello", 5};
    SUCCEEDS(handfast_agent_send(from->agent, HANDFAST_NOW, &to->root, body, &id));
    return id;
}

void test_copies(void) {
    static Party alice, bob;
    party_open(&alice, "https://relay.example/alice", NULL);
    party_open(&bob, "https://relay.example/bob", NULL);
    pair(&alice, &bob);

    int ends[2];
    CHECK(!pipe(ends));
    // A draw just before the fork is the hardest case.
    send_hello(&alice, &bob);
    pid_t child = fork();
    HandfastMessageId ours = send_hello(&alice, &bob), theirs;
    if (!child) {
        CHECK(write(ends[1], &ours, sizeof ours) == sizeof ours);
        // The parent ends it, so that no leak checker runs here.
        pause();
    }
    CHECK(read(ends[0], &theirs, sizeof theirs) == sizeof theirs);
    CHECK(!kill(child, SIGKILL) && waitpid(child, NULL, 0) == child);
    CHECK(memcmp(&ours, &theirs, sizeof ours));

    close(ends[0]);
    close(ends[1]);
    party_close(&alice);
    party_close(&bob);
}
