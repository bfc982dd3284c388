#include "display/stages.hpp"

#include <fmt/format.h>

namespace loshu::host {

void check_explainable(Shape shape, const WriteOptions& options) {
  using enum Format;
  if (!shape.is_square()) throw Error("stages are shown only for squares; leave out --explain");
  if (!is_explainable(shape))
    throw Error(fmt::format("stages are shown up to order {}; choose a smaller order",
                            largest_explained_order));
  if (std::ranges::count(std::array{table, markdown, latex, svg, html}, options.format) == 0)
    throw Error(
        fmt::format("stages cannot be written as {}; choose table, html, markdown, latex or svg",
                    format_info(options.format).name));
  if (options.window || options.sums || options.components || options.path ||
      options.values != Progression{})
    throw Error(
        "--explain does not go with --window, --sums, --components, --path, --from or --by");
}

Diagrams numbered_stages(std::vector<Diagram> stages) {
  for (std::size_t number = 1; Diagram & stage : stages)
    stage.caption.insert(0, fmt::format("{}. ", number++));
  return {std::move(stages)};
}

}  // namespace loshu::host
