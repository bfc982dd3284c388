#include "verify/memory_plan.hpp"

#include <loshu/orders.hpp>

#include "cgroups.hpp"
#include "parallel.hpp"
#include "scan/bitmap.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

namespace loshu {
namespace {

constexpr Wide mebibyte = 1 << 20;
constexpr Wide program_bytes = 12 * mebibyte;
constexpr Wide thread_bytes = mebibyte / 2;

[[noreturn]] void refuse(std::string_view what, u64 order, Wide needed,
                         const VerifyOptions& options, Remedy remedy) {
  throw MemoryRefusal(fmt::format("{} of order {} would need {}, and the memory limit is {}", what,
                                  order, format_bytes(static_cast<double>(needed)),
                                  format_bytes(static_cast<double>(options.memory))),
                      remedy);
}

}  // namespace

// A quarter is left for what a job's limit does not count: the main process, and address space that
// is reserved but never used.
u64 default_memory() {
  static const u64 bytes = [] {
    auto available = static_cast<u64>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    available = std::min(available, cgroup_memory_limit().value_or(available));
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
      if (rlimit limit{}; getrlimit(resource, &limit) == 0)
        available = std::min<u64>(available, limit.rlim_cur);
    return std::min(u64{4} << 30, available / 4 * 3 >> 20 << 20);
  }();
  return bytes;
}

MemoryPlan plan_memory(u64 order, const VerifyOptions& options) {
  // Two sums a line, and as much again for finding the usual sum of a square that fails.
  const Wide sums = Wide{order} * 4 * Wide{sizeof(Wide)};
  const Wide fixed = program_bytes + thread_bytes + sums + options.memory_held;
  if (fixed > options.memory)
    refuse("checking a square", order, fixed, options,
           options.memory_held > 0 ? Remedy::more_memory : Remedy::more_memory_or_window);

  const Wide bitmap = Wide{BitmapLayout(order).word_count()} * Wide{sizeof(u64)};
  Wide spare = options.memory - fixed;
  const bool exact = options.normality == Normality::automatic
                         ? bitmap <= std::min<Wide>(spare, options.memory / 2)
                         : options.normality == Normality::exact;
  if (exact && bitmap > spare)
    refuse("an exact check", order, fixed + bitmap, options, Remedy::more_memory_or_fingerprint);
  if (exact) spare -= bitmap;

  Wide threads = block_count({0, 0, order, order});
  if (threads > 1) {
    threads =
        std::min({threads, Wide{threads_or_all(options.threads)}, 1 + spare / 2 / thread_bytes});
    spare -= (threads - 1) * thread_bytes;
  }
  return {static_cast<unsigned>(threads), exact, static_cast<u64>(spare)};
}

void check_memory(u64 order, const VerifyOptions& options) { plan_memory(order, options); }

}  // namespace loshu
