// Any bytes must give blocks or an Error, and the same however the reads fall.
#include <loshu/read.hpp>
#include <loshu/verify.hpp>

#include <array>
#include <cstdlib>

namespace {

std::string answer(const loshu::Matrix& square) {
  return loshu::verify(square, {.threads = 1}).headline();
}
std::string answer(const loshu::IncompleteSquare& square) {
  return std::to_string(loshu::problems_so_far(square, loshu::normal_magic).size());
}
std::string answer(const loshu::Error& unreadable) { return unreadable.what(); }

std::string read_all(std::string_view bytes, std::size_t chunk, loshu::Layout layout) {
  std::string result;
  const auto source = [&](std::span<char> buffer) {
    const std::size_t count = bytes.copy(buffer.data(), std::min(chunk, buffer.size()));
    bytes.remove_prefix(count);
    return count;
  };
  try {
    // The small limit makes the reader work in batches of a few rows.
    const loshu::u64 memory = bytes.size() % 2 == 0 ? 1 << 22 : 1 << 14;
    loshu::read_blocks(source, {"fuzz", layout, memory}, [&](const loshu::ReadBlock& block) {
      result += block.title.value_or("");
      if (result.size() < 500)
        result += std::visit([](const auto& content) { return answer(content); }, block.content);
    });
  } catch (const loshu::Error& error) {
    result += error.what();
  }
  return result;
}

// Random bytes seldom make a grid, so after a leading @ each byte stands for a piece of one.
std::string pieced(std::string_view bytes) {
  constexpr std::array pieces{"1",
                              "2",
                              "3",
                              "0",
                              "15",
                              " ",
                              " ",
                              "    ",
                              ",",
                              ",",
                              ";",
                              "\t",
                              "|",
                              "\n",
                              "\n",
                              "\n",
                              "[",
                              "]",
                              "_",
                              "x",
                              "word",
                              "2L",
                              "0.5",
                              "--",
                              "=",
                              ",,",
                              "/ ",
                              "sum",
                              "8 1 6",
                              "3,5,7\n",
                              "4 9 2\n",
                              "1 2 3 ",
                              "Ann: ",
                              "\"",
                              "\\begin{matrix}",
                              "\\end{matrix}"};
  std::string text;
  for (const unsigned char byte : bytes.substr(1)) text += pieces[byte % pieces.size()];
  return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const auto layout = static_cast<loshu::Layout>(size % 3);
  std::string bytes(data, size);
  if (bytes.starts_with('@')) bytes = pieced(bytes);
  if (read_all(bytes, bytes.size() + 1, layout) != read_all(bytes, 7, layout)) std::abort();
  return 0;
}
