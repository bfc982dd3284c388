/* The Lo Shu, with stages whose text needs escaping. Each NAME but tells-tricks has a fault. */
#include <loshu/plugin.h>

#include <string.h>

static int is(const char* name) { return strcmp(NAME, name) == 0; }

static const uint64_t lo_shu[] = {4, 9, 2, 3, 5, 7, 8, 1, 6};

static loshu_status supports(const loshu_request* request) {
  return request->order == 3 ? LOSHU_OK : request->fail(request, LOSHU_UNSUPPORTED, "only 3");
}

static loshu_status build(const loshu_request* request, void* state, const loshu_tile* whole) {
  (void)state;
  for (int k = 0; k < 9; ++k) whole->cells[k / 3 * whole->stride + k % 3] = lo_shu[k];
  return is("early-stage") ? request->show_stage(request, NULL) : LOSHU_OK;
}

static loshu_status explain(const loshu_request* request, const void* state) {
  (void)state;
  if (is("tells-nothing")) return LOSHU_OK;
  const loshu_stage_cell tricks[] = {
      {0, "<i>&", 1}, {0, "|\\}$", 0}, {0, "\x1b[2J", 0}, {-5, NULL, 1}};
  const loshu_stage first = {sizeof first, 1, "<script> \x1b[2J 100% \\input{x} *a_b* #$&^~",
                             is("huge-stage") ? 1U << 31 : 2, tricks};
  loshu_stage_cell cells[9] = {{0, NULL, 0}};
  for (int k = 0; k < 9; ++k) cells[k].value = (int64_t)lo_shu[k];
  if (is("wrong-ending")) cells[5].value = 70;
  const loshu_stage last = {sizeof last, 0, NULL, is("small-ending") ? 2 : 3, cells};

  loshu_status status = request->show_stage(request, &first);
  while (is("endless-stages") && status == LOSHU_OK) status = request->show_stage(request, &first);
  return status == LOSHU_OK ? request->show_stage(request, &last) : status;
}

LOSHU_EXPORT const loshu_method loshu_plugin = {
    LOSHU_METHOD_HEADER,  .name = NAME,   .summary = "A test", .orders = "3",
    .supports = supports, .build = build, .explain = explain,
};
