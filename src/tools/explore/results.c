#include "tools/explore/results.h"

#include "base/markup.h"
#include "tools/explore/explore.h"

static void add_levels(wf_text *json, const wf_exploration *exploration) {
    const char *comma = "";
    wf_text_format(json, ",\n\"place_size\":%d,\"levels\":[", WF_PLACE_SIZE);
    WF_EACH (layout, &exploration->layouts) {
        if (!wf_stands_for_level(exploration, layout)) continue;
        wf_text_format(json, "%s\n{\"level\":", comma);
        wf_markup_add_json(json, layout->path);
        wf_text_add(json, ",\"places\":[");
        WF_EACH (square, &layout->squares)
            wf_text_format(json, "%s[%d,%d]", square == layout->squares.items ? "" : ",",
                           square->column, square->row);
        wf_text_add(json, "]}");
        comma = ",";
    }
    wf_text_add(json, "]");
}

static void add_place(wf_text *json, const wf_exploration *exploration, wf_visited_point last) {
    WF_EACH (layout, &exploration->layouts) {
        if (layout->level != last.level) continue;
        wf_text_add(json, ",\"level\":");
        wf_markup_add_json(json, layout->path);
        wf_text_format(json, ",\"at\":[%.0f,%.0f]", last.at.x, last.at.y);
        return;
    }
}

static void add_recordings(wf_text *json, const wf_exploration *exploration) {
    static const char *const kinds[] = {[WF_FOUND_GOAL] = "goal",
                                        [WF_FOUND_FAULT] = "fault",
                                        [WF_FOUND_DEAD_END] = "dead end",
                                        [WF_FOUND_COVER] = "cover"};
    const char *comma = "";
    wf_text_add(json, ",\n\"recordings\":[");
    WF_EACH (finding, &exploration->findings) {
        if (!finding->file) continue;
        wf_text_format(json, "%s\n{\"kind\":\"%s\",\"file\":\"%s\",\"ticks\":%lld,\"text\":", comma,
                       kinds[finding->kind], finding->file, (long long)finding->ticks);
        wf_markup_add_json(json, finding->text);
        if (finding->way.count)
            add_place(json, exploration, finding->way.items[finding->way.count - 1]);
        wf_text_add(json, "}");
        comma = ",";
    }
    wf_text_add(json, "]");
}

void wf_write_exploration_json(const wf_exploration *exploration, const wf_coverage *coverage,
                               wf_text *json) {
    wf_text_format(json, WF_EXPLORATION_JSON_START "%lld", (long long)exploration->ticks);
    add_levels(json, exploration);
    if (coverage) {
        wf_text_format(json, ",\n\"fibers\":{\"reached\":%d,\"total\":%d}",
                       coverage->shares.fibers.reached, coverage->shares.fibers.total);
        add_recordings(json, exploration);
    }
    wf_text_add(json, "}\n");
}
