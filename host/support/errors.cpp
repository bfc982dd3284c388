#include "support/errors.hpp"

namespace loshu::host {

std::string advice_for(Remedy remedy) {
  using enum Remedy;
  switch (remedy) {
    case none: break;
    case more_memory: return "; raise --memory";
    case more_memory_or_window: return "; raise --memory, or see a part with generate --window";
    case more_memory_or_fingerprint: return "; raise --memory, or use --normality fingerprint";
    case flat_layout: return "; if each line is a square, use --layout flat";
    case grid_layout: return "; for one row on each line, use --layout grid";
    case order_or_range: return "; give --order N or --range";
    case range: return "; name the square's cells with --range";
    case range_or_shape:
      return "; name the square's cells with --range, or give a rectangle's shape with --order";
    case dimensions: return "; for layers, give --dimensions 3, or more for a hypercube";
    case order_of_layers: return "; if that is all its layers together, give their --order";
    case no_window: return "; leave out --sums or --window";
    case no_sums: return "; choose one with -f, or leave out --sums";
    case no_components: return "; choose one with -f, or leave out --components";
    case no_path: return "; choose it with -f, or leave out --path";
    case latex_format: return "; choose it with -f, or leave out --ruled and --document";
    case window: return "; choose a part with --window";
    case normal_values: return "; leave out --components, or --from and --by";
    case other_values: return "; --values allows others";
    case fewer_values: return "; give a range with --values, or positive values and --sum";
    case more_time: return "; raise --timeout to search for longer";
    case more_clues: return "; raise --clues";
    case png_or_window: return "; use png, or --window";
  }
  return "";
}

void fail_at(const std::string& where, const std::string& message) {
  throw Error(where.empty() ? message : where + ": " + message);
}

}  // namespace loshu::host
