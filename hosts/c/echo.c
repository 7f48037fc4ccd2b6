// Pairs through a relay, and answers each message with the same bytes until one says "bye".
//
//     echo RELAY         prints a code for the other person to type
//     echo RELAY CODE    joins by their code or invite
//
// Its identity lives in memory, and ends with it.

#include <stdlib.h>
#include <string.h>

#include "host.h"

static HandfastAgent *make_agent(HandfastWallet *wallet, const char *relay) {
    HandfastSigningKey key;
    HandfastPublicKey leaf;
    HandfastRootId root;
    HandfastAddress *address;
    HandfastChain *chain;
    HandfastAgent *agent;
    HandfastOptions options = handfast_options_default();
    options.trust_own_relay = options.policy.root_only = true;
    check(handfast_random(key.bytes, sizeof key.bytes));
    check(handfast_public_key(&key, &leaf));
    check(handfast_wallet_root(wallet, &root));
    check(handfast_mailbox_address(handfast_string(relay), &root, &address));
    check(handfast_wallet_issue(wallet, HANDFAST_NOW, &leaf, *address, NULL, &chain));
    check(handfast_agent_new(HANDFAST_NOW, NULL, *chain, &key, &options, &agent));
    handfast_free(address), handfast_free(chain);
    return agent;
}

// The network waits meanwhile. A real host asks on another thread.
static void ask_the_person(Host *host, HandfastWallet *wallet) {
    HandfastPrompt *prompt;
    check(handfast_driver_next_prompt(host->driver, &prompt));
    if (!prompt) return;
    char answer[8];
    printf("%s\nApprove? yes or no: ", prompt->text.data), fflush(stdout);
    if (fgets(answer, sizeof answer, stdin) && !strcmp(answer, "yes\n")) {
        HandfastProof proof = {.tag = HANDFAST_PROOF_ROOT};
        check(handfast_wallet_sign(wallet, HANDFAST_NOW, prompt->request,
                                   &proof.body.root.signature));
        check(handfast_agent_approve(host->agent, HANDFAST_NOW, &prompt->item, &proof));
    } else {
        check(handfast_agent_decline(host->agent, HANDFAST_NOW, &prompt->item));
    }
    handfast_free(prompt);
    take_turn(host);
}

static HandfastPairingId offer_a_code(Host *host) {
    uint64_t ticket;
    HandfastOfferedCode *offered = NULL;
    check(handfast_driver_ask_for_code(host->driver, &ticket));
    for (take_turn(host); !offered;) {
        await_network(host), take_turn(host);
        check(handfast_driver_take_code(host->driver, HANDFAST_NOW, ticket, &offered));
    }
    printf("code: %s\n", offered->code.data), fflush(stdout);
    HandfastPairingId pairing = offered->pairing;
    handfast_free(offered);
    return pairing;
}

// Returns whether the peer has said goodbye.
static bool answer_messages(Host *host) {
    for (bool is_over = false;;) {
        HandfastNotice *notice;
        check(handfast_driver_next_notice(host->driver, &notice));
        if (!notice) return is_over;
        if (notice->event.tag == HANDFAST_EVENT_MESSAGE) {
            const HandfastMessageEvent *message = &notice->event.body.message;
            HandfastBytes body = message->body.bytes;
            check(handfast_driver_send(host->driver, &message->peer, body, NULL, &(uint64_t){0}));
            is_over |= body.len == 3 && !memcmp(body.data, "bye", 3);
        }
        check(handfast_driver_mark_handled(host->driver, notice->id));
        handfast_free(notice);
        host->wait_ms = 0;
    }
}

int main(int count, char **arguments) {
    if (count < 2 || count > 3) return fputs("usage: echo RELAY [CODE]\n", stderr), 2;
    HandfastSigningKey root_key;
    HandfastWallet *wallet;
    check(handfast_random(root_key.bytes, sizeof root_key.bytes));
    check(handfast_wallet_new(HANDFAST_NOW, &root_key, handfast_string("Echo"), &wallet));
    Host host = {.agent = make_agent(wallet, arguments[1]), .curl = curl_multi_init()};
    check(handfast_driver_new(host.agent, NULL, &host.driver));

    HandfastPairingId pairing;
    if (count == 2)
        pairing = offer_a_code(&host);
    else
        check(handfast_agent_join(host.agent, HANDFAST_NOW, handfast_string(arguments[2]), NULL,
                                  NULL, &pairing));

    HandfastRootId *peer = NULL;
    for (bool is_over = false; !is_over; await_network(&host)) {
        take_turn(&host);
        ask_the_person(&host, wallet);
        if (!peer)
            check(handfast_driver_pairing_outcome(host.driver, HANDFAST_NOW, host.agent, &pairing,
                                                  &peer));
        if (answer_messages(&host)) check(handfast_driver_finish(host.driver)), is_over = true;
    }
    for (bool is_done = false;; await_network(&host)) {
        take_turn(&host);
        check(handfast_driver_has_finished(host.driver, HANDFAST_NOW, host.agent, &is_done));
        if (is_done) break;
    }
    curl_multi_cleanup(host.curl);
    handfast_free(peer), handfast_free(host.driver), handfast_free(host.agent),
        handfast_free(wallet);
    return 0;
}
