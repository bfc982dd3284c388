/* Measures that give the first cell, unless they misbehave as their NAME says. */
#define _POSIX_C_SOURCE 200809L
#include <loshu/plugin.h>

#include <math.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define IS(name) (strcmp(NAME, name) == 0)

static loshu_status measure(const loshu_measure_request* square) {
  static int64_t calls = 0;
  if (IS("measure-crashes") && square->order == 5) raise(SIGSEGV);
  while (IS("measure-hangs") && square->order == 5) pause();
  if (IS("measure-declines") && square->cells[0] % 2 == 0)
    return square->fail(square, LOSHU_UNSUPPORTED, "its first cell is even");
  if (IS("gives-nothing")) return LOSHU_OK;
  if (IS("gives-nan")) return square->give_real(square, NAN);
  if (IS("gives-words")) return square->give_digits(square, "12 apples");
  if (IS("gives-huge")) return square->give_digits(square, "-00123456789012345678901234567890");
  if (IS("counts-calls")) return square->give_integer(square, ++calls);
  if (IS("reads-file")) square->use_file(square, "weights.txt");
  return square->give_integer(square, square->cells[0]);
}

LOSHU_EXPORT const loshu_measure loshu_measure_plugin = {LOSHU_MEASURE_HEADER, .name = NAME,
                                                         .summary = "For tests", .largest_order = 9,
                                                         .measure = measure};
