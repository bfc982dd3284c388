#include "report/drawings.hpp"
#include "report/html.hpp"
#include "report/rules.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// The width in pixels at which its numbers are 12 pixels high, as heat_map sizes them.
u64 readable_width(const Exhibit& square) {
  const u64 digits = std::to_string(std::ranges::max(square.picture.cells)).size();
  return square.order * std::max<u64>(27, digits * 9 + 2);
}

// The other jobs that gave the very same square, whether or not their records have its picture.
struct Twins {
  Twins(const Exhibit& square, std::span<const Row> rows) {
    constexpr std::size_t most_names = 24;
    for (const Row& job : rows) {
      if (job.digests.up_to(Relation::identical) != square.digest ||
          job.passed() != square.passed || count++ == 0)
        continue;
      if (job.variant != nullptr && names.size() < most_names)
        names.push_back(short_name(job.variant->name));
    }
    --count;
  }

  u64 count = 0;
  Words names;
};

Json figure_of(const Exhibit& square, const Twins& twins, std::size_t index) {
  const auto& [count, names] = twins;
  const bool lists_twins = count == names.size() && count <= 2 && joined(names).size() <= 60;
  const auto& form = square.linear_form;
  return {{"index", index},
          {"method", short_name(square.name)},
          {"twins", names},
          {"many_twins", lists_twins ? Json() : Json(counted(count, "other"))},
          {"unnamed_twins", count > names.size() ? Json(grouped(count - names.size())) : Json()},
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
class Shelf {
 public:
  // False if it does not fit. The first always does.
  bool add(const Exhibit& square, const Twins& twins, u64 most_bytes) {
    Json figure = figure_of(square, twins, squares_.size());
    u64 size = figure["svg"].get_ref<const std::string&>().size();
    for (std::size_t k = 0; k < squares_.size() && square.is_whole(); ++k) {
      const std::string marks = marks_of_differences(square, *squares_[k]);
      size += 2 * (marks.size() + 100);
      figure["against"].push_back(
          {{"other", k}, {"marks", marks}, {"count", describe_differences(square, *squares_[k])}});
    }
    if (squares_.size() == most_on_a_shelf || (!squares_.empty() && bytes + size > most_bytes))
      return false;
    for (std::size_t k = 0; Json against : figure["against"]) {
      against["other"] = squares_.size();
      figures_[k++]["against"].push_back(std::move(against));
    }
    bytes += size;
    jobs += 1 + twins.count;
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
            {"count", counted(squares_.size(), "picture")},
            {"compares", compares},
            {"is_pair", is_pair},
            {"figures", std::move(figures_)}};
  }

  u64 bytes = 0, jobs = 0;

 private:
  Exhibits squares_;
  Json figures_ = Json::array();
};

Cut squares_cut(std::string what, const Words& flags, std::span<const Row> rows) {
  const bool any_failed = std::ranges::count(rows, Status::fail, &Row::status) > 0;
  return {std::move(what), flags + (any_failed ? Words{"--status", "pass,fail"} : Words{}) +
                               Words{"--squares", "squares.txt"}};
}

}  // namespace

Json squares_section(const ExperimentSummary& summary, u64 most_bytes) {
  auto stored = summary.gallery.shelves();
  Json shelves = Json::array();
  std::vector<u64> not_shown;
  std::size_t pictures = 0;  // past so many, shelves start folded, or the page would be all squares
  for (std::size_t left = stored.size(); const auto rows : summary.by_order) {
    const u64 order = rows[0].order, squares = count_squares(rows);
    const auto found = stored.find(order);
    if (found == stored.end()) {
      if (squares > 0) not_shown.push_back(order);
      continue;
    }
    Shelf shelf;
    for (const Exhibit* square : found->second)
      if (!shelf.add(*square, Twins(*square, rows), most_bytes / left)) break;
    most_bytes -= std::min(most_bytes, shelf.bytes);
    --left;
    std::vector<Cut> cuts;
    const Words flags = summary.flags + Words{"--order", std::to_string(order)};
    if (shelf.jobs < squares)
      cuts.push_back(
          squares_cut("the squares of " + counted(squares - shelf.jobs, "more job"), flags, rows));
    else if (!found->second[0]->is_whole())
      cuts.push_back(
          squares_cut("the " + counted(order * order, "number") + " of each", flags, rows));
    shelves.push_back(std::move(shelf).values());
    Json& values = shelves.back();
    values["cuts"] = cuts_of(cuts);
    values["is_open"] = (pictures += values["figures"].size()) <= most_on_a_shelf;
  }
  if (shelves.empty() && not_shown.empty()) return nullptr;
  std::vector<Cut> cuts;
  if (!not_shown.empty())
    cuts.push_back({fmt::format("the squares at {}{}", describe_orders(not_shown),
                                not_shown.size() > 1 ? "; this writes those of one order" : ""),
                    summary.flags + Words{"--order", std::to_string(not_shown[0]), "--squares",
                                          "squares.txt"}});
  return {{"shelves", std::move(shelves)},
          {"dropped_samples", summary.gallery.has_dropped_even_samples()},
          {"cuts", cuts_of(cuts)}};
}

}  // namespace loshu::host
