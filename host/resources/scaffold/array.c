/* A method for {{shapes}}. It works as it stands: put your own rule in cell(). */
#include <loshu/plugin.h>

/* YOUR RULE: the value, from 1 to the number of cells, at this place. Each axis counts from 0. */
static uint64_t cell(const loshu_request* request, const uint64_t* at) {
  uint64_t count = 1, index = 0, flips = 0;
  for (uint64_t axis = 0; axis < request->dimensions; ++axis) {
    count *= request->extents[axis];
    index = index * request->extents[axis] + at[axis];
    flips += (at[axis] + 1) / 2;
  }
  return flips % 2 == 0 ? count - index : index + 1;
}

static loshu_status supports(const loshu_request* request) {
  if (!LOSHU_HAS(request, extents))
    return request->fail(request, LOSHU_UNSUPPORTED, "it needs a newer loshu");
  if (request->extents[0] % 4 == 0 && request->extents[1] % 4 == 0) return LOSHU_OK;
  return request->fail(request, LOSHU_UNSUPPORTED, "its sides must be multiples of 4");
}

/* What it promises beyond normal and magic. loshu tests every claim. */
static loshu_status claims(const loshu_request* request) {
  request->claim(request, "associative");
  return LOSHU_OK;
}

static loshu_status fill(const loshu_request* request, const void* state, const loshu_tile* tile) {
  (void)state;
  uint64_t at[LOSHU_MAX_DIMENSIONS];
  for (uint64_t r = 0; r < tile->rows; ++r) {
    loshu_coordinates(request, tile->row + r, tile->col, at);
    for (uint64_t c = 0; c < tile->cols; ++c, ++at[request->dimensions - 1])
      tile->cells[r * tile->stride + c] = cell(request, at);
  }
  return LOSHU_OK;
}

LOSHU_EXPORT const loshu_method loshu_plugin = {
    LOSHU_METHOD_HEADER,
    .name = "{{{name}}}",
    .summary = "Count through the cells, and complement half",
    .orders = "4k",
    .shapes = LOSHU_CUBES,
    .supports = supports,
    .claims = claims,
    .fill = fill,
};
