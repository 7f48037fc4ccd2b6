#include "host.h"

#include <netdb.h>
#include <stdlib.h>
#include <string.h>

struct Transfer {
    Transfer *next;
    uint64_t id;
    CURL *easy;
    struct curl_slist *headers, *dial;
    uint8_t *body;
    size_t size, limit;
};

void check(HandfastError *error) {
    if (error) fprintf(stderr, "%s\n", error->message.data), exit(1);
}

static size_t collect(char *bytes, size_t one, size_t count, Transfer *it) {
    uint8_t *body = it->size + count <= it->limit ? realloc(it->body, it->size + count + 1) : NULL;
    if (!body) return CURL_WRITEFUNC_ERROR;
    memcpy((it->body = body) + it->size, bytes, count);
    it->size += count;
    return one * count;
}

// Makes curl, or its proxy, dial an address that was checked and not whatever the name gives next.
static bool pin_public_address(Transfer *it, const char *url) {
    char *name = NULL, ip[NI_MAXHOST], rule[NI_MAXHOST + 8];
    struct addrinfo *found = NULL;
    CURLU *parsed = curl_url();
    if (!curl_url_set(parsed, CURLUPART_URL, url, 0))
        curl_url_get(parsed, CURLUPART_HOST, &name, 0);
    struct addrinfo hints = {.ai_flags = AI_ADDRCONFIG};
    bool is_public =
        name && !getaddrinfo(strtok(name, "[]"), NULL, &hints, &found) &&
        !getnameinfo(found->ai_addr, found->ai_addrlen, ip, sizeof ip, 0, 0, NI_NUMERICHOST);
    if (is_public) {
        HandfastString address = handfast_string(ip);
        HandfastError *refusal = handfast_check_resolved((HandfastStringList){&address, 1});
        is_public = !refusal;
        handfast_free(refusal);
        snprintf(rule, sizeof rule, strchr(ip, ':') ? "::[%s]:" : "::%s:", ip);
        curl_easy_setopt(it->easy, CURLOPT_CONNECT_TO, it->dial = curl_slist_append(NULL, rule));
    }
    if (found) freeaddrinfo(found);
    curl_free(name), curl_url_cleanup(parsed);
    return is_public;
}

static void end(Host *host, uint64_t id) {
    Transfer **link = &host->transfers, *it;
    while ((it = *link) && it->id != id) link = &it->next;
    if (!it) return;
    *link = it->next;
    curl_multi_remove_handle(host->curl, it->easy), curl_easy_cleanup(it->easy);
    curl_slist_free_all(it->headers), curl_slist_free_all(it->dial), free(it->body), free(it);
}

static void fail(Host *host, uint64_t id, const char *reason) {
    check(handfast_driver_fail(host->driver, HANDFAST_NOW, id, handfast_string(reason)));
    end(host, id);
    host->wait_ms = 0;
}

static void start(Host *host, const HandfastRelayRequest *request) {
    const HandfastHttpRequest *http = &request->http;
    Transfer *it = malloc(sizeof *it);
    if (!it) abort();
    *it =
        (Transfer){host->transfers, request->id, curl_easy_init(), .limit = request->max_response};
    host->transfers = it;
    for (size_t i = 0; i < http->headers.len; i++) {
        const HandfastHttpHeader *header = &http->headers.items[i];
        char line[header->name.len + header->value.len + 3];
        snprintf(line, sizeof line, "%s: %s", header->name.data, header->value.data);
        it->headers = curl_slist_append(it->headers, line);
    }
    curl_easy_setopt(it->easy, CURLOPT_URL, http->url.data);
    curl_easy_setopt(it->easy, CURLOPT_CUSTOMREQUEST, http->method.data);
    curl_easy_setopt(it->easy, CURLOPT_HTTPHEADER, it->headers);
    curl_easy_setopt(it->easy, CURLOPT_POSTFIELDSIZE, (long)http->body.len);
    curl_easy_setopt(it->easy, CURLOPT_COPYPOSTFIELDS,
                     http->body.len ? (char *)http->body.data : "");
    curl_easy_setopt(it->easy, CURLOPT_CONNECTTIMEOUT_MS, (long)request->stall);
    curl_easy_setopt(it->easy, CURLOPT_LOW_SPEED_TIME, (long)request->stall / 1000);
    curl_easy_setopt(it->easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(it->easy, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(it->easy, CURLOPT_WRITEDATA, it);
    curl_easy_setopt(it->easy, CURLOPT_PRIVATE, it);
    if (request->part)
        fail(host, it->id, "this host keeps no parts of files");
    else if (!request->must_be_public || pin_public_address(it, http->url.data))
        curl_multi_add_handle(host->curl, it->easy);
    else
        fail(host, it->id, "its name does not lead to a public address");
}

void take_turn(Host *host) {
    HandfastBatch *batch;
    HandfastAgenda *agenda;
    check(handfast_driver_prepare(host->driver, HANDFAST_NOW, host->agent, &batch));
    if (batch) host->write(batch);
    check(handfast_driver_confirm(host->driver, HANDFAST_NOW, host->agent, &agenda));
    host->wait_ms = (int)agenda->wait;
    for (size_t i = 0; i < agenda->abandoned.len; i++) end(host, agenda->abandoned.items[i]);
    for (size_t i = 0; i < agenda->requests.len; i++) start(host, &agenda->requests.items[i]);
    for (size_t i = 0; i < agenda->sent.len; i++)
        check(handfast_driver_take_sent(host->driver, agenda->sent.items[i],
                                        &(HandfastMessageId){0}));
    for (size_t i = 0; i < agenda->troubles.len; i++) {
        HandfastString *text;
        check(handfast_text_for_person(agenda->troubles.items[i].message, &text));
        fprintf(stderr, "%s\n", text->data), handfast_free(text);
    }
    handfast_free(batch), handfast_free(agenda);
}

static const HandfastString *header(CURL *easy, const char *name, HandfastString *value) {
    struct curl_header *found;
    if (curl_easy_header(easy, name, 0, CURLH_HEADER, -1, &found)) return NULL;
    return *value = handfast_string(found->value), value;
}

void await_network(Host *host) {
    int count;
    curl_multi_poll(host->curl, NULL, 0, host->wait_ms, NULL);
    curl_multi_perform(host->curl, &count);
    for (CURLMsg *done; (done = curl_multi_info_read(host->curl, &count));) {
        Transfer *it;
        long status;
        HandfastString wait, date;
        curl_easy_getinfo(done->easy_handle, CURLINFO_PRIVATE, (char **)&it);
        curl_easy_getinfo(it->easy, CURLINFO_RESPONSE_CODE, &status);
        if (done->data.result) {
            fail(host, it->id, curl_easy_strerror(done->data.result));
            continue;
        }
        check(handfast_driver_respond(host->driver, HANDFAST_NOW, it->id, (uint32_t)status,
                                      (HandfastBytes){it->body, it->size},
                                      header(it->easy, "Retry-After", &wait),
                                      header(it->easy, "Date", &date)));
        end(host, it->id);
    }
}
