#include "config/config.hpp"
#include "bundled.hpp"
#include "model/values.hpp"
#include "support.hpp"

#include <fmt/format.h>

using namespace loshu;
using namespace loshu::host;
using namespace loshu::testing;

namespace {

Plan plan_of(const std::string& text) { return Config(text, "c.yaml").plan(bundled()); }

std::string with_methods(const std::string& methods) {
  return "experiments:\n  - name: e\n    orders: 6\n    methods: " + methods + "\n";
}

// As they are shown, which without a label is as -m takes them.
Strings specs(const std::string& methods) {
  Strings found;
  plan_of(with_methods(methods)).experiments[0].for_each_job(6, [&](const Job& job) {
    found.push_back(job.name);
  });
  return found;
}

}  // namespace

TEST_CASE("orders are decimal, include both ends, and are each run once") {
  CHECK(expand_shapes(parse_shapes("010, 6..15:4,3..4")) == Shapes{10, 6, 14, 3, 4});
  CHECK(format_orders({3, 5, 7, 9, 10, 20}) == "3..9:2, 10, 20");
  for (const char* bad : {"0", "-3", "2.5", "0x10", "", "3..", "5,,6", "1e3", "3...5"})
    check_contains(error_from([&] { parse_orders(bad); }), "is not an order");
  check_contains(error_from([] { parse_orders("4294967296"); }), "the limit is 4294967295");
  check_contains(error_from([] { parse_orders("3-10"); }), "two dots");
  check_contains(error_from([] { parse_orders("3..1,001"); }), "write 1,001 as 1001");
  CHECK(expand_shapes(parse_shapes("008,009")) == Shapes{8, 9});
  check_contains(error_from([] { parse_orders("9..3"); }), "write 3..9");
  check_contains(error_from([] { parse_orders("3..9:0"); }), "step");
  check_contains(error_from([] { expand_shapes(parse_shapes("1..4294967295")); }), "1,000,000");
}

TEST_CASE("durations and sizes take units") {
  CHECK(parse_duration("1.5m") == 90);
  CHECK(parse_duration("250ms") == 0.25);
  CHECK(parse_duration("9ms") == parse_duration("0.009s"));
  CHECK(parse_size("256 MiB") == u64{256} << 20);
  CHECK(parse_size("2GB") == 2'000'000'000);
  for (const char* bad : {"-1", "0", "soon", "nan", "inf", "1e99"}) {
    check_contains(error_from([&] { parse_duration(bad); }), "is not a duration");
    check_contains(error_from([&] { parse_size(bad); }), "is not a size");
  }
}

TEST_CASE("sizes are shown to three digits, and never too small") {
  CHECK(format_bytes(0) == "0 B");
  CHECK(format_bytes(0x1p32) == "4 GiB");
  CHECK(format_bytes(0x1p20 + 1) == "1.01 MiB");
  CHECK(format_bytes(20.21 * 0x1p20) == "20.3 MiB");
  CHECK(format_bytes(999.2 * 0x1p20) == "0.98 GiB");
}

TEST_CASE("commas separate methods until a colon starts parameters") {
  CHECK(specs("'swap, strachey:base=ij-latin,columns=edge'") ==
        Strings{"swap", "strachey:base=ij-latin,columns=edge"});
}

TEST_CASE("a method's parameters get their defaults, down through its bases") {
  const Variant variant = resolve_variant(bundled(), MethodSpec("LUX:Base=shuffle,base.seed=010"));
  CHECK(
      (variant.params == Params{{"base", "shuffle"}, {"base.base", "matlab"}, {"base.seed", 10}}));
  CHECK(variant.base("base").spec == "shuffle:base=matlab,seed=10");
  CHECK(variant.spec == "lux:base=shuffle,base.seed=10");
  CHECK(resolve_variant(bundled(), MethodSpec("strachey:columns=MIDDLE,base=siamese")).spec ==
        "strachey");
}

TEST_CASE("lists sweep and multiply, but a list parameter takes a list whole") {
  CHECK(
      specs("[{method: strachey, params: {base: [siamese, ij-latin], columns: [middle, edge]}}]") ==
      Strings{"strachey:base=siamese,columns=middle", "strachey:base=siamese,columns=edge",
              "strachey:base=ij-latin,columns=middle", "strachey:base=ij-latin,columns=edge"});
  CHECK(specs("[{method: lux, params: {base.seed: [1, 2], base: shuffle}}]") ==
        Strings{"lux:base=shuffle,base.seed=1", "lux:base=shuffle,base.seed=2"});
  const Strings external = specs("[{method: external, params: {command: [a, 'b,c']}}]");
  REQUIRE(external == Strings{R"(external:command=a,command=b\,c)"});
  CHECK((*resolve_variant(bundled(), MethodSpec(external[0])).find("command") ==
         Value(Strings{"a", "b,c"})));
  CHECK(specs("[{method: external, params: {command: [[a], [b, c]]}}]").size() == 2);
  CHECK(specs("all").size() == 18);
}

TEST_CASE("a plan holds a sweep as it was written, and makes its jobs as it is walked") {
  const Plan plan =
      plan_of(with_methods("[{method: uniform-step, params: {step-row: &v [0, 1, 2, 3, 4], "
                           "step-col: *v, break-row: *v}}]"));
  const Experiment& experiment = plan.experiments[0];
  CHECK(plan.job_count == 125);
  CHECK(experiment.sweeps.size() == 1);
  i64 number = 0;
  experiment.for_each_job(6, [&](const Job& job) {
    const auto digit = [&](const char* key) { return std::get<i64>(*job.variant.find(key)); };
    CHECK(25 * digit("step-row") + 5 * digit("step-col") + digit("break-row") == number++);
  });
  CHECK(number == 125);
}

TEST_CASE("a label is shown with only the parameters that vary") {
  CHECK(specs("[{method: strachey, label: s, params: {base: bachet, columns: [middle, edge]}},"
              " {method: 'lux:base=bachet', label: mine}]") ==
        Strings{"s:columns=middle", "s:columns=edge", "mine"});
}

TEST_CASE("settings come from the defaults, then the experiment; anchors and merges work") {
  const Plan plan = plan_of(R"(
defaults: {repeats: 3, timeout: 2m}
experiments:
  - &first {name: a, orders: &orders [5, 7..9], methods: [siamese], repeats: 5, properties: [bimagic]}
  - {<<: *first, name: b, allow: [fail]}
  - {name: c, orders: *orders, methods: swap}
)");
  CHECK(plan.job_count == 12);
  CHECK(plan_of("# old line ends\rexperiments:\r- {name: e, orders: 6, methods: lux}").job_count ==
        1);
  CHECK(plan.experiments[1].settings.repeats == 5);
  CHECK(plan.experiments[1].allow_fail);
  CHECK(plan.experiments[2].settings.repeats == 3);
  CHECK(plan.experiments[1].settings.timeout == 120);
}

TEST_CASE("a bad config is refused with its place, and a suggestion") {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n", wide = "0";
  for (int i = 1; i < 12; ++i)
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
  for (int i = 1; i < 100; ++i) wide += "," + std::to_string(i);
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {with_methods("[siamse]"),
            "c.yaml:4:15: unknown method 'siamse'; did you mean 'siamese'?"},
           {with_methods("[{method: lux, params: {bse: swap}}]"),
            "c.yaml:4:38: unknown lux parameter 'bse'; did you mean 'base'?"},
           {with_methods("[{method: strachey, params: {columns: edg}}]"),
            "c.yaml:4:52: columns: unknown choice 'edg'; did you mean 'edge'?"},
           {with_methods("['shuffle:seed=x']"), "seed: 'x' is not a whole number"},
           {with_methods("['shuffle:seed=1,seed=2']"), "duplicate parameter 'seed'"},
           {with_methods("[lux, 'lux:base=siamese']"), "c.yaml:4:20: duplicate method 'lux'"},
           {with_methods("[external]"), "needs the parameter 'command'"},
           {with_methods("[{method: lux, params: {base: []}}]"), "'base' is an empty list"},
           {with_methods("[{method: lux, params: {base: [[swap]]}}]"), "base should be a single"},
           {with_methods("[{method: external, params: {command: [sh, [a.sh]]}}]"),
            "command should be a single value"},
           {with_methods("[]"), "'methods' is an empty list"},
           {with_methods(""), "c.yaml:4:5: methods is empty"},
           {with_methods("lux\n    repeat: 3"),
            "c.yaml:5:5: unknown key 'repeat'; did you mean 'repeats'?"},
           {with_methods("lux\n    orders: 10"), "c.yaml:5:5: duplicate key 'orders'"},
           {with_methods("lux\n    threads: [1]"), "c.yaml:5:14: threads should be a single value"},
           {with_methods("lux\n    threads: -1"),
            "c.yaml:5:14: threads: '-1' is not a whole number from 1"},
           {with_methods("lux\n    allow: [crash]"), "only 'fail' can"},
           {with_methods("lux\n  - {name: e, orders: 6, methods: lux}"),
            "c.yaml:5:12: duplicate experiment name"},
           {with_methods("lux\n---\na: b"), "a second YAML document"},
           {with_methods(fmt::format("[{{method: uniform-step, params: {{step-row: &w [{}], "
                                     "step-col: *w, break-row: *w, break-col: *w}}}}]",
                                     wide)),
            "the limit is 1,000,000"},
           {"version: 2", "c.yaml:1:10: this loshu reads configs of version 1"},
           {"experiments: &a [*a]", "cycle"},
           {bomb, "passes the limit"},
           {std::string(40, '[') + std::string(40, ']'), "nested more than 32 deep"},
           {std::string(largest_config + 1, '#'), "1 MiB"},
           {"experiments: [a", "not valid YAML"},
           {"each: *.py", "put it in quotes"},
           {"experiments:\n\t- name: e", "spaces, not tabs"},
           {std::string("\xff\xfe"
                        "a\0:\0",
                        6),
            "UTF-8"},
           {",", "c.yaml:1:1"},
           {"", "empty"}})
    check_contains(error_from([&text = text] { plan_of(text); }), message);
}
