/* A measure for loshu. It works as it stands: put your own rule in measure(). */
#include <loshu/plugin.h>

/* YOUR RULE: it ends in give_integer, give_real or give_digits. The cells come row by row. */
static loshu_status measure(const loshu_measure_request* square) {
  const uint64_t n = square->order;
  int64_t rises = 0;
  for (uint64_t row = 0; row < n; ++row)
    for (uint64_t col = 1; col < n; ++col)
      if (square->cells[row * n + col] > square->cells[row * n + col - 1]) ++rises;
  return square->give_integer(square, rises);
}

LOSHU_EXPORT const loshu_measure loshu_measure_plugin = {
    LOSHU_MEASURE_HEADER,
    .name = "{{{name}}}",
    .summary = "How many cells are greater than the one to their left",
    .measure = measure,
};
