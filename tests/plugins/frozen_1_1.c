/* A plugin of ABI 1.1 that uses all that 1.1 added to a method. It must keep working, unchanged. */
#include <loshu/plugin.h>

#include <stdlib.h>

static const loshu_parameter base = {
    sizeof base, LOSHU_METHOD, "base", "the square to pass on", "siamese", NULL, 0, 0, 0};
static const loshu_parameter* const parameters[] = {&base, NULL};

static loshu_status find(const loshu_request* request, loshu_base** found) {
  const char* name = request->method->parameters[0]->name;
  return request->find_base(request, request->text(request, name, 0), request->order, found);
}

static loshu_status supports(const loshu_request* request) {
  if (!LOSHU_HAS(request, fill_base_crossing)) return request->fail(request, LOSHU_ERROR, "old");
  return find(request, NULL);
}

static loshu_status open_square(const loshu_request* request, void** state) {
  loshu_base* found = NULL;
  const loshu_status status = find(request, &found);
  *state = found;
  return status == LOSHU_OK ? request->open_base(found) : status;
}

static loshu_status fill(const loshu_request* request, const void* state, const loshu_tile* tile) {
  return request->fill_base((loshu_base*)state, tile);
}

static loshu_status fill_crossing(const loshu_request* request, const void* state,
                                  const loshu_crossing* crossing) {
  return request->fill_base_crossing((loshu_base*)state, crossing);
}

static loshu_status explain(const loshu_request* request, const void* state) {
  const uint64_t n = request->order;
  uint64_t* values = calloc(n * n, sizeof *values);
  loshu_stage_cell* cells = calloc(n * n, sizeof *cells);
  const loshu_tile whole = {values, n, 0, 0, n, n};
  const loshu_stage stage = {sizeof stage, 0, "Take the base", n, cells};
  loshu_status status = fill(request, state, &whole);
  for (uint64_t k = 0; k < n * n; ++k) {
    cells[k].value = (int64_t)values[k];
    cells[k].marked = values[k] == 1;
  }
  if (status == LOSHU_OK) status = request->show_stage(request, &stage);
  free(values);
  free(cells);
  return status;
}

LOSHU_EXPORT const loshu_method loshu_plugin = {
    LOSHU_METHOD_HEADER,
    .name = "frozen-1-1",
    .summary = "Passes its base on",
    .orders = "those of its base",
    .parameters = parameters,
    .supports = supports,
    .open = open_square,
    .fill = fill,
    .explain = explain,
    .fill_crossing = fill_crossing,
};
