/* A known square in disguise, and Barink's medjig squares, which no bundled method gives. */
#include <loshu/plugin.h>

#include <string.h>

static int is(const char* name) { return strcmp(NAME, name) == 0; }

static loshu_status find(const loshu_request* request, loshu_base** found) {
  const uint64_t n = request->order;
  if (is("medjig")) {
    if (n % 4 != 2 || n > 10) return request->fail(request, LOSHU_UNSUPPORTED, "not 6 or 10");
    return request->find_base(request, "siamese", n / 2, found);
  }
  return request->find_base(request, "ultramagic", n, found);
}

static loshu_status supports(const loshu_request* request) { return find(request, NULL); }

static loshu_status open_square(const loshu_request* request, void** state) {
  loshu_base* found = NULL;
  const loshu_status status = find(request, &found);
  *state = found;
  return status == LOSHU_OK ? request->open_base(found) : status;
}

/* Each 2 x 2 block holds 0 to 3, and every line has the same sum. */
static const char* const medjig_6[] = {"132102", "020313", "121221", "303030", "300231", "123102"};
static const char* const medjig_10[] = {"0131023032", "2302312101", "0231011331", "1320320202",
                                        "2132031003", "3010122312", "3001203213", "2123311020",
                                        "0103320330", "2312012121"};

static loshu_status fill(const loshu_request* request, const void* state, const loshu_tile* tile) {
  const uint64_t n = request->order;
  for (uint64_t k = 0; k < tile->rows * tile->cols; ++k) {
    const uint64_t i = tile->row + k / tile->cols, j = tile->col + k % tile->cols;
    uint64_t* cell = &tile->cells[k / tile->cols * tile->stride + k % tile->cols];
    loshu_tile from = {cell, 1, i, j, 1, 1};
    if (is("shifted-ultramagic")) from.row = (i + 1) % n, from.col = (j + 2) % n;
    if (is("medjig")) from.row = i / 2, from.col = j / 2;
    const loshu_status status = request->fill_base((loshu_base*)state, &from);
    if (status != LOSHU_OK) return status;
    if (is("medjig")) *cell += n * n / 4 * (uint64_t)((n == 6 ? medjig_6 : medjig_10)[i][j] - '0');
  }
  return LOSHU_OK;
}

LOSHU_EXPORT const loshu_method loshu_plugin = {
    LOSHU_METHOD_HEADER,  .name = NAME,        .summary = "A test", .orders = "some",
    .supports = supports, .open = open_square, .fill = fill,
};
