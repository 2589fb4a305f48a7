// A number as a spreadsheet shows it, in any country: "1,234.5", "1.234,5 €", "(12)" or "25%".
#pragma once

#include <stdbool.h>

typedef struct wf_formatted_number {
    double value;
    // The decimal mark that it shows its writer to use, '.' or ','. 0 if it does not tell.
    char decimal_mark;
    // In "1,234" the comma may mark either decimals or thousands. Such a number has that mark here,
    // with 1.234 as its `value` and 1234 as its `grouped_value`.
    char ambiguous_mark;
    double grouped_value;
    bool is_percentage; // The values are then already divided by 100.
} wf_formatted_number;

bool wf_formatted_number_read(const char *text, wf_formatted_number *number);
