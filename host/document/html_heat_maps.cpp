// Heat maps that a reader can compare and read, with no script. Every figure holds a hidden overlay
// for each of the others, and the style sheet shows those that match the chosen radio button.
#include <loshu/internal/picture.hpp>

#include "document/html.hpp"
#include "support/escape.hpp"

#include <fmt/compile.h>
#include <boost/algorithm/string/replace.hpp>

namespace loshu::host {
namespace {

using Figure = HeatMaps::Figure;

// Calls `visit(first, length)` for each run of the numbers below `count` of which `holds` is true.
void for_each_run(u64 count, const auto& holds, const auto& visit) {
  for (u64 first = 0, end = 0; first < count; first = ++end) {
    while (end < count && holds(end)) ++end;
    if (end > first) visit(first, end - first);
  }
}

// Fades the cells in which the two agree, and outlines the others if they are the fewer.
std::string overlay_of_differences(const Picture& first, const Picture& second) {
  const u64 n = first.side;
  const auto differs = [&](u64 i, u64 j) {
    return i < n && j < n && first.cells[i * n + j] != second.cells[i * n + j];
  };
  std::string veil;
  for (u64 i = 0; i < n; ++i)
    for_each_run(
        n, [&](u64 j) { return !differs(i, j); },
        [&](u64 j, u64 length) { veil += fmt::format(FMT_COMPILE("M{} {}.5h{}"), j, i, length); });
  std::string overlay = fmt::format(R"(<path class="veil" d="{}"/>)", veil);
  if (2 * first.count_differences(second) > n * n) return overlay;
  std::string edges;
  for (u64 k = 0; k <= n; ++k) {
    for_each_run(
        n, [&](u64 j) { return differs(k, j) != differs(k - 1, j); },
        [&](u64 j, u64 length) { edges += fmt::format(FMT_COMPILE("M{} {}h{}"), j, k, length); });
    for_each_run(
        n, [&](u64 i) { return differs(i, k) != differs(i, k - 1); },
        [&](u64 i, u64 length) { edges += fmt::format(FMT_COMPILE("M{} {}v{}"), k, i, length); });
  }
  return overlay + fmt::format(R"(<path class="outline" d="{}"/>)", edges);
}

// The side of a cell, in pixels, when its number is shown. Two squares of order 24 then fit across
// 1,280 pixels.
u64 readable_cell(const Picture& picture) {
  const u64 digits = std::to_string(std::ranges::max(picture.cells)).size();
  return std::max({u64{24}, 8 * digits, 220 / picture.side});
}

// The cells' numbers, and those of the rows and columns. A unit is a pixel, as browsers round tiny
// fonts.
std::string numbers_of(const Picture& picture) {
  const u64 n = picture.side, cell = readable_cell(picture);
  const u64 font_size = std::clamp<u64>(cell * 45 / 100, 11, 18),
            baseline = cell / 2 + font_size / 3;
  const auto text = [](i64 x, i64 y, u64 number) {
    return fmt::format(FMT_COMPILE(R"(<text x="{}" y="{}">{}</text>)"), x, y, number);
  };
  std::string rules, values, headings;
  for (u64 k = 0; k < n * n; ++k)
    values += text(k % n * cell + cell / 2, k / n * cell + baseline, picture.cells[k]);
  for (u64 k = 0; k < n; ++k) {
    rules += fmt::format("M{0} 0V{1}M0 {0}H{1}", k * cell, n * cell);
    headings += text(k * cell + cell / 2, -5, k + 1) + text(-10, k * cell + cell / 2 + 4, k + 1);
  }
  return fmt::format(
      R"svg(<g class="numbers" transform="scale({:.9f})"><path d="{}"/><g class="values" )svg"
      R"(font-size="{}">{}</g><g class="headings">{}</g></g>)",
      1.0 / static_cast<double>(cell), rules, font_size, values, headings);
}

std::string figure_html(const HeatMaps& maps, std::size_t index) {
  const auto& [name, picture, remarks] = maps.figures[index];
  const u64 side = picture->side;
  const bool is_whole = side == maps.order, is_pair = maps.figures.size() == 2;
  std::string overlays,
      caption = "<b>" + boost::replace_all_copy(xml_text(name), ",", ",<wbr>") + "</b>";
  for (const Text& remark : remarks) caption += "<small>" + html_of(remark) + "</small>";
  for (std::size_t chosen = 0; is_whole && chosen < maps.figures.size(); ++chosen) {
    // Of just two, the chosen one is marked too.
    if (chosen == index && !is_pair) continue;
    const Figure& other = maps.figures[is_pair ? 1 - index : chosen];
    overlays += fmt::format(R"(<g class="against a{}">{}</g>)", chosen,
                            overlay_of_differences(*picture, *other.picture));
    if (chosen == index) continue;
    caption += fmt::format(R"(<small class="against a{}">{} of {} differ from {}</small>)", chosen,
                           format_count(picture->count_differences(*other.picture)),
                           pluralize(side * side, "cell"), xml_text(other.name));
  }
  if (is_whole && maps.figures.size() > 1)
    caption += fmt::format(
        R"(<label><input type="radio" name="chosen" class="c{}"{}> Compare with this</label>)",
        index, is_pair && index == 0 ? " checked" : "");
  return fmt::format(
      R"(<figure style="--readable:{0}px"><div class="scroll"><svg viewBox="0 0 {1} {1}" role="img" )"
      R"(aria-label="Heat map of {2}"><rect width="{1}" height="{1}" fill="#fff"/>)"
      R"(<g class="colours">{3}</g>{4}{5}</svg></div><figcaption>{6}</figcaption></figure>)"
      "\n",
      is_whole ? side * readable_cell(*picture) : 0, side, xml_text(name),
      heat_map({maps.order, side, side, picture->cells}, false), overlays,
      is_whole ? numbers_of(*picture) : "", caption);
}

// Numbers start shown if they fit. That depends on the screen, so each size has a checkbox.
std::string controls_of(const HeatMaps& maps) {
  const bool fits_narrow = maps.order <= largest_printed_order,
             fits_wide = fits_narrow || (maps.order <= 24 && maps.figures.size() <= 2);
  std::string html;
  for (const auto& [screen, fits] : {std::pair("wide", fits_wide), {"narrow", fits_narrow}})
    html += fmt::format(R"(<label class="{}"><input type="checkbox"{}> Numbers</label>)", screen,
                        fits ? " checked" : "");
  if (maps.figures.size() < 2) return html;
  return html + R"(<label><input type="radio" name="chosen"> Compare none</label>)"
                R"(<span class="if-chosen">Cells that are the same are faded.</span>)";
}

}  // namespace

// A figure holds each cell's number, and an overlay for each other figure.
std::size_t HeatMaps::count_that_fit(const Picture& picture, u64 bytes) {
  std::size_t count = max_figures;
  while (count > 2 && picture.cells.size() * count * (45 + 4 * count) > bytes) --count;
  return count;
}

std::string html_of(const HeatMaps& maps) {
  const u64 side = maps.figures.at(0).picture->side;
  std::string html = fmt::format(
      R"(<form class="heat-maps{}" data-order="{}"><p class="controls">)"
      R"(<span class="scale">1 <i></i> {}</span>{}</p><div class="figures">)",
      maps.order > largest_printed_order ? " large" : "", maps.order,
      format_count(maps.order * maps.order),
      side == maps.order
          ? controls_of(maps)
          : fmt::format("<span>Each is a random sample of {0} × {0} cells, so fine detail looks "
                        "like speckle.</span>",
                        side));
  for (std::size_t k = 0; k < maps.figures.size(); ++k) html += figure_html(maps, k);
  return html + "</div></form>";
}

}  // namespace loshu::host
