// Any bytes must give a plan that survives being stored, or an Error.
//
// Build it as squares.cpp says, and then:
//
//   mkdir corpus && build-fuzz/tests/fuzz_config -max_total_time=600 corpus configs
#include "config/config.hpp"
#include "bundled.hpp"
#include "results/manifest.hpp"

#include <unistd.h>

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace loshu::host;
  Plan plan;
  try {
    const Config config({data, size}, "fuzz.yaml");
    config.plugin_dirs();
    plan = config.plan(loshu::testing::bundled());
  } catch (const loshu::Error&) {
    return 0;
  }
  const loshu::u64 jobs = plan.job_count;
  static const fs::path folder =
      fs::temp_directory_path() / ("loshu-fuzz-" + std::to_string(getpid()));
  fs::create_directory(folder);
  Manifest{std::move(plan)}.write(folder);
  if (Manifest::read(folder).plan.job_count != jobs) std::abort();
  fs::remove_all(folder);
  return 0;
}
