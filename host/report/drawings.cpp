#include "report/drawings.hpp"

#include <fmt/compile.h>

namespace loshu::host {
namespace {

// Calls `visit(first, length)` for each run of the numbers below `count` of which `holds` is true.
void for_each_run(u64 count, const auto& holds, const auto& visit) {
  for (u64 first = 0, end = 0; first < count; first = ++end) {
    while (end < count && holds(end)) ++end;
    if (end > first) visit(first, end - first);
  }
}

// Each method's squares stay together.
Thumbnails by_method(const ExperimentSummary& summary) {
  std::map<std::string, std::size_t> places;
  for (const VariantSummary* variant : summary.variants(summary.variant_count).items)
    places.emplace(variant->name, places.size());
  Thumbnails thumbnails;
  for (const Thumbnail& thumbnail : summary.gallery.thumbnails()) thumbnails.push_back(&thumbnail);
  std::ranges::stable_sort(thumbnails, {}, [&](const Thumbnail* one) { return places[one->name]; });
  return thumbnails;
}

}  // namespace

std::string heat_map_of(const Thumbnail& square, bool with_numbers) {
  const Picture& picture = square.picture;
  return heat_map({square.order, picture.side, picture.side, picture.cells}, with_numbers);
}

std::string marks_of_differences(const Thumbnail& first, const Thumbnail& second) {
  const u64 n = first.order;
  const auto differs = [&](u64 i, u64 j) {
    return i < n && j < n && first.picture.cells[i * n + j] != second.picture.cells[i * n + j];
  };
  std::string veil;
  for (u64 i = 0; i < n; ++i)
    for_each_run(
        n, [&](u64 j) { return !differs(i, j); },
        [&](u64 j, u64 length) { veil += fmt::format(FMT_COMPILE("M{} {}.5h{}"), j, i, length); });
  std::string marks = fmt::format(R"(<path class="veil" d="{}"/>)", veil);
  if (2 * count_differences(first, second) > n * n) return marks;
  std::string edges;
  for (u64 k = 0; k <= n; ++k) {
    for_each_run(
        n, [&](u64 j) { return differs(k, j) != differs(k - 1, j); },
        [&](u64 j, u64 length) { edges += fmt::format(FMT_COMPILE("M{} {}h{}"), j, k, length); });
    for_each_run(
        n, [&](u64 i) { return differs(i, k) != differs(i, k - 1); },
        [&](u64 i, u64 length) { edges += fmt::format(FMT_COMPILE("M{} {}v{}"), k, i, length); });
  }
  return marks + fmt::format(R"(<path class="outline" d="{}"/>)", edges);
}

PictureSheet picture_sheet(const Summary& summary) {
  constexpr std::size_t side = 240, gap = 16, caption = 28, max_across = 3;
  std::string pictures;
  std::size_t count = 0;
  u64 squares = 0, sampled = 0;
  for (const ExperimentSummary* experiment : summary.experiments().items) {
    for (const auto rows : experiment->by_order) squares += count_squares(rows);
    for (const Thumbnail* square : by_method(*experiment)) {
      const std::size_t x = count % max_across * (side + gap),
                        y = count / max_across * (side + caption + gap);
      pictures += fmt::format(
          R"(<svg x="{0}" y="{1}" width="{2}" height="{2}" viewBox="0 0 {3} {3}">{4}</svg><text x="{0}" y="{5}">{6}, order {7}</text>)"
          "\n",
          x, y, side, square->picture.side,
          heat_map_of(*square, square->is_whole() && square->order <= largest_printed_order),
          y + side + 20, xml_text(shortened(square->name, 22)), square->order);
      ++count;
      sampled += square->is_whole() ? 0 : 1;
    }
  }
  const std::size_t across = std::clamp<std::size_t>(count, 1, max_across),
                    down = std::max<std::size_t>(1, (count + across - 1) / across);
  PictureSheet sheet{
      fmt::format(
          R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
          R"(font-family="sans-serif" font-size="15" fill="#7a7f87">)"
          "\n{2}</svg>\n",
          across * (side + gap) - gap, down * (side + caption + gap) - gap, pictures),
      {}};
  if (count < squares)
    sheet.remarks.push_back(fmt::format(
        "only {} of the {} are drawn; compare fewer orders or variants to see the others",
        format_count(count), pluralize(squares, "square")));
  if (sampled > 0)
    sheet.remarks.push_back(
        fmt::format("{} only a random sample of the cells",
                    pluralize(sampled, "picture") + (sampled == 1 ? " shows" : " show")));
  return sheet;
}

}  // namespace loshu::host
