// The formulas of gettext's Plural-Forms, such as "n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2".
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Which form goes with `n`. False if the formula is malformed, whatever `n` is. Dividing by zero
// gives zero.
bool wf_plural_form(const char *formula, uint64_t n, uint64_t *form);
