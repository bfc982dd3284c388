#include "report/gallery.hpp"

#include "model/relations.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace loshu::host {

void Gallery::add(const Record& job) {
  if (!job.picture || !job.verdict) return;
  const Picture& picture = *job.picture;
  if (picture.side < job.order && picture.sampling.empty()) {
    has_dropped_even_samples_ = true;
    return;
  }
  const u64 size = picture.cells.size() + (sizeof(Exhibit) + job.name.size()) / sizeof(u64);
  if (size > cells_left_) return;
  cells_left_ -= size;
  exhibits_.push_back({job.name, job.order, job.verdict->digest, job.passed(),
                       linear_form_of(*job.verdict), picture});
}

std::map<u64, Exhibits> Gallery::shelves() const {
  std::map<u64, Exhibits> shelves;
  for (const bool passed : {true, false}) {
    std::set<u64> seen;
    for (const Exhibit& exhibit : exhibits_)
      if (exhibit.passed == passed && seen.insert(exhibit.digest).second)
        shelves[exhibit.order].push_back(&exhibit);
  }
  return shelves;
}

u64 count_differences(const Exhibit& first, const Exhibit& second) {
  const std::vector<u64>& cells = first.picture.cells;
  return std::inner_product(cells.begin(), cells.end(), second.picture.cells.begin(), u64{0},
                            std::plus(), std::not_equal_to());
}

std::string describe_differences(const Exhibit& first, const Exhibit& second) {
  return fmt::format("{} of {} differ", grouped(count_differences(first, second)),
                     counted(first.picture.cells.size(), "cell"));
}

Words square_lines(const Picture& picture, u64 order) {
  if (order > largest_printed_order || picture.side != order) return {};
  const std::span cells(picture.cells);
  const std::size_t width = std::to_string(std::ranges::max(cells)).size();
  Words lines(order);
  for (std::size_t k = 0; k < cells.size(); ++k)
    lines[k / order] += fmt::format("{}{:>{}}", k % order == 0 ? "" : " ", cells[k], width);
  return lines;
}

}  // namespace loshu::host
