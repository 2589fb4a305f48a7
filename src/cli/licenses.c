#include "base/embedded.h"
#include "cli/command.h"

extern const wf_embedded_file wf_notice_files[]; // The one that scripts/notices.cmake writes.

void wf_print_licenses(FILE *stream) {
    fwrite(wf_notice_files->bytes, 1, wf_notice_files->length, stream);
}
