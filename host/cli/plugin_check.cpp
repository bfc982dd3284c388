#include "check/trial.hpp"
#include "cli/command.hpp"
#include "report/commands.hpp"
#include "report/gallery.hpp"
#include "report/observations.hpp"
#include "report/rules.hpp"
#include "support/escape.hpp"

namespace loshu::host {
namespace {

using Mark = CheckResult::Mark;

constexpr u64 default_bound = 128;
constexpr std::size_t note_column = 20;

void print_line(std::string_view mark, std::string_view name, std::string_view note,
                Tone tone = Tone::plain) {
  out.print_wrapped(fmt::format("{:<6}{:<14}{}", mark, name, note), note_column, tone);
}

struct CheckPrinter {
  void operator()(const CheckResult& result) {
    const auto& job = result.failure;
    if (result.mark == Mark::pass) print_line("ok", result.name, result.note);
    if (result.mark == Mark::skip) print_line("skip", result.name, result.note, Tone::faint);
    if (result.mark == Mark::fail)
      print_line("FAIL", result.name, job ? job->describe(*job) : result.note, Tone::bad);
    if (result.tried_orders.size() > 1 && !result.failing_orders.empty())
      print_line("", "", describe_failures(result.failing_orders, result.tried_orders), Tone::bad);
    if (result.was_cut_short)
      print_line("", "",
                 fmt::format("no order above {} was tried, as such faults are slow to meet",
                             result.tried_orders.back()));
    if (job && shown.insert(job->describe(*job)).second) print_evidence(*job);
    failed |= result.mark == Mark::fail;
    flush_results();
  }

  void print_evidence(const Attempt& job) const {
    const std::string indent(6, ' ');
    for (const std::string& witness : witnesses_beyond_reason(job.verdict))
      out.print_wrapped(indent + witness, indent.size() + 2);
    for (const std::string& line : square_lines(job.picture.value_or(Picture()), job.order))
      out.print(indent + line);
    Words generate_flags;
    if (const auto& part = job.window)
      generate_flags = {"--window",
                        fmt::format("{}..{},{}..{}", part->row + 1, part->row + part->rows,
                                    part->col + 1, part->col + part->cols)};
    if (job.is_of_stages) generate_flags = {"--explain"};
    const std::string command = reproduce_command(
        job, {.name = "", .folder = ".", .plugin_dirs = plugin_dirs}, generate_flags);
    const std::string program =
        is_compiled ? "gdb --args " + shell_word(program_path().string()) : program_command();
    out.print(
        fmt::format("{}$ {}{} --in-process", indent, program, command.substr(command.find(' '))),
        Tone::faint);
  }

  Words plugin_dirs;
  bool is_compiled;
  std::set<std::string> shown{};
  bool failed = false;
};

void print_remarks(const Trial& trial, const Attempts& sweep) {
  const auto print_all = [](std::string title, const Words& lines) {
    for (const std::string& line : lines) print_line("", std::exchange(title, ""), line);
  };
  std::vector<GistAtOrder> squares;
  Counts counts;
  for (const Record& record : sweep)
    counts.add(squares.emplace_back(GistAtOrder{Gist::of(record), record.order}));
  const Properties never_tested = counts.never_tested();
  Words properties = describe_each(observe_properties(squares, never_tested));
  if (properties.empty() && never_tested.empty()) properties = {"none beyond normal and magic"};
  if (!never_tested.empty()) properties.push_back(describe_untested(never_tested));
  out.print_heading(fmt::format("{} passes every check. Observed, not proved:", trial.method.name),
                    Tone::good);
  print_all("properties", properties);
  print_all("speed", {describe_speed(trial, sweep)});
  print_all("novelty", describe_novelty(trial, sweep));
}

int check(const Arguments& arguments) {
  const fs::path library = arguments.words()[0];
  if (!fs::is_regular_file(library))
    throw Error(
        fmt::format("{} is not a file; give the path of a plugin, such as my-method.loshu.py or "
                    "build/my-method.so",
                    library.string()));
  const u64 bound = arguments.parsed("up-to", default_bound, [](const std::string& text) {
    return parse_integer<u64>(text, 1, 10'000);
  });
  WorkerOptions options = arguments.worker_options();
  const std::string path = fs::canonical(library);
  options.library = path;
  Workers workers(front_end(), options);
  const Catalogue& catalogue = workers.catalogue();
  options.plugin_dirs.insert(options.plugin_dirs.begin(), fs::path(path).parent_path());
  CheckPrinter printer{options.plugin_dirs, !is_source_file(path)};

  if (const auto broken = std::ranges::find(catalogue.broken(), path, &BrokenLibrary::path);
      broken != catalogue.broken().end()) {
    printer({"load", Mark::fail, broken->reason});
    if (printer.is_compiled)
      out.print(
          fmt::format("      $ gdb -ex 'set detach-on-fork off' -ex 'set schedule-multiple on' "
                      "--args {} list --plugin-dir {}",
                      shell_word(program_path().string()), shell_word(options.plugin_dirs[0])),
          Tone::faint);
    return exit_failed;
  }
  const MethodInfo& method = *std::ranges::find(catalogue.methods(), path, &MethodInfo::path);
  const Choice choice =
      located(method.has_required_parameter() ? "give its parameters with -m" : "", [&] {
        return choose(catalogue,
                      MethodText(arguments.value("method").value_or(escaped(method.name))));
      });
  if (choice.method != method.name)
    throw Error(fmt::format("{} holds {}, not {}", path, method.name, choice.method));
  printer({"load", Mark::pass,
           method.bridge ? method.name
                         : fmt::format("{}, for plugin ABI {}", method.name, LOSHU_ABI_MAJOR)});

  const Trial trial{workers, method, choice, arguments.settings(), bound};
  const auto sweep = trial.sweep();
  run_checks(trial, sweep, std::ref(printer));
  if (printer.failed) return exit_failed;
  print_remarks(trial, sweep);
  return exit_ok;
}

}  // namespace

Command plugin_check_command() {
  return {
      "plugin check",
      "FILE",
      "Test a plugin thoroughly, and say whether its squares are new",
      {1, 1},
      Flags{{"up-to", "N", fmt::format("try every order up to this (default: {})", default_bound)},
            {"method,m", "METHOD", "its name with parameters, to check other than the defaults"}} +
          plugin_flags({"repeats", "seed", "normality", "properties"}),
      {{"my-method.loshu.py", "all the checks"},
       {"build/my-method.so --up-to 500 -m my-method:size=3", "more orders, with a parameter"}},
      check,
      false};
}

}  // namespace loshu::host
