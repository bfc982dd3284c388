// To add a format: name it at the end of the enum, write its function, and give it a row here.
#include "write/writers.hpp"

namespace loshu {
namespace {

using enum FormatInfo::Kind;

struct FormatRow {
  FormatInfo info;
  void (*write)(const Output&);
};

constexpr FormatRow format_table[]{
    {{Format::table, "table", ".txt", text_numbers}, write_table},
    {{Format::csv, "csv", ".csv", text_numbers}, write_csv},
    {{Format::tsv, "tsv", ".tsv", text_numbers}, write_tsv},
    {{Format::json, "json", ".json", text_numbers}, write_json},
    {{Format::npy, "npy", ".npy", binary_numbers}, write_npy},
    {{Format::markdown, "markdown", ".md", text_numbers}, write_markdown},
    {{Format::latex, "latex", ".tex", text_numbers}, write_latex},
    {{Format::svg, "svg", ".svg", drawing}, write_svg},
    {{Format::png, "png", ".png", sampled_image}, write_png},
    {{Format::html, "html", ".html", text_numbers}, write_html},
};
static_assert(std::ranges::all_of(format_table, [](const FormatRow& row) {
  return static_cast<std::ptrdiff_t>(row.info.format) == &row - format_table;
}));

}  // namespace

std::vector<FormatInfo> all_formats() {
  std::vector<FormatInfo> formats;
  for (const FormatRow& row : format_table) formats.push_back(row.info);
  return formats;
}

const FormatInfo& format_info(Format format) {
  return format_table[static_cast<unsigned>(format)].info;
}

void write_output(const Output& output) {
  format_table[static_cast<unsigned>(output.options.format)].write(output);
}

}  // namespace loshu
