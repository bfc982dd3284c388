#include "runner/square_export.hpp"

#include "runner/rebuild.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// The # makes it a comment to NumPy and R. In CSV it must be one field, and needs no quotes.
std::string title_line(const Job& job, Format format) {
  std::string name = printable(job.name);
  // Numbers in a row could be read as cells.
  const auto is_digit = [&](std::size_t k) { return name[k] >= '0' && name[k] <= '9'; };
  for (std::size_t k = 1; k + 1 < name.size(); ++k)
    if (name[k] == ' ' && is_digit(k - 1) && is_digit(k + 1)) name[k] = '_';
  std::string title = name + " at " + title_of(job.shape);
  switch (format) {
    case Format::csv:
    case Format::tsv:
      std::ranges::replace_if(
          title, [](char c) { return c == ',' || c == ';' || c == '"'; }, ' ');
      [[fallthrough]];
    case Format::table: return "# " + title + "\n";
    case Format::markdown: return markdown_text(title) + "\n\n";
    case Format::html: return "<p>" + xml_text(title) + "</p>\n";
    case Format::latex: return "% " + title + "\n";
    default: return "";
  }
}

}  // namespace

SquareExport::SquareExport(Plugins& plugins, const std::optional<std::string>& file, Format format)
    : plugins_(plugins), squares_(plugins.front_end(), file, format, true), format_(format) {}

Outcome SquareExport::add(const Job& job, u64 digest) {
  if (count() > 0 && !holds_several_squares(format_))
    throw Error(
        fmt::format("{} holds just one {}, and more than one matches; narrow the query, or "
                    "use a format such as csv, json or npy",
                    format_info(format_).name, noun_for(job.shape.kind())));
  squares_.file().write(std::string(squares_.next_separator()) + title_line(job, format_));
  check_writable(job.shape, {.format = format_});
  const auto reply = plugins_.ask(Write{.job = job_to_rebuild(plugins_, job),
                                        .options = {.format = format_, .omit_header = true},
                                        .even_if_wrong = true,
                                        .digest = digest,
                                        .output = squares_.file().descriptor()});
  if (reply.answer.write_error != 0)
    throw FileError("cannot write the squares", reply.answer.write_error);
  const auto is_unstable = [](const Problem& one) { return one.is(Problem::Kind::unstable); };
  const auto& verdict = reply.answer.verdict;
  const bool is_written =
      !reply.is_fault() && verdict && std::ranges::none_of(verdict->problems, is_unstable);
  return is_written ? Outcome{} : Outcome(reply);
}

}  // namespace loshu::host
