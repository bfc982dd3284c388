#include "read/input.hpp"

#include <fmt/format.h>

namespace loshu {

std::vector<std::string> read_squares(const ByteSource& source, const ReadOptions& options,
                                      const SquareSink& sink) {
  std::vector<std::string> texts;
  const auto pass_on = [&](const ReadBlock& block) {
    if (const auto* unreadable = std::get_if<Error>(&block.content)) throw Error(*unreadable);
    if (std::holds_alternative<IncompleteSquare>(block.content))
      throw error_at(options, *block.line, "the square that starts here has blanks");
    if (block.title && texts.empty())
      texts.push_back(fmt::format("line {}: skipped the title above, and any more", *block.line));
    sink(std::get<Matrix>(block.content));
  };
  for (ReadNote& note : read_blocks(source, options, pass_on))
    texts.push_back(std::move(note.text));
  return texts;
}

std::vector<ReadNote> read_blocks(const ByteSource& source, const ReadOptions& options,
                                  const BlockSink& sink) {
  Input input(source, options);
  constexpr std::size_t head_size = 4096;
  const std::string_view head = input.peek(head_size).substr(0, head_size);
  if (head.starts_with("\x93NUMPY")) {
    read_npy(input, sink);
    return {};
  }
  if (head.starts_with("PK\3\4") || head.starts_with("\xd0\xcf\x11\xe0"))
    throw error_at(
        options, 1,
        "this is a spreadsheet workbook or other archive; save the square as CSV or .npy");
  if (head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff"))
    throw error_at(options, 1, "this is UTF-16 text; save it as UTF-8");
  if (const auto nul = head.find('\0'); nul != std::string_view::npos)
    throw error_at(options, 1 + static_cast<u64>(std::ranges::count(head.substr(0, nul), '\n')),
                   "this is UTF-16 text or a binary file; save the square as UTF-8 text");
  if (head.starts_with("\xef\xbb\xbf")) input.skip(3);
  return read_text(input, sink);
}

}  // namespace loshu
