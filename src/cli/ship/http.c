#include "cli/ship/http.h"

#include <curl/curl.h>
#include <string.h>

#include "base/platform.h"

struct wf_http {
    CURL *handle; // One for all requests, so that they share connections.
    CURLcode (*set)(CURL *handle, CURLoption option, ...);
    CURLcode (*perform)(CURL *handle);
    const char *(*describe)(CURLcode code);
    void (*close)(CURL *handle);
    void (*finish)(void);
    char message[CURL_ERROR_SIZE];
};

static bool is_secure(const char *url) { return wf_compare_caseless_n(url, "https://", 8) == 0; }

bool wf_is_web_address(const char *text) {
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at <= ' ') return false;
    return is_secure(text) || wf_compare_caseless_n(text, "http://", 7) == 0;
}

bool wf_has_scheme(const char *text) { return strstr(text, "://") != NULL; }

wf_http *wf_http_open(wf_error *error) {
    static const char *const names[] = {"libcurl.so.4", "libcurl-gnutls.so.4"};
    void *library = NULL;
    for (int i = 0; i < WF_COUNT(names) && !library; i++)
        library = wf_shared_library_open(names[i]);
    if (!library) {
        wf_fail(error, "downloading needs %s; install libcurl", names[0]);
        return NULL;
    }
#define FIND(name) ((__typeof__(name) *)wf_shared_library_find(library, #name))
    CURL *(*start)(void) = FIND(curl_easy_init);
    wf_http found = {.set = FIND(curl_easy_setopt),
                     .perform = FIND(curl_easy_perform),
                     .describe = FIND(curl_easy_strerror),
                     .close = FIND(curl_easy_cleanup),
                     .finish = FIND(curl_global_cleanup)};
    if (start && found.set && found.perform && found.describe && found.close && found.finish)
        found.handle = start();
    if (found.handle) return memcpy(wf_allocate(sizeof found), &found, sizeof found);
    wf_fail(error, "libcurl did not start");
    return NULL;
}

void wf_http_close(wf_http *http) {
    if (!http) return;
    http->close(http->handle);
    http->finish();
    free(http);
}

typedef struct transfer {
    const wf_request *request;
    wf_text *body;
    size_t last_length;
    double last_time;
    bool is_too_long;
} transfer;

static size_t receive(char *bytes, size_t size, size_t count, void *user) {
    transfer *t = user;
    t->is_too_long = size * count > t->request->limit - t->body->length;
    if (t->is_too_long) return 0;
    wf_text_add_bytes(t->body, bytes, size * count);
    return size * count;
}

// Gives whether to give up. libcurl calls it at least once a second.
static int watch(void *user, curl_off_t expected, curl_off_t received, curl_off_t to_send,
                 curl_off_t sent) {
    (void)expected, (void)received, (void)to_send, (void)sent;
    enum { ENOUGH_BYTES = 1000 };
    transfer *t = user;
    wf_progress_show(t->request->progress, t->body->length);
    if (t->body->length - t->last_length >= ENOUGH_BYTES) {
        t->last_length = t->body->length;
        t->last_time = wf_clock_seconds();
    }
    return wf_clock_seconds() - t->last_time >= (double)t->request->stall_seconds;
}

// A redirection reaches neither another protocol, nor http from https. The options that take names
// came with libcurl 7.85; these numbers are those of the older ones, which every version has.
static bool keep_to_the_web(wf_http *http, const char *url) {
    enum { PROTOCOLS = 181, REDIRECTION_PROTOCOLS = 182, MOST_REDIRECTIONS = 5 };
    long allowed = CURLPROTO_HTTPS | (is_secure(url) ? 0 : CURLPROTO_HTTP);
    http->set(http->handle, CURLOPT_FOLLOWLOCATION, 1L);
    http->set(http->handle, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTIONS);
    return http->set(http->handle, (CURLoption)PROTOCOLS, allowed) == CURLE_OK &&
           http->set(http->handle, (CURLoption)REDIRECTION_PROTOCOLS, allowed) == CURLE_OK;
}

bool wf_http_get(wf_http *http, const wf_request *request, wf_text *body, wf_error *error) {
    if (!keep_to_the_web(http, request->url))
        return wf_fail(error, "this libcurl cannot be kept to http and https");
    wf_text_clear(body);
    transfer t = {.request = request, .body = body, .last_time = wf_clock_seconds()};
    CURL *handle = http->handle;
    http->set(handle, CURLOPT_URL, request->url);
    http->set(handle, CURLOPT_USERAGENT, "weft/" WF_VERSION);
    http->set(handle, CURLOPT_FAILONERROR, 1L);
    http->set(handle, CURLOPT_NOSIGNAL, 1L);
    http->set(handle, CURLOPT_ERRORBUFFER, http->message);
    http->set(handle, CURLOPT_WRITEFUNCTION, receive);
    http->set(handle, CURLOPT_WRITEDATA, &t);
    http->set(handle, CURLOPT_XFERINFOFUNCTION, watch);
    http->set(handle, CURLOPT_XFERINFODATA, &t);
    http->set(handle, CURLOPT_NOPROGRESS, 0L);
    *http->message = '\0';
    CURLcode code = http->perform(handle);
    if (t.is_too_long) return wf_fail(error, "it is over the limit of %zu bytes", request->limit);
    if (code == CURLE_ABORTED_BY_CALLBACK)
        return wf_fail(error, "the connection stalled for %ld s", request->stall_seconds);
    return code == CURLE_OK ||
           wf_fail(error, "%s", *http->message ? http->message : http->describe(code));
}
