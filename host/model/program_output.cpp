#include "model/program_output.hpp"

#include "support/escape.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace loshu::host {

ProgramOutput ProgramOutput::of(std::string_view text, u64 faulty_line) {
  constexpr u64 max_lines = 16, max_width = 200;
  const auto line_count = static_cast<u64>(std::ranges::count(text, '\n')) + 1;
  ProgramOutput output;
  if (faulty_line > 0 && faulty_line <= line_count) {
    output.faulty_line = faulty_line;
    output.first_line = faulty_line > max_lines ? faulty_line - max_lines / 2 : 1;
  }
  for (u64 number = 1; !text.empty() && output.lines.size() < max_lines; ++number) {
    std::string line(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.pop_back();
    boost::replace_all(line, "\t", "  ");
    if (number >= output.first_line) output.lines.push_back(printable(shortened(line, max_width)));
  }
  output.has_more = !text.empty();
  return output;
}

}  // namespace loshu::host
