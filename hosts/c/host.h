// A host for Handfast's driver, over libcurl. Copy it, and give it a store.

#ifndef HOST_H
#define HOST_H

#include <curl/curl.h>
#include <handfast.h>

typedef struct Transfer Transfer;

typedef struct {
    HandfastAgent *agent;
    HandfastDriver *driver;
    CURLM *curl;
    // Writes a batch durably, or exits. An agent with no store never needs it.
    void (*write)(const HandfastBatch *batch);
    Transfer *transfers;
    int wait_ms;
} Host;

// Exits with the error's message, if there is one.
void check(HandfastError *error);

// Commits what has happened, and starts the requests that it leads to.
void take_turn(Host *host);

// Returns when a request has ended or the driver's wait is over. Then take a turn.
void await_network(Host *host);

#endif
