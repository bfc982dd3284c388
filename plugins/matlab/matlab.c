/* What magic(n) gives in MATLAB and Octave. Only multiples of 4 need a rule of their own.
 * This plugin is plain C, and so shows the ABI without the wrapper. */
#include <loshu/plugin.h>

/* The method that gives the same square, if one does. */
static const char* twin(uint64_t n) {
  if (n % 2 == 1) return "siamese";
  return n % 4 == 2 ? "strachey:columns=edge" : NULL;
}

static loshu_status supports(const loshu_request* request) {
  const uint64_t n = request->order;
  return twin(n) ? request->find_base(request, twin(n), n, NULL) : LOSHU_OK;
}

static loshu_status claims(const loshu_request* request) {
  if (request->order >= 3 && request->order % 4 != 2) request->claim(request, "associative");
  return LOSHU_OK;
}

/* The state is the twin's square, which the host owns, or NULL. */
static loshu_status open_square(const loshu_request* request, void** state) {
  const uint64_t n = request->order;
  if (!twin(n)) return LOSHU_OK;
  loshu_base* base = NULL;
  const loshu_status status = request->find_base(request, twin(n), n, &base);
  *state = base;
  return status == LOSHU_OK ? request->open_base(base) : status;
}

/* 1 for 0 and 3 modulo 4, else 0. */
static uint64_t is_outer(uint64_t index) { return ~(index ^ index >> 1) & 1; }

static uint64_t cell(uint64_t n, uint64_t i, uint64_t j) {
  const uint64_t counted = n * i + j + 1;
  return is_outer(i) == is_outer(j) ? n * n + 1 - counted : counted;
}

static loshu_status fill(const loshu_request* request, const void* state, const loshu_tile* tile) {
  if (state) return request->fill_base((loshu_base*)state, tile);
  const uint64_t n = request->order;
  const loshu_tile at = *tile;
  for (uint64_t r = 0; r < at.rows; ++r)
    for (uint64_t c = 0; c < at.cols; ++c)
      at.cells[r * at.stride + c] = cell(n, at.row + r, at.col + c);
  return LOSHU_OK;
}

/* Only a host that has fill_base_crossing calls this. */
static loshu_status fill_crossing(const loshu_request* request, const void* state,
                                  const loshu_crossing* crossing) {
  if (state) return request->fill_base_crossing((loshu_base*)state, crossing);
  const uint64_t n = request->order;
  const loshu_crossing at = *crossing;
  for (uint64_t r = 0; r < at.row_count; ++r)
    for (uint64_t c = 0, i = at.rows[r]; c < at.col_count; ++c)
      at.cells[r * at.stride + c] = cell(n, i, at.cols[c]);
  return LOSHU_OK;
}

LOSHU_EXPORT const loshu_method loshu_plugin = {
    LOSHU_METHOD_HEADER,
    .priority = 80,
    .name = "matlab",
    .summary = "The squares of magic(n) in MATLAB and Octave",
    .orders = "all but 2",
    .reference = "GNU Octave, scripts/special-matrix/magic.m",
    .supports = supports,
    .claims = claims,
    .open = open_square,
    .fill = fill,
    .fill_crossing = fill_crossing,
};
