#include "cgroups.hpp"
#include "scan/normality.hpp"
#include "support.hpp"

#include <unistd.h>

#include <map>

using namespace loshu;
namespace fs = std::filesystem;

namespace {

std::optional<u64> limit_with(const std::map<std::string, std::string>& files,
                              decltype(cgroup_cpu_quota)* read = cgroup_cpu_quota) {
  const fs::path root = fs::temp_directory_path() / ("loshu-quota-" + std::to_string(getpid()));
  for (const auto& [name, text] : files) {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  }
  const auto limit = read(root);
  fs::remove_all(root);
  return limit;
}

// Threads take tiles in turn. Cell c of tile t is value_of(t, c).
template <class ValueOf>
bool sees_every_value(u64 order, unsigned threads, ValueOf value_of) {
  ExactCheck check(order, threads);
  all_tasks(order, threads, [&](u64 t, unsigned thread_index) {
    std::vector<u64> cells(order), keys(order), sums(order), row_sums(4);
    for (u64 c = 0; c < order; ++c) cells[c] = value_of(t, c);
    const Tile tile(cells.data(), order / 4, {0, 0, 4, order / 4});
    return check
        .scan(tile, {keys.data(), row_sums.data()}, {keys.data(), sums.data()}, thread_index)
        .has_value();
  });
  return check.saw_every_value();
}

}  // namespace

TEST_CASE("threads that mark the same words at once lose no bit, and hide no repeat") {
  constexpr u64 n = 2048;
  // Eight tiles in succession share all their words, in one stripe or across all of them.
  const auto compact = [](u64 t, u64 c) { return t / 8 * 8 * n + c * 8 + t % 8 + 1; };
  const auto scattered = [](u64 t, u64 c) { return c * n + t + 1; };
  const auto mixed = [&](u64 t, u64 c) {
    return t % 2 == 0 ? c * n + t + 1 : t / 2 * 2 * n + 2 * c + 2;
  };
  for (const unsigned threads : {1, 2, 3, 16}) {
    CAPTURE(threads);
    const auto try_layout = [&](auto layout) {
      CHECK(sees_every_value(n, threads, layout));
      CHECK(!sees_every_value(n, threads,
                              [&](u64 t, u64 c) { return layout(t == 9 && c == 5 ? 700 : t, c); }));
    };
    try_layout(compact);
    try_layout(scattered);
    try_layout(mixed);
  }
}

TEST_CASE("a lone thread marks values scattered over a bitmap too large for the cache") {
  constexpr u64 n = 11648, runs = 64;
  const auto scattered = [](u64 t, u64 c) {
    return (c % runs * n + t) * (n / runs) + c / runs + 1;
  };
  CHECK(sees_every_value(n, 1, scattered));
  CHECK(!sees_every_value(n, 1,
                          [&](u64 t, u64 c) { return scattered(t == 9 && c == 5 ? 7 : t, c); }));
}

TEST_CASE("a container's CPU quota is the least of its groups', rounded up") {
  const std::string groups = "proc/self/cgroup", top = "sys/fs/cgroup/";
  CHECK(limit_with({}) == std::nullopt);
  CHECK(limit_with({{groups, "0::/"}, {top + "cpu.max", "max 100000"}}) == std::nullopt);
  CHECK(limit_with({{groups, "0::/"}, {top + "cpu.max", "250000 100000"}}) == 3U);
  CHECK(limit_with({{groups, "0::/"}, {top + "cpu.max", "1000 100000"}}) == 1U);
  CHECK(limit_with({{groups, "0::/pod/a:b/job"},
                    {top + "pod/cpu.max", "800000 100000"},
                    {top + "pod/a:b/cpu.max", "100000 50000"},
                    {top + "pod/a:b/job/cpu.max", "max 100000"},
                    {top + "other/cpu.max", "100000 100000"}}) == 2U);

  const auto version_1 = [&](const std::string& quota) {
    return limit_with({{groups, "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f3a\n0::/"},
                       {top + "cpu/cpu.cfs_quota_us", quota},
                       {top + "cpu/cpu.cfs_period_us", "100000"},
                       {top + "cpu/other/cpu.cfs_quota_us", "100000"},
                       {top + "cpu/other/cpu.cfs_period_us", "100000"}});
  };
  CHECK(version_1("400000") == 4U);
  CHECK(version_1("-1") == std::nullopt);
}

TEST_CASE("a container's memory limit is the least of its groups'") {
  const std::string groups = "proc/self/cgroup", top = "sys/fs/cgroup/";
  CHECK(limit_with({{groups, "0::/"}, {top + "memory.max", "max"}}, cgroup_memory_limit) ==
        std::nullopt);
  CHECK(limit_with({{groups, "0::/job/step"},
                    {top + "job/memory.max", "524288000"},
                    {top + "job/step/memory.max", "max"}},
                   cgroup_memory_limit) == 524288000U);
  CHECK(limit_with({{groups, "5:memory:/job\n4:cpu:/other"},
                    {top + "memory/memory.limit_in_bytes", "9223372036854771712"},
                    {top + "memory/other/memory.limit_in_bytes", "1000"},
                    {top + "memory/job/memory.limit_in_bytes", "2000"}},
                   cgroup_memory_limit) == 2000U);
}
