#include "report/montage.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr u64 margin = 16, line_height = 18, map_step = Montage::map_side + margin;

// A monospaced letter is at most 0.62 of the font's size wide, and a wider one has several bytes.
// A line ends after a comma or a colon if it can.
Strings caption_lines(std::string_view caption) {
  constexpr std::size_t room = Montage::map_side * 100 / (Montage::font_size * 62);
  Strings lines;
  while (caption.size() > room) {
    std::size_t end = caption.find_last_of(",: ", room - 1) + 1;
    if (end == 0) end = room;
    while (width_of(caption.substr(end, 1)) == 0) --end;
    lines.emplace_back(caption.substr(0, end));
    caption.remove_prefix(end);
  }
  lines.emplace_back(caption);
  return lines;
}

void add_row(Montage& montage, const std::string& title,
             std::span<const Thumbnail* const> squares) {
  const std::string heading = printable(title);
  if (!title.empty()) montage.labels.push_back({margin, montage.height += line_height, heading});
  const u64 top = montage.height + margin / 2;
  u64 x = margin;
  for (const Thumbnail* square : squares) {
    const Picture& picture = square->picture;
    montage.maps.push_back({x,
                            top,
                            {square->order, picture.side, picture.side, picture.cells},
                            square->is_whole() && square->order <= largest_printed_order});
    u64 y = top + Montage::map_side;
    for (const std::string& line :
         caption_lines(printable(shortened(square->name, 120)) + (square->passed ? "" : " (fail)")))
      montage.labels.push_back({x, y += line_height, line});
    montage.height = std::max(montage.height, y + margin);
    x += map_step;
  }
  montage.width =
      std::max({montage.width, x, 2 * margin + heading.size() * Montage::font_size * 62 / 100});
}

std::string svg_of(const Montage& montage) {
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
      R"(font-family="monospace" font-size="{2}"><rect width="{0}" height="{1}" fill="#fff"/>)"
      "\n",
      montage.width, montage.height, Montage::font_size);
  for (const auto& [x, y, sample, has_numbers] : montage.maps)
    svg += fmt::format(
        R"(<svg x="{0}" y="{1}" width="{2}" height="{2}" viewBox="0 0 {3} {3}">{4}</svg>)"
        "\n",
        x, y, Montage::map_side, sample.rows, heat_map(sample, has_numbers));
  for (const auto& [x, y, text] : montage.labels)
    svg += fmt::format("<text x=\"{}\" y=\"{}\">{}</text>\n", x, y, xml_text(text));
  return svg + "</svg>\n";
}

}  // namespace

RunImage image_of(const Summary& summary, Format format) {
  constexpr std::size_t max_across = 16, max_height = 8000;
  Montage montage{2 * margin, margin / 2};
  u64 squares = 0;
  for (const ExperimentSummary* experiment : summary.experiments) {
    for (const auto rows : experiment->by_order) squares += count_squares(rows);
    std::map<u64, Thumbnails> by_order;
    for (const Thumbnail& square : experiment->gallery.thumbnails())
      by_order[square.order].push_back(&square);
    const std::string name =
        summary.experiments.size() > 1 ? shortened(experiment->experiment.name, 40) + ", " : "";
    for (const auto& [order, row] : by_order)
      for (std::size_t first = 0; first < row.size() && montage.height < max_height;
           first += max_across)
        add_row(montage, first == 0 ? fmt::format("{}order {}", name, order) : "",
                std::span(row).subspan(first, std::min(max_across, row.size() - first)));
  }

  RunImage image{format == Format::png ? png_of(montage) : svg_of(montage), {}};
  if (montage.maps.size() < squares)
    image.remarks.push_back(fmt::format(
        "only {} of the {} are drawn; compare fewer orders or variants to see the others",
        format_count(montage.maps.size()), pluralize(squares, "square")));
  const auto sampled = static_cast<u64>(std::ranges::count_if(
      montage.maps, [](const Montage::Map& map) { return map.sample.rows < map.sample.order; }));
  if (sampled > 0)
    image.remarks.push_back(
        fmt::format("{} only a random sample of the cells",
                    pluralize(sampled, "picture") + (sampled == 1 ? " shows" : " show")));
  return image;
}

}  // namespace loshu::host
