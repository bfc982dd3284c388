#include "report/drawings.hpp"
#include "report/html.hpp"
#include "summary/order_patterns.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// The width in pixels at which its numbers are 12 pixels high, as heat_map sizes them.
u64 readable_width(const Thumbnail& square) {
  const u64 digits = std::to_string(std::ranges::max(square.picture.cells)).size();
  return square.order * std::max<u64>(27, digits * 9 + 2);
}

// The other jobs that gave the very same square, whether or not their records have its picture.
struct Duplicates {
  Duplicates(const Thumbnail& square, std::span<const JobSummary> rows) {
    constexpr std::size_t max_names = 24;
    for (const JobSummary& job : rows) {
      if (job.digests.up_to(Relation::identical) != square.digest || job.passed() != square.passed)
        continue;
      if (++count == 1) continue;  // the first is the pictured job itself
      if (job.variant != nullptr && names.size() < max_names)
        names.push_back(short_name(job.variant->name));
    }
    --count;
  }

  u64 count = 0;
  Strings names;
};

Json figure_of(const Thumbnail& square, const Duplicates& duplicates, std::size_t index) {
  const auto& [count, names] = duplicates;
  const bool lists_duplicates = count == names.size() && count <= 2 && join(names).size() <= 60;
  const auto& form = square.linear_form;
  return {{"index", index},
          {"method", short_name(square.name)},
          {"duplicates", names},
          {"many_duplicates", lists_duplicates ? Json() : Json(pluralize(count, "other"))},
          {"unnamed_duplicates",
           count > names.size() ? Json(format_count(count - names.size())) : Json()},
          {"failed", !square.passed},
          {"formula", form && square.order > 1 ? Json(formula_of(square.order, *form)) : Json()},
          {"side", square.picture.side},
          {"svg", heat_map_of(square, square.is_whole())},
          {"width", square.is_whole() ? readable_width(square) : 0},
          {"unfolds", square.is_whole() && square.order > largest_printed_order},
          {"is_chosen", false},
          {"against", Json::array()}};
}

// A reader chooses one square, and each of the others shows where it differs from that one.
class ThumbnailGrid {
 public:
  // False if it does not fit. The first always does.
  bool add(const Thumbnail& square, const Duplicates& duplicates, u64 max_bytes) {
    Json figure = figure_of(square, duplicates, squares_.size());
    u64 size = figure["svg"].get_ref<const std::string&>().size();
    for (std::size_t k = 0; k < squares_.size() && square.is_whole(); ++k) {
      const std::string marks = marks_of_differences(square, *squares_[k]);
      size += 2 * (marks.size() + 100);
      figure["against"].push_back(
          {{"other", k}, {"marks", marks}, {"count", describe_differences(square, *squares_[k])}});
    }
    if (squares_.size() == max_in_grid || (!squares_.empty() && bytes + size > max_bytes))
      return false;
    for (std::size_t k = 0; Json against : figure["against"]) {
      against["other"] = squares_.size();
      figures_[k++]["against"].push_back(std::move(against));
    }
    bytes += size;
    jobs += 1 + duplicates.count;
    squares_.push_back(&square);
    figures_.push_back(std::move(figure));
    return true;
  }

  Json values() && {
    const bool compares = squares_.size() > 1 && squares_[0]->is_whole();
    const bool is_pair = compares && squares_.size() == 2;
    if (is_pair) figures_[0]["is_chosen"] = true;
    // Of just two, the chosen one is marked too.
    for (std::size_t k = 0; is_pair && k < 2; ++k) {
      Json own = figures_[k]["against"][0];
      own["other"] = k;
      figures_[k]["against"].push_back(std::move(own));
    }
    return {{"order", squares_[0]->order},
            {"sampled", squares_[0]->is_whole() ? Json() : Json(squares_[0]->picture.side)},
            {"count", pluralize(squares_.size(), "picture")},
            {"compares", compares},
            {"is_pair", is_pair},
            {"figures", std::move(figures_)}};
  }

  u64 bytes = 0, jobs = 0;

 private:
  Thumbnails squares_;
  Json figures_ = Json::array();
};

Omission omitted_squares(std::string what, const Strings& flags, const ExperimentSummary& summary) {
  const bool any_failed = summary.counts.wrong() > 0;
  return {std::move(what), flags + (any_failed ? Strings{"--status", "pass,fail"} : Strings{}) +
                               Strings{"--squares", "squares.txt"}};
}

}  // namespace

Json squares_section(const ExperimentSummary& summary, u64 max_bytes) {
  auto stored = summary.gallery.unique_by_order();
  Json grids = Json::array();
  std::vector<u64> not_shown;
  std::size_t pictures = 0;  // past so many, grids start folded, or the page would be all squares
  for (std::size_t left = stored.size(); const auto rows : summary.by_order) {
    const u64 order = rows[0].order, squares = count_squares(rows);
    const auto found = stored.find(order);
    if (found == stored.end()) {
      if (squares > 0) not_shown.push_back(order);
      continue;
    }
    ThumbnailGrid grid;
    for (const Thumbnail* square : found->second)
      if (!grid.add(*square, Duplicates(*square, rows), max_bytes / left)) break;
    max_bytes -= std::min(max_bytes, grid.bytes);
    --left;
    std::vector<Omission> omissions;
    const Strings flags = summary.flags + Strings{"--order", std::to_string(order)};
    if (grid.jobs < squares)
      omissions.push_back(omitted_squares(
          "the squares of " + pluralize(squares - grid.jobs, "more job"), flags, summary));
    else if (!found->second[0]->is_whole())
      omissions.push_back(omitted_squares("the " + pluralize(order * order, "number") + " of each",
                                          flags, summary));
    grids.push_back(std::move(grid).values());
    Json& values = grids.back();
    values["omissions"] = omissions_of(omissions);
    values["is_open"] = (pictures += values["figures"].size()) <= max_in_grid;
  }
  if (grids.empty() && not_shown.empty()) return nullptr;
  std::vector<Omission> omissions;
  if (!not_shown.empty())
    omissions.push_back(
        omitted_squares(fmt::format("the squares at {}{}", describe_orders(not_shown),
                                    not_shown.size() > 1 ? "; this writes those of one order" : ""),
                        summary.flags + Strings{"--order", std::to_string(not_shown[0])}, summary));
  return {{"grids", std::move(grids)}, {"omissions", omissions_of(omissions)}};
}

}  // namespace loshu::host
