#include "tools/update/progress.h"

#include "base/platform.h"

wf_size_text wf_size_in_words(size_t bytes) {
    wf_size_text size;
    if (bytes < 1000)
        snprintf(size.text, sizeof size.text, "%zu bytes", bytes);
    else if (bytes < 999500)
        snprintf(size.text, sizeof size.text, "%.0f kB", (double)bytes / 1e3);
    else
        snprintf(size.text, sizeof size.text, "%.1f MB", (double)bytes / 1e6);
    return size;
}

void wf_progress_show(wf_progress *progress, size_t more) {
    static const char FULL[] = "##############################";
    const int width = sizeof FULL - 1;
    double now = wf_clock_seconds();
    if (!progress->total || (progress->is_shown && now - progress->drawn_at < 0.05) ||
        !wf_stream_is_terminal(stderr))
        return;
    size_t done = progress->done + more < progress->total ? progress->done + more : progress->total;
    double share = (double)done / (double)progress->total;
    fprintf(stderr, "\r[%-*.*s] %3d%%  %s of %s\033[K", width, (int)(share * width), FULL,
            (int)(share * 100), wf_size_in_words(done).text,
            wf_size_in_words(progress->total).text);
    progress->drawn_at = now;
    progress->is_shown = true;
}

void wf_progress_hide(wf_progress *progress) {
    if (progress->is_shown) fputs("\r\033[K", stderr);
    progress->is_shown = false;
}
