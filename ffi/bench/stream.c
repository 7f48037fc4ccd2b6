// Prints the least time, in nanoseconds, for one message to be sent, flushed, received and flushed.

#define _POSIX_C_SOURCE 200809L

#include <time.h>

#include "../tests/party.h"

// The rounds are those of core/bench, which times the peer.
enum { ROUNDS = 9, ROUND_NANOSECONDS = 100000000, LARGEST = 61440 };

static double nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static HandfastOutput *forward(Party *from, Party *to) {
    HandfastOutput *output;
    SUCCEEDS(handfast_agent_flush(from->agent, &output));
    for (size_t i = 0; i < output->packets.len; i++) {
        SUCCEEDS(handfast_agent_receive(to->agent, HANDFAST_NOW, output->packets.items[i].bytes));
    }
    return output;
}

static void one_message(Party *alice, Party *bob, HandfastBytes body) {
    HandfastMessageId id;
    SUCCEEDS(handfast_agent_send(alice->agent, HANDFAST_NOW, &bob->root, body, &id));
    handfast_free(forward(alice, bob));
    HandfastOutput *output = forward(bob, alice);
    CHECK(output->events.len == 1 && output->events.items->event.tag == HANDFAST_EVENT_MESSAGE);
    HandfastBytes received = output->events.items->event.body.message.body.bytes;
    CHECK(received.len == body.len && memcmp(received.data, body.data, body.len) == 0);
    handfast_free(output);
}

static double one_round(Party *alice, Party *bob, HandfastBytes body) {
    double start = nanoseconds(), count = 0;
    while (nanoseconds() - start < ROUND_NANOSECONDS) {
        for (int i = 0; i < 64; i++, count++) one_message(alice, bob, body);
    }
    return (nanoseconds() - start) / count;
}

int main(void) {
    static uint8_t content[LARGEST];
    SUCCEEDS(handfast_random(content, sizeof content));
    Party alice, bob;
    party_open(&alice, "https://relay.example/alice", NULL);
    party_open(&bob, "https://relay.example/bob", NULL);
    pair(&alice, &bob);

    const size_t sizes[] = {64, 1024, 16384, LARGEST};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        double least = 1e18;
        for (int round = 0; round < ROUNDS; round++) {
            double each = one_round(&alice, &bob, (HandfastBytes){content, sizes[i]});
            if (each < least) least = each;
        }
        printf("%zu\t%.0f\n", sizes[i], least);
    }
    party_close(&alice);
    party_close(&bob);
    return 0;
}
