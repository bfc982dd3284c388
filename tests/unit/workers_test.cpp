#include "worker/workers.hpp"
#include "support.hpp"

#include <unistd.h>

using namespace loshu;
using namespace loshu::host;
using namespace loshu::testing;

namespace {

FrontEnd quiet() {
  return {.worker_program = LOSHU_PROGRAM, .bundled_plugins = LOSHU_BUILT_PLUGINS};
}

WorkerOptions with_plugin(const std::string& name) { return {{LOSHU_TEST_PLUGINS "/" + name}}; }

Verify verifying(const Workers& workers, const std::string& method, u64 order) {
  return {{choose(workers.catalogue(), MethodText(method)), order}};
}

std::vector<ReplyTo<Verify>> batch_of(Workers& workers, const std::string& method,
                                      const std::vector<u64>& orders) {
  std::vector<Verify> requests(orders.size());
  std::ranges::transform(orders, requests.begin(),
                         [&](u64 order) { return verifying(workers, method, order); });
  std::vector<ReplyTo<Verify>> replies;
  workers.ask_each(requests, [&](ReplyTo<Verify> reply) { replies.push_back(std::move(reply)); });
  return replies;
}

// The outcome at order 5, when a plugin sends this in its worker's place.
Outcome when_worker_sends(u64 request_number, const Measurement& found) {
  const fs::path before = fs::current_path(),
                 folder = fs::temp_directory_path() / ("loshu-test-" + std::to_string(getpid()));
  fs::create_directory(folder);
  fs::current_path(folder);
  const std::string message = encode(Response{request_number, RawReply{{}, encode(found)}});
  std::ofstream("forged") << encode(static_cast<std::uint32_t>(message.size())) << message;
  Workers workers(quiet(), with_plugin("forges-reply"));
  Outcome outcome = workers.ask(verifying(workers, "forges-reply", 5));
  fs::current_path(before);
  fs::remove_all(folder);
  return outcome;
}

}  // namespace

TEST_CASE("a batch is answered in order, each request with its own square") {
  Workers workers(quiet());
  const auto replies = batch_of(workers, "siamese", {3, 4, 5, 7});
  REQUIRE(replies.size() == 4);
  CHECK(replies[1].declined());
  CHECK((replies[0].answer.verdict.value().constant == 15));
  CHECK((replies[2].answer.verdict.value().constant == 65));
  CHECK((replies[3].answer.verdict.value().constant == 175));
}

TEST_CASE("a fault ends its batch at its own request, with only its own output") {
  Workers workers(quiet(), with_plugin("fails-when-asked"));
  const auto replies = batch_of(workers, "fails-when-asked", {3, 4, 5, 6, 7});
  REQUIRE(replies.size() == 4);
  CHECK(replies[2].passed());
  CHECK(replies[3].status == Status::crash);
  CHECK(replies[3].reason.ends_with("its last output: asked" + std::string(1, '\0') +
                                    "about order 6"));
  CHECK(batch_of(workers, "fails-when-asked", {7}).at(0).passed());
}

TEST_CASE("replies arrive while the rest of a batch runs, and giving up leaves no stale one") {
  Workers workers(quiet(), with_plugin("fails-when-asked"));
  const std::vector requests{verifying(workers, "fails-when-asked", 3),
                             verifying(workers, "fails-when-asked", 5),
                             verifying(workers, "fails-when-asked", 10)};  // which hangs
  const auto give_up = [](const ReplyTo<Verify>& reply) { throw Error(name_of(reply.status)); };
  CHECK(error_from([&] { workers.ask_each(requests, give_up); }) == "pass");
  CHECK((batch_of(workers, "fails-when-asked", {7}).at(0).answer.verdict.value().constant == 175));
}

TEST_CASE("a pass counts only with a whole verdict on the request that it names") {
  Workers workers(quiet());
  const auto replies = batch_of(workers, "siamese", {5, 7});
  CHECK(when_worker_sends(0, replies[0].answer).passed());
  CHECK(when_worker_sends(1, replies[0].answer).status == Status::crash);
  CHECK(when_worker_sends(0, replies[1].answer).status == Status::crash);
  CHECK(when_worker_sends(0, {}).status == Status::crash);
}

TEST_CASE("a worker program that will not run is not blamed on the plugins") {
  FrontEnd front_end = quiet();
  front_end.worker_program = "/bin/false";
  check_contains(error_from([&] { Workers(front_end, with_plugin("chatty")); }),
                 "cannot start a worker");
  Workers workers(front_end);
  check_contains(error_from([&] { workers.ask(verifying(workers, "siamese", 5)); }),
                 "cannot start a worker");
}

TEST_CASE("a silent job is stopped, and one that reports progress is not") {
  const auto outcome_of_slow = [](const std::string& method) -> Outcome {
    WorkerOptions options = with_plugin(method);
    options.longest_silence = 1;
    Workers workers(quiet(), options);
    return workers.ask(verifying(workers, method, 5));
  };
  const Outcome silent = outcome_of_slow("slow-and-silent");
  CHECK(silent.status == Status::timeout);
  check_contains(silent.reason, "no progress for 1 s");
  CHECK(outcome_of_slow("slow-with-progress").passed());
}

TEST_CASE("a message that is cut short is refused") {
  const Choice choice{"m", {{"a", 7}, {"b", "text"}, {"c", Words{"x", "y"}}, {"d", {}}}, "spec"};
  const std::string bytes = encode(choice);
  CHECK((decode<Choice>(bytes).params == choice.params));
  for (std::size_t size = 0; size < bytes.size(); ++size)
    check_contains(error_from([&] { decode<Choice>(bytes.substr(0, size)); }), "cut short");
}
