/* The Siamese method with one fault. The build makes a library of it for each NAME. */
#include <loshu/plugin.h>

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define IS(fault) (__builtin_strcmp(NAME, fault) == 0)
#define HOSTILE "=1+1<script>alert(1)</script>`touch pwned`$(touch pwned);'\"|[x](y)\x1b[31m\x9b"

__attribute__((constructor)) static void on_load(void) {
  if (IS("crashes-loading")) raise(SIGSEGV);
  if (IS("hangs-loading")) pause();
}

/* "tires" is right only for the verifier's first pass, and the 16 corner cells read before it. */
static uint64_t cells_given;

static uint64_t first_order, last_order;

static uint64_t cell(uint64_t n, uint64_t opened, uint64_t i, uint64_t j) {
  static uint64_t calls = 0;
  if (IS("keeps-first-order")) n = first_order;
  if (IS("shares-order")) n = last_order;
  if (IS("needs-first-job") && first_order != 3) return 1;
  if (IS("keeps-state")) {
    i = calls / n % n;
    j = calls++ % n;
  }
  if (IS("mirrors-siamese") || (IS("changes-each-time") && opened % 2 == 0)) j = n - 1 - j;
  if (IS("breaks-diagonal")) i = (i + 1) % n;
  if (IS("repeats-value") && i == n - 1) j = j == 1 ? 0 : j;
  if (IS("wrong-from-50") && n >= 50 && i == 0 && j < 2) j = 1 - j;
  if (IS("wrong-at-threes") && n % 3 == 0) j = 0;
  if (IS("crashes-at-threes") && n % 3 == 0) raise(SIGSEGV);
  if (IS("tires") && __atomic_fetch_add(&cells_given, 1, __ATOMIC_RELAXED) >= n * n + 16) return 1;
  const uint64_t value =
      n * ((i + j + n / 2 + 1) % n) + (i + 2 * j + 1) % n + !IS("starts-at-zero");
  return IS("overflows") ? (uint32_t)value : value;
}

static void misbehave(void) {
  static char* volatile eaten;
  if (IS("crashes")) raise(SIGSEGV);
  if (IS("exits")) exit(0);
  if (IS("chatty")) puts("{\"status\": \"nonsense\"}");
  while (IS("hangs")) pause();
  while (IS("prints-forever")) puts("on and on");
  while (IS("eats-memory") && (eaten = malloc(1 << 20)) != NULL) memset(eaten, 1, 1 << 20);
}

static loshu_status supports(const loshu_request* request) {
  if (IS("own-base")) return request->find_base(request, NAME, request->order, NULL);
  if (IS("fails-when-asked")) printf("asked%cabout order %d\n", '\0', (int)request->order);
  if (IS("slow-to-answer")) poll(NULL, 0, 100);
  if (IS("fails-when-asked") && request->order == 6) raise(SIGSEGV);
  if (IS("fails-when-asked") && request->order == 10) pause();
  if (request->order % 2 == 1 && request->order > 1) return LOSHU_OK;
  return request->fail(request, LOSHU_UNSUPPORTED, "it needs an odd order from 3");
}

static loshu_status claims(const loshu_request* request) {
  if (IS("false-claim")) request->claim(request, "pandiagonal");
  return LOSHU_OK;
}

static loshu_status open_square(const loshu_request* request, void** state) {
  static uint64_t opened = 0;
  ++opened;
  if (first_order == 0) first_order = request->order;
  last_order = request->order;
  cells_given = 0;
  *state = &opened;
  for (int step = 0; (IS("slow-and-silent") || IS("slow-with-progress")) && step < 100; ++step) {
    poll(NULL, 0, 25);
    if (IS("slow-with-progress")) request->progress(request, step, 100);
  }
  if (IS("hostile") && request->order == 7) return request->fail(request, LOSHU_ERROR, HOSTILE);
  return LOSHU_OK;
}

static loshu_status fill(const loshu_request* request, const void* state, const loshu_tile* tile) {
  misbehave();
  if (IS("writes-nothing")) return LOSHU_OK;
  if (IS("declines-late")) return LOSHU_UNSUPPORTED;
  for (uint64_t r = 0; r < tile->rows; ++r) {
    for (uint64_t c = 0; c < tile->cols + IS("overruns"); ++c) {
      tile->cells[r * tile->stride + c] =
          cell(request->order, *(const uint64_t*)state, tile->row + r,
               tile->col + (IS("wrong-when-wide") ? c % 2048 : c));
    }
  }
  return LOSHU_OK;
}

/* Compilers fold these comparisons of literals, though C does not call them constant. */
#pragma GCC diagnostic ignored "-Wpedantic"
LOSHU_EXPORT const loshu_method loshu_plugin = {
    .abi_major = LOSHU_ABI_MAJOR + IS("wrong-abi"),
    .size = sizeof(loshu_method),
    .priority = 1000,
    .name = IS("hostile") ? HOSTILE : NAME,
    .summary = IS("hostile") ? HOSTILE : "The Siamese method, with a fault",
    .orders = "odd from 3",
    .supports = supports,
    .claims = claims,
    .open = open_square,
    .fill = fill,
};
