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
constexpr Wide max_extra_bitmap_bytes = 32 * mebibyte;  // past the caches, sharing one is as quick

[[noreturn]] void refuse(std::string_view what, Shape shape, Wide needed,
                         const VerifyOptions& options, Remedy remedy) {
  throw MemoryRefusal(fmt::format("{} of {} would need {}, and the memory limit is {}", what,
                                  title_of(shape), format_bytes(static_cast<double>(needed)),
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

MemoryPlan plan_memory(Shape shape, const VerifyOptions& options) {
  // A sum for each line. A square needs as much again for finding the usual sum, if it fails.
  const Wide lines = shape.is_square()
                         ? Wide{shape.side()} * 4
                         : Wide{shape.sheet().rows} +
                               Wide{shape.layers()} * shape.side() * (shape.dimensions() - 1);
  const Wide sums = lines * Wide{sizeof(Wide)};
  const Wide fixed = program_bytes + thread_bytes + sums + options.memory_held;
  if (fixed > options.memory)
    refuse("checking a " + noun_for(shape.kind()), shape, fixed, options,
           options.memory_held > 0 ? Remedy::more_memory : Remedy::more_memory_or_window);

  const Wide bitmap = Wide{BitmapLayout(shape).word_count()} * Wide{sizeof(u64)};
  Wide spare = options.memory - fixed;
  const bool exact = options.normality == Normality::automatic
                         ? bitmap <= std::min<Wide>(spare, options.memory / 2)
                         : options.normality == Normality::exact;
  if (exact && bitmap > spare)
    refuse("an exact check", shape, fixed + bitmap, options, Remedy::more_memory_or_fingerprint);
  if (exact) spare -= bitmap;

  Wide threads = LayeredBlocks(shape).count();
  if (threads > 1) {
    threads =
        std::min({threads, Wide{threads_or_all(options.threads)}, 1 + spare / 2 / thread_bytes});
    spare -= (threads - 1) * thread_bytes;
  }
  const Wide extra_bitmap_bytes = (threads - 1) * bitmap;
  const bool has_bitmap_per_thread =
      exact && shape.dimensions() > 2 && threads > 1 &&
      extra_bitmap_bytes <= std::min(spare / 2, max_extra_bitmap_bytes);
  return {static_cast<unsigned>(threads), exact, static_cast<u64>(spare),
          shape.is_square() || sums <= spare, has_bitmap_per_thread};
}

void check_memory(Shape shape, const VerifyOptions& options) { plan_memory(shape, options); }

}  // namespace loshu
