#include "tools/update/http.h"

#include <curl/curl.h>
#include <math.h>
#include <string.h>

#include "base/platform.h"

struct wf_http {
    CURL *handle; // One for all requests, so that they share connections.
    CURLcode (*set)(CURL *handle, CURLoption option, ...);
    CURLcode (*get)(CURL *handle, CURLINFO info, ...);
    CURLcode (*perform)(CURL *handle);
    const char *(*describe)(CURLcode code);
    void (*close)(CURL *handle);
    void (*finish)(void);
    struct curl_slist *(*append)(struct curl_slist *list, const char *line);
    void (*free_list)(struct curl_slist *list);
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
                     .get = FIND(curl_easy_getinfo),
                     .append = FIND(curl_slist_append),
                     .free_list = FIND(curl_slist_free_all),
                     .perform = FIND(curl_easy_perform),
                     .describe = FIND(curl_easy_strerror),
                     .close = FIND(curl_easy_cleanup),
                     .finish = FIND(curl_global_cleanup)};
    if (start && found.set && found.get && found.append && found.free_list && found.perform &&
        found.describe && found.close && found.finish)
        found.handle = start();
    if (found.handle) return memcpy(wf_allocate(sizeof found), &found, sizeof found);
    wf_fail(error, "libcurl did not start");
    return NULL;
}

void wf_http_close(wf_http *http) {
    if (!http) return;
    http->close(http->handle);
    http->finish();
    wf_free(http);
}

typedef struct transfer {
    wf_http *http;
    const wf_request *request;
    wf_response *response;
    wf_text *body;
    size_t last_length;
    double last_time;
    bool is_too_long;
} transfer;

static size_t receive_header(char *bytes, size_t size, size_t count, void *user) {
    // Not every cache gives its answer's age: nginx's does not.
    static const char *const signs[] = {"age:",           "via:",          "x-cache",
                                        "x-proxy-cache:", "cache-status:", "cf-cache-status:",
                                        "cache-control:", "expires:"};
    transfer *t = user;
    char start[32];
    snprintf(start, sizeof start, "%.*s", (int)(size * count), bytes);
    for (int i = 0; i < WF_COUNT(signs); i++)
        if (wf_compare_caseless_n(start, signs[i], strlen(signs[i])) == 0)
            t->response->may_be_cached = true;
    return size * count;
}

static size_t receive(char *bytes, size_t size, size_t count, void *user) {
    transfer *t = user;
    long status = 0;
    t->http->get(t->http->handle, CURLINFO_RESPONSE_CODE, &status);
    // libcurl tells where a redirection leads only if its page was taken to the end.
    if (status >= 300) return status < 400 ? size * count : 0;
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

// libcurl leaves it to each program to heed these variables, as the curl command does.
static void trust_named_certificates(const wf_http *http) {
    const char *file = getenv("CURL_CA_BUNDLE"), *folder = getenv("SSL_CERT_DIR");
    if (!file || !*file) file = getenv("SSL_CERT_FILE");
    if (file && *file) http->set(http->handle, CURLOPT_CAINFO, file);
    if (folder && *folder) http->set(http->handle, CURLOPT_CAPATH, folder);
}

static CURLcode perform(wf_http *http, const char *url, transfer *t) {
    CURL *handle = http->handle;
    struct curl_slist *headers = NULL;
    if (t->request->revalidate)
        headers = http->append(http->append(NULL, "Cache-Control: no-cache"), "Pragma: no-cache");
    trust_named_certificates(http);
    http->set(handle, CURLOPT_URL, url);
    http->set(handle, CURLOPT_HTTPHEADER, headers);
    http->set(handle, CURLOPT_ACCEPT_ENCODING, t->request->is_text ? "" : NULL);
    http->set(handle, CURLOPT_HTTP_CONTENT_DECODING, (long)t->request->is_text);
    http->set(handle, CURLOPT_USERAGENT, "weft/" WF_VERSION);
    http->set(handle, CURLOPT_NOSIGNAL, 1L);
    http->set(handle, CURLOPT_ERRORBUFFER, http->message);
    http->set(handle, CURLOPT_HEADERFUNCTION, receive_header);
    http->set(handle, CURLOPT_HEADERDATA, t);
    http->set(handle, CURLOPT_WRITEFUNCTION, receive);
    http->set(handle, CURLOPT_WRITEDATA, t);
    http->set(handle, CURLOPT_XFERINFOFUNCTION, watch);
    http->set(handle, CURLOPT_XFERINFODATA, t);
    http->set(handle, CURLOPT_NOPROGRESS, 0L);
    *http->message = '\0';
    CURLcode code = http->perform(handle);
    http->free_list(headers);
    return code;
}

// One request. It succeeds with any answer, which `response` then has the status of.
static bool ask(wf_http *http, const char *url, const wf_request *request, wf_response *response,
                wf_text *body, wf_error *error) {
    wf_text_clear(body);
    *response = (wf_response){0};
    transfer t = {http, request, response, body, .last_time = wf_clock_seconds()};
    CURLcode code = perform(http, url, &t);
    long status = 0;
    http->get(http->handle, CURLINFO_RESPONSE_CODE, &status);
    if (t.is_too_long) {
        response->status = status;
        return wf_fail(error, "it is over the limit of %zu bytes", request->limit);
    }
    if (code == CURLE_ABORTED_BY_CALLBACK)
        return wf_fail(error, "the connection stalled for %ld s", request->stall_seconds);
    if (code != CURLE_OK && status < 400)
        return wf_fail(error, "%s", *http->message ? http->message : http->describe(code));
    response->status = status;
    return true;
}

// libcurl could follow these itself, but would judge each by the first address and not the last.
static bool redirect(const wf_http *http, wf_arena *arena, const char **url, wf_error *error) {
    const char *next = NULL;
    http->get(http->handle, CURLINFO_REDIRECT_URL, &next);
    if (!next || !wf_is_web_address(next))
        return wf_fail(error, "it redirects to what is not an http or https address");
    if (is_secure(*url) && !is_secure(next))
        return wf_fail(error, "it redirects from https to http, which is not followed");
    *url = wf_arena_copy(arena, next);
    return true;
}

// As long as the host's Retry-After asks, or else twice as long each time.
static bool wait_to_retry(const wf_http *http, long status, int retries, double *seconds_left,
                          wf_error *error) {
    enum { MOST_RETRIES = 4 };
    bool is_busy = status == 429 || (status >= 502 && status <= 504);
    if (!is_busy || retries == MOST_RETRIES) return wf_fail(error, "the host answers %ld", status);
    curl_off_t asked = 0;
    http->get(http->handle, CURLINFO_RETRY_AFTER, &asked);
    double seconds = asked > 0 ? (double)asked : 0.1 * (1 << retries);
    if (seconds > *seconds_left)
        return wf_fail(error,
                       "the host answers %ld, and is busy for longer than --timeout allows; "
                       "try again in %.0f s",
                       status, ceil(seconds));
    *seconds_left -= seconds;
    wf_clock_sleep_until(wf_clock_seconds() + seconds);
    return true;
}

bool wf_http_get(wf_http *http, const wf_request *request, wf_response *response, wf_text *body,
                 wf_error *error) {
    enum { MOST_REDIRECTIONS = 5 };
    wf_arena arena = {0};
    const char *url = request->url;
    double seconds_left = (double)request->stall_seconds;
    bool going = true;
    for (int redirections = 0, retries = 0; going;) {
        going = ask(http, url, request, response, body, error);
        if (!going || response->status / 100 == 2) break;
        if (response->status / 100 != 3)
            going = wait_to_retry(http, response->status, retries++, &seconds_left, error);
        else if (redirections++ < MOST_REDIRECTIONS)
            going = redirect(http, &arena, &url, error);
        else
            going = wf_fail(error, "it redirects more than %d times", MOST_REDIRECTIONS);
    }
    wf_arena_free(&arena);
    return going;
}
