// Picks the kernels to use, once for each process.
#include <loshu/verify.hpp>

#include "scan/kernels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/predicate.hpp>

namespace loshu {
namespace {

const Kernels* chosen_kernels() {
  const auto usable = usable_kernels();
  const char* wanted = std::getenv("LOSHU_SIMD");
  if (wanted == nullptr || *wanted == '\0') return usable.front();
  std::vector<std::string_view> names;
  for (const Kernels* kernels : usable) {
    if (boost::iequals(kernels->name, wanted)) return kernels;
    names.emplace_back(kernels->name);
  }
  throw Error(
      fmt::format("LOSHU_SIMD is '{}'; this processor can run {}", wanted, fmt::join(names, ", ")));
}

}  // namespace

const Kernels*& active_kernels() {
  static const Kernels* active = chosen_kernels();
  return active;
}

std::string simd_target() { return active_kernels()->name; }

}  // namespace loshu
