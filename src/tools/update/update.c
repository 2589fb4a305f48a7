#include "tools/update/update.h"

#include "engine/project.h"

enum { DEFAULT_STALL_SECONDS = 30, LONGEST_STALL_SECONDS = 86400 };

static bool add_hosts(wf_update *update, const wf_update_options *options) {
    for (int i = 0; i < options->host_count; i++) {
        const char *place = options->hosts[i];
        if (!*place || (wf_has_scheme(place) && !wf_is_web_address(place)))
            return wf_update_fault(
                update, "--from takes an http or https address or a folder, not \"%s\"", place);
        wf_hosts_add(&update->hosts, place);
    }
    return true;
}

static bool read_timeout(wf_update *update, const wf_update_options *options) {
    uint64_t seconds = options->stall_seconds ? *options->stall_seconds : DEFAULT_STALL_SECONDS;
    update->hosts.stall_seconds = (long)seconds;
    return (seconds >= 1 && seconds <= LONGEST_STALL_SECONDS) ||
           wf_update_fault(update, "--timeout must be from 1 to %d", LONGEST_STALL_SECONDS);
}

static void print_outcome(const wf_update *update) {
    int changes = update->changes.count;
    if (!changes && !update->removals)
        printf("%s is up to date\n", update->name);
    else
        printf("updated %s: %d file%s new or changed, %d removed, %s fetched\n", update->name,
               changes, changes == 1 ? "" : "s", update->removals,
               wf_size_in_words(update->hosts.progress.done).text);
}

static bool take_manifest(wf_update *update, bool is_folder) {
    // The same files under an older serial must not open the way to older ones.
    if (update->manifest.serial < update->installed.serial)
        update->manifest.serial = update->installed.serial;
    update->changes.count = update->removals = 0;
    update->hosts.progress.done = 0;
    return wf_update_check_identity(update) &&
           (is_folder ? wf_update_folder(update) : wf_update_packed(update));
}

static bool update_in_staging(wf_update *update) {
    wf_hosts *hosts = &update->hosts;
    wf_path_kind kind = wf_path_kind_of(update->staging.target);
    bool is_folder = kind == WF_PATH_NONE || kind == WF_PATH_FOLDER;
    if (!(is_folder ? wf_update_open_folder(update) : wf_update_open_packed(update))) return false;
    wf_update_read_identity(update);
    if (!wf_hosts_get_manifest(hosts, &update->manifest)) return false;
    if (!update->manifest.key)
        wf_report_add(update->report, WF_WARNING, (wf_position){0}, NULL,
                      "the site is not signed, so nothing shows that it is the author's");
    if (take_manifest(update, is_folder)) return true;
    // A file that no host has may be one of a version that only a cache remembers.
    return hosts->failure && wf_hosts_renew_manifest(hosts, &update->manifest) &&
           take_manifest(update, is_folder);
}

static void bring_up_to_date(wf_update *update) {
    wf_error error;
    if (!wf_staging_begin(&update->staging, update->arena, update->name, &error)) {
        wf_update_fault(update, "%s", error.text);
        return;
    }
    bool done = update_in_staging(update);
    wf_staging_end(&update->staging, !done);
    if (update->hosts.failure) wf_update_fault(update, "%s", update->hosts.failure);
    if (done) print_outcome(update);
}

int wf_update_game(const wf_update_options *options) {
    wf_arena arena = {0};
    wf_report report = {.stream = stderr};
    wf_update update = {.arena = &arena,
                        .report = &report,
                        .name = options->path,
                        .hosts = {.arena = &arena,
                                  .report = &report,
                                  .accepts = wf_update_accepts,
                                  .user = &update},
                        .sources.arena = &arena};
    bool understood = add_hosts(&update, options) && read_timeout(&update, options);
    if (understood) bring_up_to_date(&update);
    int status = !understood ? WF_EXIT_USAGE : report.errors ? WF_EXIT_FAULT : WF_EXIT_SUCCESS;
    wf_hosts_close(&update.hosts);
    wf_report_free(&report);
    wf_arena_free(&arena);
    return status;
}
