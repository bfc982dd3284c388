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

constexpr u64 narrow_width = 12;  // in cells, whose numbers fit across a phone

// Calls `visit(first, length)` for each run of the numbers below `count` of which `holds` is true.
void for_each_run(u64 count, const auto& holds, const auto& visit) {
  for (u64 first = 0, end = 0; first < count; first = ++end) {
    while (end < count && holds(end)) ++end;
    if (end > first) visit(first, end - first);
  }
}

// Fades the cells in which the two agree, and may outline the others.
std::string overlay_of_differences(const Sample& first, const Picture& second, bool outlines) {
  const u64 height = first.height(), width = first.width();
  const auto differs = [&](u64 i, u64 j) {
    const auto index = first.index_at(i, j);
    return index && first.cells[*index] != second.cells[*index];
  };
  std::string faded;
  for (u64 i = 0; i < height; ++i)
    for_each_run(
        width, [&](u64 j) { return first.index_at(i, j) && !differs(i, j); },
        [&](u64 j, u64 length) { faded += fmt::format(FMT_COMPILE("M{} {}.5h{}"), j, i, length); });
  std::string overlay = fmt::format(R"(<path class="veil" d="{}"/>)", faded);
  if (!outlines) return overlay;
  std::string edges;
  for (u64 k = 0; k <= std::max(height, width); ++k) {
    for_each_run(
        width, [&](u64 j) { return differs(k, j) != differs(k - 1, j); },
        [&](u64 j, u64 length) { edges += fmt::format(FMT_COMPILE("M{} {}h{}"), j, k, length); });
    for_each_run(
        height, [&](u64 i) { return differs(i, k) != differs(i, k - 1); },
        [&](u64 i, u64 length) { edges += fmt::format(FMT_COMPILE("M{} {}v{}"), k, i, length); });
  }
  return overlay + fmt::format(R"(<path class="outline" d="{}"/>)", edges);
}

// The side of a cell, in pixels, when its number is shown. Two squares of order 24 then fit across
// 1,280 pixels.
u64 readable_cell(const Sample& picture) {
  const u64 digits = std::to_string(std::ranges::max(picture.cells)).size();
  return std::max({u64{24}, 8 * digits, 220 / picture.width()});
}

// The cells' numbers, and those of the rows and columns. A unit is a pixel, as browsers round tiny
// fonts.
std::string numbers_of(const Sample& picture) {
  const u64 cell = readable_cell(picture);
  const u64 font_size = std::clamp<u64>(cell * 45 / 100, 11, 18),
            baseline = cell / 2 + font_size / 3;
  const auto text = [](i64 x, i64 y, u64 number) {
    return fmt::format(FMT_COMPILE(R"(<text x="{}" y="{}">{}</text>)"), x, y, number);
  };
  std::string rules, values, headings;
  for (u64 k = 0; k < picture.cells.size(); ++k) {
    const auto [i, j] = picture.place_of(k);
    const u64 x = j * cell, y = i * cell;
    values += text(x + cell / 2, y + baseline, picture.cells[k]);
    if (k / picture.cols % picture.rows == 0)
      rules += fmt::format("M{} {}v{}", x, y, picture.rows * cell);
    if (k % picture.cols == 0) rules += fmt::format("M{} {}h{}", x, y, picture.cols * cell);
  }
  for (u64 k = 0; k < std::max(picture.width(), picture.height()); ++k) {
    if (picture.index_at(0, k))
      headings += text(k * cell + cell / 2, -5, k % (picture.cols + 1) + 1);
    if (picture.index_at(k, 0))
      headings += text(-10, k * cell + cell / 2 + 4, k % (picture.rows + 1) + 1);
  }
  return fmt::format(
      R"svg(<g class="numbers" transform="scale({:.9f})"><path d="{}"/><g class="values" )svg"
      R"(font-size="{}">{}</g><g class="headings">{}</g></g>)",
      1.0 / static_cast<double>(cell), rules, font_size, values, headings);
}

std::string outline_of_layers(const Sample& sample) {
  std::string path;
  for (u64 k = 0; k < sample.cells.size(); k += sample.rows * sample.cols)
    path += fmt::format("M{0} {1}h{2}v{3}h-{2}z", sample.place_of(k).col, sample.place_of(k).row,
                        sample.cols, sample.rows);
  return path;
}

std::string figure_html(const HeatMaps& maps, std::size_t index) {
  const auto& [name, picture, remarks] = maps.figures[index];
  const Sample sample = picture->sample(maps.shape);
  const bool is_whole = sample.is_whole(), is_pair = maps.figures.size() == 2;
  std::string overlays,
      caption = "<b>" + boost::replace_all_copy(xml_text(name), ",", ",<wbr>") + "</b>";
  for (const Text& remark : remarks) caption += "<small>" + html_of(remark) + "</small>";
  for (std::size_t chosen = 0; is_whole && chosen < maps.figures.size(); ++chosen) {
    // Of just two, the chosen one is marked too.
    if (chosen == index && !is_pair) continue;
    const Figure& other = maps.figures[is_pair ? 1 - index : chosen];
    const u64 count = picture->count_differences(*other.picture);
    overlays += fmt::format(
        R"(<g class="against a{}">{}</g>)", chosen,
        overlay_of_differences(sample, *other.picture, 2 * count <= sample.cells.size()));
    if (chosen == index) continue;
    caption += fmt::format(R"(<small class="against a{}">{} of {} differ from {}</small>)", chosen,
                           format_count(count), pluralize(sample.cells.size(), "cell"),
                           xml_text(other.name));
  }
  if (is_whole && maps.figures.size() > 1)
    caption += fmt::format(
        R"(<label><input type="radio" name="chosen" class="c{}"{}> Compare with this</label>)",
        index, is_pair && index == 0 ? " checked" : "");
  return fmt::format(
      R"(<figure style="--readable:{0}px"><div class="scroll"><svg viewBox="0 0 {1} {7}" )"
      R"(role="img" aria-label="Heat map of {2}"><path d="{8}" fill="#fff"/>)"
      R"(<g class="colours">{3}</g>{4}{5}</svg></div><figcaption>{6}</figcaption></figure>)"
      "\n",
      is_whole ? sample.width() * readable_cell(sample) : 0, sample.width(), xml_text(name),
      heat_map(sample, false), overlays, is_whole ? numbers_of(sample) : "", caption,
      sample.height(), outline_of_layers(sample));
}

// Numbers start shown if they fit. That depends on the screen, so each size has a checkbox.
std::string controls_of(const HeatMaps& maps, u64 width) {
  const bool fits_narrow = width <= narrow_width,
             fits_wide = fits_narrow || (width <= 24 && maps.figures.size() <= 2);
  std::string html;
  for (const auto& [screen, fits] : {std::pair("wide", fits_wide), {"narrow", fits_narrow}})
    html += fmt::format(R"(<label class="{}"><input type="checkbox"{}> Numbers</label>)", screen,
                        fits ? " checked" : "");
  if (maps.figures.size() < 2) return html;
  return html + R"(<label><input type="radio" name="chosen"> Compare none</label>)"
                R"(<span class="if-chosen">Cells that are the same are faded.</span>)";
}

std::string describe_sample(const Sample& sample) {
  const Shape shape = sample.shape;
  Strings sentences;
  if (sample.layers() < shape.layers())
    sentences.push_back(fmt::format("Only the first {} of {} layers are drawn.", sample.layers(),
                                    format_count(shape.layers())));
  if (sample.layers() > 1) sentences.emplace_back("Layers run from left to right, and then down.");
  if (sample.rows * sample.cols < shape.layer_rows() * shape.side())
    sentences.push_back(
        fmt::format("Each is a random sample of {} × {} cells, so fine detail looks like speckle.",
                    sample.rows, sample.cols));
  return sentences.empty() ? "" : "<span>" + join(sentences, " ") + "</span>";
}

}  // namespace

// For each cell, a figure takes about 45 bytes, and 4 more in the overlay for each other figure.
std::size_t HeatMaps::count_that_fit(const Picture& picture, u64 bytes) {
  std::size_t count = max_figures;
  while (count > 2 && picture.cells.size() * count * (45 + 4 * count) > bytes) --count;
  return count;
}

std::string html_of(const HeatMaps& maps) {
  const Sample sample = maps.figures.at(0).picture->sample(maps.shape);
  std::string html = fmt::format(
      R"(<form class="heat-maps{}" data-order="{}"><p class="controls">)"
      R"(<span class="scale">1 <i></i> {}</span>{}</p><div class="figures">)",
      sample.width() > narrow_width ? " large" : "", to_string(maps.shape),
      format_count(maps.shape.cell_count()),
      (sample.is_whole() ? controls_of(maps, sample.width()) : "") + describe_sample(sample));
  for (std::size_t k = 0; k < maps.figures.size(); ++k) html += figure_html(maps, k);
  return html + "</div></form>";
}

}  // namespace loshu::host
