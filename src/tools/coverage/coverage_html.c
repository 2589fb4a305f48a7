// Coverage as one page that needs no other file, and no script.
#include "base/markup.h"
#include "tools/coverage/coverage.h"

static const char STYLE[] =
    "body{margin:0 auto;padding:24px;max-width:1200px;background:#12161d;color:#eef1f6;"
    "font:15px/1.5 system-ui,sans-serif}\n"
    "a{color:#a5d6ff;text-decoration:none}h2{margin-top:48px;font-size:19px}\n"
    "table{border-collapse:collapse}th{color:#a3aec0;font-weight:normal}\n"
    "th,td{padding:4px 20px 4px 0;text-align:left;border-bottom:1px solid #2a313e}\n"
    ".number{text-align:right;font-variant-numeric:tabular-nums}\n"
    ".bar{width:120px;height:8px;background:#f0605d}.bar div{height:8px;background:#3fb96b}\n"
    "summary{cursor:pointer;padding:6px 0}summary span,p,li span{color:#a3aec0}\n"
    "ul{margin:0 0 12px;padding-left:18px;list-style:none;font:13px/1.6 monospace}\n"
    ".picture{overflow-x:auto;margin:0 0 20px 18px}\n";

static void add_share(wf_text *html, wf_share share) {
    double percent = wf_share_percent(share);
    wf_text_format(html,
                   "<td class=\"number\">%d / %d</td><td class=\"number\">%.1f%%</td><td>"
                   "<div class=\"bar\"><div style=\"width:%.1f%%\"></div></div></td>",
                   share.reached, share.total, percent, percent);
}

static void end_row(wf_text *html, wf_shares shares) {
    add_share(html, shares.nodes);
    add_share(html, shares.fibers);
    wf_text_add(html, "</tr>\n");
}

static void add_table(wf_text *html, const wf_coverage *coverage) {
    wf_text_add(html, "<table>\n<tr><th>File</th><th colspan=\"3\">Nodes</th>"
                      "<th colspan=\"3\">Fibers</th></tr>\n<tr><td><b>The whole game</b></td>");
    end_row(html, coverage->shares);
    WF_EACH (file, &coverage->files) {
        wf_text_format(html, "<tr><td><a href=\"#file-%d\">", (int)(file - coverage->files.items));
        wf_markup_add(html, file->path);
        wf_text_add(html, "</a></td>");
        end_row(html, file->shares);
    }
    wf_text_add(html, "</table>\n");
}

// One that is wholly covered starts folded.
static void add_script(wf_text *html, wf_diagram script) {
    wf_arena arena = {0};
    wf_shares shares = wf_shares_of(&script);
    wf_gaps gaps = wf_gaps_of(&script, &arena);
    wf_text_format(html, "<details%s><summary>", gaps.count ? " open=\"\"" : "");
    wf_markup_add(html, wf_script_title(&script, &arena));
    wf_text_format(html, " <span>%d of %d nodes, %d of %d fibers", shares.nodes.reached,
                   shares.nodes.total, shares.fibers.reached, shares.fibers.total);
    if (shares.transitions.total)
        wf_text_format(html, ", %d of %d transitions", shares.transitions.reached,
                       shares.transitions.total);
    wf_text_add(html, "</span></summary>\n<ul>");
    WF_EACH (gap, &gaps) {
        wf_text_format(html, "<li><span>line %d:</span> ", gap->line);
        wf_markup_add(html, gap->what);
        wf_text_add(html, "</li>\n");
    }
    wf_text_add(html, "</ul><div class=\"picture\">");
    wf_diagram_lay_out(&script, &arena);
    wf_diagrams_write_svg(&(wf_diagrams){&script, 1, 1}, html);
    wf_text_add(html, "</div></details>\n");
    // The boxes and fibers are the coverage's own, and must keep nothing of the arena.
    WF_EACH (fiber, &script.fibers) fiber->curve = (__typeof__(fiber->curve)){0};
    wf_arena_free(&arena);
}

void wf_coverage_write_html(const wf_coverage *coverage, wf_text *html) {
    wf_text_add(html, "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"/>\n"
                      "<meta name=\"viewport\" content=\"width=device-width\"/>\n"
                      "<title>Coverage of ");
    wf_markup_add(html, coverage->title);
    wf_text_format(html, "</title>\n<style>\n%s</style></head>\n<body><h1>Coverage of ", STYLE);
    wf_markup_add(html, coverage->title);
    wf_text_add(html, "</h1>\n<p>What a scenario reached is green. What none reached is red and "
                      "heavy. Point at a node or a fiber for its count.</p>\n");
    add_table(html, coverage);
    WF_EACH (file, &coverage->files) {
        wf_text_format(html, "<h2 id=\"file-%d\">", (int)(file - coverage->files.items));
        wf_markup_add(html, file->path);
        wf_text_add(html, "</h2>\n");
        WF_EACH (script, &file->scripts) add_script(html, *script);
    }
    wf_text_add(html, "</body></html>\n");
}
