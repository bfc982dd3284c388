#include "summary/gallery.hpp"

#include "model/digests.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace loshu::host {

void Gallery::add(const Record& job) {
  if (!job.picture || !job.verdict) return;
  const Picture& picture = *job.picture;
  // Evenly spaced cells can show a pattern that is not there.
  if (picture.side < job.order && picture.sampling != "random") return;
  const u64 size = picture.cells.size() + (sizeof(Thumbnail) + job.name.size()) / sizeof(u64);
  if (size > cells_left_) return;
  cells_left_ -= size;
  thumbnails_.push_back({job.name, job.order, job.verdict->digest, job.passed(),
                         linear_form_of(*job.verdict), picture});
}

std::map<u64, Thumbnails> Gallery::unique_by_order() const {
  std::map<u64, Thumbnails> grids;
  for (const bool passed : {true, false}) {
    std::set<u64> seen;
    for (const Thumbnail& thumbnail : thumbnails_)
      if (thumbnail.passed == passed && seen.insert(thumbnail.digest).second)
        grids[thumbnail.order].push_back(&thumbnail);
  }
  return grids;
}

u64 count_differences(const Thumbnail& first, const Thumbnail& second) {
  const std::vector<u64>& cells = first.picture.cells;
  return std::inner_product(cells.begin(), cells.end(), second.picture.cells.begin(), u64{0},
                            std::plus(), std::not_equal_to());
}

std::string describe_differences(const Thumbnail& first, const Thumbnail& second) {
  return fmt::format("{} of {} differ", format_count(count_differences(first, second)),
                     pluralize(first.picture.cells.size(), "cell"));
}

Strings square_lines(const Picture& picture, u64 order) {
  if (order > largest_printed_order || picture.side != order) return {};
  const std::span cells(picture.cells);
  const std::size_t width = std::to_string(std::ranges::max(cells)).size();
  Strings lines(order);
  for (std::size_t k = 0; k < cells.size(); ++k)
    lines[k / order] += fmt::format("{}{:>{}}", k % order == 0 ? "" : " ", cells[k], width);
  return lines;
}

}  // namespace loshu::host
