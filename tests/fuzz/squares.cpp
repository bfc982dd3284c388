// Any bytes must give blocks or an Error, and the same however they are split into reads.
//
// To build and run the fuzzers, with Clang:
//
//   CC=clang CXX=clang++ cmake -B build-fuzz -DBUILD_TESTING=ON -DCMAKE_BUILD_TYPE=Debug
//       -DLOSHU_SANITIZE=address,undefined,fuzzer-no-link
//   cmake --build build-fuzz --target fuzz_squares fuzz_config
//   mkdir corpus
//   build-fuzz/tests/fuzz_squares -max_total_time=600 corpus tests/data/{layouts,reading}
//
// Seed it with tests/data/npy or tests/data/workbooks to reach those readers.
#include <loshu/read.hpp>
#include <loshu/verify.hpp>

#include <boost/algorithm/string/split.hpp>

#include <cstdlib>

namespace {

std::string answer(const loshu::Matrix& square) {
  return loshu::verify(square, {.threads = 1}).headline();
}
std::string answer(const loshu::IncompleteSquare& square) {
  return std::to_string(loshu::problems_so_far(square, loshu::normal_magic).size());
}
std::string answer(const loshu::Error& unreadable) { return unreadable.what(); }

std::string read_all(std::string_view bytes, std::size_t chunk, const loshu::ReadOptions& options) {
  std::string result;
  const auto source = [&](std::span<char> buffer) {
    const std::size_t count = bytes.copy(buffer.data(), std::min(chunk, buffer.size()));
    bytes.remove_prefix(count);
    return count;
  };
  try {
    loshu::read_blocks(source, options, [&](const loshu::ReadBlock& block) {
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
std::string text_from_pieces(std::string_view bytes) {
  constexpr std::string_view all =
      "1~2~3~0~15~ ~ ~    ~,~,~;~\t~|~\n~\n~\n~[~]~_~x~word~2L~0.5~--~=~,,~ / ~sum~8 1 6~3,5,7\n~"
      "4 9 2\n~1 2 3 ~Ann: ~Bob~\"~\\begin{matrix}~\\\\~,,\n~Column 1\n~Column 2\n~[,1]~2024~"
      "1/2~8/10~1 1/2~1.250~0,5~½~1/2,2,3/4\n~1/3000000019~9000000000000000000~"
      "1 2\n3 4\n~5 6\n7 8\n~8,15,19\n24,1,17\n10,26,6\n";
  std::vector<std::string> pieces;
  boost::split(pieces, all, [](char c) { return c == '~'; });
  std::string text;
  for (const unsigned char byte : bytes.substr(1)) text += pieces[byte % pieces.size()];
  return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  // The small limit makes the reader work in batches of a few rows.
  loshu::ReadOptions options{"fuzz", static_cast<loshu::Layout>(size % 7 % 4 % 3),
                             size % 2 == 0 ? 1U << 24 : 1U << 15};
  options.allows_fractions = size % 13 != 0;
  options.allows_shapes = size % 17 != 0;
  if (options.allows_shapes && size % 3 == 1) options.dimensions = 2 + size / 3 % 3;
  if (options.allows_shapes && size % 19 == 0) options.rectangle = loshu::Shape::rectangle(2, 3);
  if (size % 5 == 0) options.order = 1 + size / 5 % 4;
  if (size % 11 == 0) options.range = loshu::CellRange{{size % 2, size % 3, 3 + size % 4 * 2, 3}};
  std::string bytes(data, size);
  if (bytes.starts_with('@')) bytes = text_from_pieces(bytes);
  if (read_all(bytes, bytes.size() + 1, options) != read_all(bytes, 7, options)) std::abort();
  return 0;
}
