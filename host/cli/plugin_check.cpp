#include "check/tester.hpp"
#include "cli/output.hpp"
#include "document/text_grids.hpp"
#include "summary/observations.hpp"
#include "summary/reproduce.hpp"
#include "support/escape.hpp"
#include "support/order_patterns.hpp"

namespace loshu::host {
namespace {

using Mark = CheckResult::Mark;

constexpr u64 bound_for_squares = 128, bound_for_others = 24;

// Each check is printed as it ends, so the columns have fixed widths.
Table check_table(std::vector<Row> rows = {}) {
  return {{{.least_width = 4}, {.least_width = 12}, {}}, std::move(rows), false};
}

struct CheckPrinter {
  void operator()(const CheckResult& result) {
    const auto& job = result.failure;
    const Cell mark = result.mark == Mark::pass   ? Cell("ok", Tone::good)
                      : result.mark == Mark::skip ? Cell("skip", Tone::faint)
                                                  : Cell("FAIL", Tone::bad);
    Table table = check_table({{mark, result.name, job ? job->describe(*job) : result.note}});
    if (result.tried_shapes.size() > 1 && !result.failing_shapes.empty())
      table.rows.push_back({"", "", describe_failures(result.failing_shapes, result.tried_shapes)});
    if (result.was_cut_short)
      table.rows.push_back(
          {"", "",
           fmt::format("nothing after {} was tried, as such faults are slow to meet",
                       title_of(result.tried_shapes.back()))});
    print({{table}});
    if (job && shown.insert(job->describe(*job)).second) print({evidence_of(*job)});
    failed |= result.mark == Mark::fail;
    flush_results();
  }

  Blocks evidence_of(const TestRun& job) const {
    const Strings found = witnesses_beyond_reason(job.verdict);
    Verbatim evidence{Texts(found.begin(), found.end())};
    if (job.picture && is_printed(job.shape)) {
      for (const Diagram& layer : Diagram::layers_of("", job.shape, job.picture->cells)) {
        if (!layer.caption.empty()) evidence.lines.emplace_back(layer.caption);
        evidence.lines = evidence.lines + grid_lines(layer, Spacing::tight);
      }
    }
    Strings generate_flags;
    if (job.window) generate_flags = {"--window", window_text(job.shape, *job.window)};
    if (job.tests_stages) generate_flags = {"--explain"};
    const std::string command = reproduce_command(
        job, {.name = "", .folder = ".", .plugin_dirs = plugin_dirs}, generate_flags);
    const std::string program =
        is_compiled ? "gdb --args " + shell_word(program_path().string()) : program_command();
    evidence.lines.emplace_back(
        fmt::format("$ {}{} --in-process", program, command.substr(command.find(' '))),
        Tone::faint);
    return {evidence};
  }

  Strings plugin_dirs;
  bool is_compiled;
  std::set<std::string> shown{};
  bool failed = false;
};

int print_remarks(const PluginInfo& plugin, const ByName<Strings>& remarks) {
  Table table = check_table();
  for (auto [topic, lines] : remarks)
    for (const std::string& line : lines)
      table.rows.push_back({"", std::exchange(topic, ""), line});
  put_line("");
  print({{Section{{plugin.name + " passes every check. Observed, not proved:", Tone::good},
                  {table}}}});
  return exit_ok;
}

ByName<Strings> remarks_on(const PluginTester& tester, const TestRuns& runs) {
  std::vector<StatsAtShape> squares;
  JobCounts counts;
  for (const Record& record : runs)
    counts.add(squares.emplace_back(StatsAtShape{JobStats::of(record), record.shape}));
  const Properties never_tested = counts.never_tested();
  Strings properties;
  for (const Observation& seen : observe_properties(squares, never_tested))
    properties.push_back(join(seen.properties.names()) +
                         (seen.is_untested ? ": not tested at " : ": ") +
                         describe_shapes(seen.shapes));
  if (properties.empty() && never_tested.empty()) properties = {"none beyond normal and magic"};
  if (!never_tested.empty())
    properties.push_back(describe_untested(never_tested, counts.defined()));
  return {{{"properties", properties},
           {"speed", {describe_speed(tester, runs)}},
           {"novelty", describe_novelty(tester, runs)}}};
}

CheckResult passed_load_check(const PluginInfo& plugin) {
  return {"load", Mark::pass,
          plugin.bridge ? plugin.name
                        : fmt::format("{}, for plugin ABI {}", plugin.name, LOSHU_ABI_MAJOR)};
}

int check(const Arguments& arguments) {
  const fs::path library = arguments.words()[0];
  if (!fs::is_regular_file(library))
    throw Error(
        fmt::format("{} is not a file; give the path of a plugin, such as my-method.loshu.py or "
                    "build/my-method.so",
                    library.string()));
  const auto bound = arguments.parsed("up-to", std::optional<u64>(), [](const std::string& text) {
    return parse_integer<u64>(text, 1, 10'000);
  });
  const auto bound_for = [&](const PluginInfo& plugin) {
    return bound.value_or(plugin.shapes == LOSHU_SQUARES ? bound_for_squares : bound_for_others);
  };
  PluginOptions options = arguments.plugin_options();
  const std::string path = fs::canonical(library);
  options.library = path;
  Plugins plugins(front_end(), options);
  const Catalogue& catalogue = plugins.catalogue();
  options.plugin_dirs.insert(options.plugin_dirs.begin(), fs::path(path).parent_path());
  CheckPrinter printer{options.plugin_dirs, !is_source_file(path)};

  if (const auto broken = std::ranges::find(catalogue.broken(), path, &BrokenLibrary::path);
      broken != catalogue.broken().end()) {
    printer({"load", Mark::fail, broken->reason});
    if (printer.is_compiled)
      print({{Verbatim{
          {{fmt::format("$ gdb -ex 'set detach-on-fork off' -ex 'set schedule-multiple on' "
                        "--args {} list --plugin-dir {}",
                        shell_word(program_path().string()), shell_word(options.plugin_dirs[0])),
            Tone::faint}}}}});
    return exit_failed;
  }
  if (const auto measure = std::ranges::find(catalogue.measures(), path, &MeasureInfo::path);
      measure != catalogue.measures().end()) {
    if (arguments.has("method")) throw Error(path + " holds a measure, so leave out -m");
    printer(passed_load_check(*measure));
    const auto remarks = check_measure(plugins, *measure, arguments.settings(), bound_for(*measure),
                                       std::ref(printer));
    return printer.failed ? exit_failed : print_remarks(*measure, remarks);
  }
  const MethodInfo& method = *std::ranges::find(catalogue.methods(), path, &MethodInfo::path);
  const Variant variant =
      with_context(method.has_required_parameter() ? "give its parameters with -m" : "", [&] {
        return resolve_variant(
            catalogue, MethodSpec(arguments.value("method").value_or(escaped(method.name))));
      });
  if (variant.method != method.name)
    throw Error(fmt::format("{} holds {}, not {}", path, method.name, variant.method));
  printer(passed_load_check(method));

  const PluginTester tester{plugins, method, variant, arguments.settings(), bound_for(method)};
  const auto runs = tester.verify_each_shape();
  run_checks(tester, runs, std::ref(printer));
  return printer.failed ? exit_failed : print_remarks(method, remarks_on(tester, runs));
}

}  // namespace

Command plugin_check_command() {
  return {"plugin check",
          "FILE",
          "Test a plugin thoroughly, and say whether a method's squares are new",
          {1, 1},
          Flags{{"up-to", "N",
                 fmt::format("try every order up to this, at most 10000 (default: {}; with shapes "
                             "other than squares, {})",
                             bound_for_squares, bound_for_others)},
                {"method,m", "METHOD", "check it with these parameters, as in my-method:size=3"}} +
              with_help(plugin_flags({"repeats", "seed", "normality", "properties"}), "timeout",
                        "stop each test after this long (default: 10s; at large orders, after 60s "
                        "without progress)"),
          {{"my-method.loshu.py", "all the checks"},
           {"build/my-method.so --up-to 500 -m my-method:size=3", "more orders, with a parameter"}},
          check,
          false};
}

}  // namespace loshu::host
