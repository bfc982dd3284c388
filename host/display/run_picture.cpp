#include "display/run_picture.hpp"

#include "model/diagram.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr std::size_t max_across = 16, max_at_a_shape = 48, max_lines = 40;
constexpr u64 margin = 16, line_height = 18, map_step = Montage::map_side + margin;
// A monospaced letter is at most 0.62 of the font's size wide, and a wider one has several bytes.
constexpr u64 width_of_100_bytes = Montage::font_size * 62;

// A line ends after a comma or a colon if it can.
Strings caption_lines(std::string_view caption) {
  constexpr std::size_t room = Montage::map_side * 100 / width_of_100_bytes;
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

void add_row(Montage& montage, const std::string& title, std::span<const Thumbnail> squares) {
  const std::string heading = printable(title);
  if (!title.empty()) montage.labels.push_back({margin, montage.height += line_height, heading});
  const u64 top = montage.height + margin / 2;
  u64 x = margin;
  for (const Thumbnail& square : squares) {
    const Sample sample = square.picture.sample(square.shape);
    montage.maps.push_back({x, top, sample, square.is_whole() && is_printed(square.shape)});
    u64 y = top + Montage::map_side * sample.height() / std::max(sample.width(), sample.height());
    for (const std::string& line :
         caption_lines(printable(shortened(square.name, 120)) + (square.passed ? "" : " (fail)")))
      montage.labels.push_back({x, y += line_height, line});
    montage.height = std::max(montage.height, y + margin);
    x += map_step + (sample.layers() > 1 ? 2 * margin : 0);  // wider than between its layers
  }
  montage.width =
      std::max({montage.width, x, 2 * margin + heading.size() * width_of_100_bytes / 100});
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
        x, y, Montage::map_side, std::max(sample.width(), sample.height()),
        heat_map(sample, has_numbers));
  for (const auto& [x, y, text] : montage.labels)
    svg += fmt::format("<text x=\"{}\" y=\"{}\">{}</text>\n", x, y, xml_text(text));
  return svg + "</svg>\n";
}

}  // namespace

bool RunPicture::has_room_for(const Job& job) const {
  const auto row = rows_.places.find(key_of(job));
  const std::size_t count =
      row != rows_.places.end() ? rows_.groups[row->second].squares.size() : 0;
  return count < max_at_a_shape && (count % max_across > 0 || lines_ < max_lines);
}

void RunPicture::add(const Record& job) {
  kinds_ |= job.shape.kind();
  squares_ += job.verdict ? 1 : 0;
  faults_ += job.is_fault() ? 1 : 0;
  auto square = has_room_for(job) ? Thumbnail::of(job) : std::nullopt;
  if (!square) return;
  ShapeRow& row = rows_[key_of(job)];
  row.experiment = job.experiment;
  ++drawn_;
  sampled_ += square->is_whole() ? 0 : 1;
  lines_ += row.squares.size() % max_across == 0 ? 1 : 0;
  row.squares.push_back(std::move(*square));
}

std::string RunPicture::bytes(Format format) const {
  const std::vector<ShapeRow>& rows = rows_.groups;
  const bool names_experiments = !rows.empty() && rows.front().experiment != rows.back().experiment;
  Montage montage{2 * margin, margin / 2};
  for (const auto& [experiment, squares] : rows) {
    std::string title =
        (names_experiments ? shortened(experiment, 40) + ", " : "") + title_of(squares[0].shape);
    for (std::size_t first = 0; first < squares.size(); first += max_across)
      add_row(montage, std::exchange(title, ""),
              std::span(squares).subspan(first, std::min(max_across, squares.size() - first)));
  }
  return format == Format::png ? png_of(montage) : svg_of(montage);
}

Strings RunPicture::remarks() const {
  Strings lines;
  if (drawn_ < squares_)
    lines.push_back(
        fmt::format("only {} of the {} are drawn; compare fewer orders or variants, without "
                    "--resume, to see the others",
                    format_count(drawn_), pluralize(squares_, noun_for(kinds_))));
  if (faults_ > 0)
    lines.push_back("nothing is drawn for " + pluralize(faults_, "job") + " that gave no " +
                    noun_for(kinds_));
  if (sampled_ > 0)
    lines.push_back(
        fmt::format("{} only a random sample of the cells{}",
                    pluralize(sampled_, "picture") + (sampled_ == 1 ? " shows" : " show"),
                    kinds_ >= LOSHU_CUBES ? ", or the first few layers" : ""));
  return lines;
}

}  // namespace loshu::host
