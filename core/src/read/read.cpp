#include "read/input.hpp"

namespace loshu {

std::vector<std::string> read_squares(const ByteSource& source, const ReadOptions& options,
                                      const SquareSink& sink) {
  std::vector<std::string> texts;
  for (ReadNote& note : read_squares_with_remedies(source, options, sink))
    texts.push_back(std::move(note.text));
  return texts;
}

std::vector<ReadNote> read_squares_with_remedies(const ByteSource& source,
                                                 const ReadOptions& options,
                                                 const SquareSink& sink) {
  using namespace std::string_view_literals;
  Input input(source, options);
  const std::string_view head = input.peek(8);
  if (head.starts_with("\x93NUMPY")) {
    read_npy(input, sink);
    return {};
  }
  if (head.starts_with("PK\3\4") || head.starts_with("\xd0\xcf\x11\xe0"))
    input.fail(1,
               "this is a spreadsheet workbook or other archive; save the square as CSV or .npy");
  if (head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff"))
    input.fail(1, "this is UTF-16 text; save it as UTF-8");
  if (head.starts_with("\xef\xbb\xbf")) input.skip(3);
  return read_text(input, sink);
}

}  // namespace loshu
