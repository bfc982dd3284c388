// Text becomes a table a line at a time: it is cleaned, its wrapped columns are joined, its
// brackets are opened, and each row is cut into fields.
#include "read/brackets.hpp"
#include "read/clean.hpp"
#include "read/wrapped.hpp"

#include <fmt/format.h>

namespace loshu::read {

std::vector<ReadNote> read_text(Input& input, const BlockSink& sink) {
  const ReadOptions& options = input.options();
  if (options.range && !options.range->sheet.empty())
    input.fail("it is text, which has no sheets; leave the sheet out of the range");
  TableReader reader(options, sink);
  RowWriter rows(reader);
  Brackets brackets(rows);
  WrappedColumns wrapped([&](std::string_view line, u64 number) {
    rows.line = number;
    is_rule(line) ? rows.add_rule() : brackets.add_line(line);
  });

  constexpr std::size_t head_size = 1 << 16;
  const std::string_view head = input.peek(head_size).substr(0, head_size);
  const std::string prefix =
      common_prefix(head.size() < head_size ? head : head.substr(0, head.find_last_of("\r\n") + 1));
  if (!prefix.empty())
    reader.notes.add("prefix", [&]() -> ReadNote {
      return {fmt::format("line 1: set aside \"{}\" wherever it starts a line", prefix)};
    });

  u64 number = 0;
  while (const auto line = input.next_line()) {
    rows.line = ++number;
    if (prefix.empty() && !wrapped.is_open() && !brackets.is_open() && rows.add_plain_line(*line))
      continue;
    if (line->find("<td") != line->npos || line->find("<TD") != line->npos)
      throw Error(fmt::format(
          "{}:{}: this is HTML; open it in a browser, and copy the table into a text file",
          options.name, number));
    std::string plain = plain_characters(*line);
    if (plain.starts_with(prefix)) plain.erase(0, prefix.size());
    for (const std::string& row : rows_on(plain)) wrapped.add_line(row, number);
  }
  wrapped.flush();
  brackets.close_all();
  reader.end_table();
  return reader.finish();
}

}  // namespace loshu::read
