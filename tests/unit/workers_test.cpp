#include "scheduler/plugins.hpp"
#include "support.hpp"

#include <unistd.h>

using namespace loshu;
using namespace loshu::host;
using namespace loshu::testing;

namespace {

FrontEnd quiet() {
  return {.worker_program = LOSHU_PROGRAM, .bundled_plugins = LOSHU_BUILT_PLUGINS};
}

PluginOptions with_plugin(const std::string& name) { return {{LOSHU_TEST_PLUGINS "/" + name}}; }

Verify verifying(const Plugins& plugins, const std::string& method, u64 order) {
  return {{resolve_variant(plugins.catalogue(), MethodSpec(method)), order}};
}

std::vector<AnyRequest> requests_for(const Plugins& plugins, const std::string& method,
                                     const std::vector<u64>& orders) {
  std::vector<AnyRequest> requests(orders.size());
  std::ranges::transform(orders, requests.begin(),
                         [&](u64 order) { return verifying(plugins, method, order); });
  return requests;
}

std::vector<Record> batch_of(Plugins& plugins, const std::string& method,
                             const std::vector<u64>& orders) {
  std::vector<AnyRequest> requests = requests_for(plugins, method, orders);
  std::vector<Record> records(orders.size());
  plugins.run_jobs(requests, [&](std::size_t k, Record&& job) { records.at(k) = std::move(job); },
                   {});
  return records;
}

// The outcome at order 5, when a plugin sends this in its worker's place.
Outcome when_worker_sends(u64 request_number, const JobResult& found) {
  const fs::path before = fs::current_path(),
                 folder = fs::temp_directory_path() / ("loshu-test-" + std::to_string(getpid()));
  fs::create_directory(folder);
  fs::current_path(folder);
  const std::string message = serialize(Response{request_number, RawReply{{}, serialize(found)}});
  std::ofstream("forged") << serialize(static_cast<std::uint32_t>(message.size())) << message;
  Plugins plugins(quiet(), with_plugin("forges-reply"));
  Outcome outcome = plugins.ask(verifying(plugins, "forges-reply", 5));
  fs::current_path(before);
  fs::remove_all(folder);
  return outcome;
}

}  // namespace

TEST_CASE("each job of a batch gets its own square") {
  Plugins plugins(quiet());
  const auto jobs = batch_of(plugins, "siamese", {3, 4, 5, 7});
  CHECK(jobs[1].is_unsupported());
  CHECK((jobs[0].verdict.value().constant == 15));
  CHECK((jobs[2].verdict.value().constant == 65));
  CHECK((jobs[3].verdict.value().constant == 175));
}

TEST_CASE("a fault in a batch costs only its own job, and quotes only that job's output") {
  Plugins plugins(quiet(), with_plugin("fails-when-asked"));
  const auto jobs = batch_of(plugins, "fails-when-asked", {3, 4, 5, 6, 7});
  CHECK(jobs[2].passed());
  CHECK(jobs[3].status == Status::crash);
  CHECK(jobs[3].reason.ends_with(": asked" + std::string(1, '\0') + "about order 6"));
  CHECK((jobs[4].verdict.value().constant == 175));
}

TEST_CASE("records arrive while the rest of a batch runs, and giving up leaves no stale reply") {
  Plugins plugins(quiet(), with_plugin("fails-when-asked"));
  auto requests = requests_for(plugins, "fails-when-asked", {3, 5, 10});  // the last hangs
  const auto give_up = [](std::size_t /*k*/, Record&& job) { throw Error(name_of(job.status)); };
  CHECK(error_from([&] { plugins.run_jobs(requests, give_up, {}); }) == "pass");
  CHECK((batch_of(plugins, "fails-when-asked", {7}).at(0).verdict.value().constant == 175));
}

TEST_CASE("a pass counts only with a whole verdict on the request that it names") {
  Plugins plugins(quiet());
  const auto jobs = batch_of(plugins, "siamese", {5, 7});
  CHECK(when_worker_sends(0, jobs[0]).passed());
  CHECK(when_worker_sends(1, jobs[0]).status == Status::crash);
  CHECK(when_worker_sends(0, jobs[1]).status == Status::crash);
  CHECK(when_worker_sends(0, {}).status == Status::crash);
}

TEST_CASE("a worker program that will not run is not blamed on the plugins") {
  FrontEnd front_end = quiet();
  front_end.worker_program = "/bin/false";
  CHECK_THROWS_AS(Plugins{front_end}, Error);
}

TEST_CASE("a silent job is stopped, and one that reports progress is not") {
  const auto outcome_of_slow = [](const std::string& method) -> Outcome {
    PluginOptions options = with_plugin(method);
    options.longest_silence = 1;
    Plugins plugins(quiet(), options);
    return plugins.ask(verifying(plugins, method, 5));
  };
  const Outcome silent = outcome_of_slow("slow-and-silent");
  CHECK(silent.status == Status::timeout);
  check_contains(silent.reason, "no progress for 1 s");
  CHECK(outcome_of_slow("slow-with-progress").passed());
}

TEST_CASE("a message that is cut short is refused") {
  const Variant variant{
      "m", {{"a", 7}, {"b", "text"}, {"c", Strings{"x", "y"}}, {"d", {}}}, "spec"};
  const std::string bytes = serialize(variant);
  CHECK((deserialize<Variant>(bytes).params == variant.params));
  for (std::size_t size = 0; size < bytes.size(); ++size)
    check_contains(error_from([&] { deserialize<Variant>(bytes.substr(0, size)); }), "cut short");
}
