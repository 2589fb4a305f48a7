#include "tools/explore/page.h"

#include "base/markup.h"
#include "base/platform.h"
#include "tools/explore/explore.h"
#include "tools/explore/level_picture.h"

static const char STYLE[] =
    "body{margin:0 auto;padding:24px;max-width:1200px;background:#12161d;color:#eef1f6;"
    "font:15px/1.5 system-ui,sans-serif}\n"
    "a{color:#a5d6ff;text-decoration:none}h2{margin:32px 0 8px;font-size:19px}\n"
    "h3{margin:20px 0 6px;font-size:15px}h3 span,p,th,li span{color:#a3aec0;font-weight:normal}\n"
    "table{border-collapse:collapse}td:first-child{white-space:nowrap}\n"
    "th,td{padding:4px 20px 4px 0;text-align:left;vertical-align:top;"
    "border-bottom:1px solid #2a313e}\n"
    ".good{color:#3fb96b}.bad{color:#f0605d}summary{cursor:pointer;padding:6px 0}\n"
    "ul{margin:0;padding:0;list-style:none;font:13px/1.6 monospace}\n"
    "svg{display:block;max-width:100%;max-height:640px;background:#1b212c}\n"
    "svg *{vector-effect:non-scaling-stroke}.solid{fill:#a3aec020;stroke:#a3aec060}\n"
    ".reached{fill:#3fe08050}.way{fill:none;stroke:#ffd24a;stroke-width:2;stroke-linejoin:round}\n"
    ".mark{fill:#f0605d;stroke:#fff;stroke-width:2}.mark.won{fill:#ffd24a}\n";

static int count_findings(const wf_exploration *exploration, wf_finding_kind kind) {
    int count = 0;
    WF_EACH (finding, &exploration->findings) count += finding->file && finding->kind == kind;
    return count;
}

static void add_goal(wf_text *html, const wf_exploration *exploration) {
    const wf_quest *quest = &exploration->quest;
    if (!wf_quest_has_goal(quest)) return;
    wf_text_add(html, "The goal, <code>");
    if (quest->has_condition_goal) wf_markup_add(html, quest->conditions.items[0]);
    if (quest->has_condition_goal && quest->reach) wf_text_add(html, "</code> in <code>");
    if (quest->reach) wf_markup_add(html, quest->reach);
    wf_text_add(html, count_findings(exploration, WF_FOUND_GOAL)
                          ? "</code>, <b class=\"good\">was reached</b>. "
                          : "</code>, <b class=\"bad\">was not found in this budget</b>. ");
}

static void add_recordings(wf_text *html, const wf_exploration *exploration, wf_finding_kind first,
                           wf_finding_kind last) {
    const char *head = "<table>\n<tr><th>Recording</th><th>Ticks</th><th>What happens</th></tr>\n";
    WF_EACH (finding, &exploration->findings) {
        if (!finding->file || finding->kind < first || finding->kind > last) continue;
        wf_text_format(html, "%s<tr><td><a href=\"%s\">%s</a></td><td>%lld</td><td>", head,
                       finding->file, finding->file, (long long)finding->ticks);
        wf_markup_add(html, finding->text);
        wf_text_add(html, "</td></tr>\n");
        head = "";
    }
    if (!*head) wf_text_add(html, "</table>\n");
}

static void add_gaps(wf_text *html, const wf_coverage *coverage) {
    wf_arena arena = {0};
    wf_share fibers = coverage->shares.fibers;
    wf_text_format(html, "<h2>Fibers never followed</h2>\n%s<ul>\n",
                   fibers.reached == fibers.total ? "<p>None.</p>\n" : "");
    WF_EACH (file, &coverage->files)
        WF_EACH (script, &file->scripts) {
            wf_gaps gaps = wf_gaps_of(script, &arena);
            WF_EACH (gap, &gaps) {
                if (!wf_starts_with(gap->what, "fiber ")) continue;
                wf_text_add(html, "<li><span>");
                wf_markup_add(html, wf_arena_format(&arena, "%s:%d: %s,", file->path, gap->line,
                                                    wf_script_title(script, &arena)));
                wf_text_add(html, "</span> ");
                wf_markup_add(html, gap->what);
                wf_text_add(html, "</li>\n");
            }
        }
    wf_text_add(html, "</ul>\n");
    wf_arena_free(&arena);
}

void wf_write_exploration_page(const wf_exploration *exploration, const wf_coverage *coverage,
                               wf_text *html) {
    wf_share fibers = coverage->shares.fibers;
    int faults = count_findings(exploration, WF_FOUND_FAULT),
        dead_ends = count_findings(exploration, WF_FOUND_DEAD_END);
    wf_text_add(html,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
                "<meta name=\"viewport\" content=\"width=device-width\"/>\n" WF_EXPLORATION_TITLE);
    wf_markup_add(html, coverage->title);
    wf_text_format(html, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>Exploration of ",
                   STYLE);
    wf_markup_add(html, coverage->title);
    wf_text_add(html, "</h1>\n<p>");
    add_goal(html, exploration);
    wf_text_format(
        html,
        "It played %lld ticks with seed %llu, followed %d of %d fibers (%.1f%%), and found "
        "<b class=\"%s\">%d fault%s",
        (long long)exploration->ticks, (unsigned long long)exploration->quest.seed, fibers.reached,
        fibers.total, wf_share_percent(fibers), faults + dead_ends ? "bad" : "good", faults,
        faults == 1 ? "" : "s");
    if (exploration->quest.seeks_dead_ends && exploration->goal_ticks)
        wf_text_format(html, " and %d dead end%s", dead_ends, dead_ends == 1 ? "" : "s");
    wf_text_add(html, "</b>.</p>\n");
    add_recordings(html, exploration, WF_FOUND_GOAL, WF_FOUND_DEAD_END);
    wf_text_add(html, "<h2>Levels</h2>\n<p>Green is where the player got to, yellow is the way to "
                      "the goal, and a red dot is a finding.</p>\n");
    int errors = wf_stream_silence(stderr); // The game may print as it is replayed.
    WF_EACH (layout, &exploration->layouts)
        if (wf_stands_for_level(exploration, layout))
            wf_add_level_picture(html, exploration, layout);
    wf_stream_restore(stderr, errors);
    add_gaps(html, coverage);
    wf_text_add(html, "<h2>Recordings that cover the rest</h2>\n");
    add_recordings(html, exploration, WF_FOUND_COVER, WF_FOUND_COVER);
    wf_text_add(html, "</body>\n</html>\n");
}
