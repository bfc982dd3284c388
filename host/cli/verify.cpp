#include "cli/output.hpp"
#include "display/inspections.hpp"

#include <unistd.h>

namespace loshu::host {
namespace {

int verify_files(const Arguments& arguments) {
  const Properties required = arguments.parsed("require", normal_magic, parse_properties);
  ReadOptions options = arguments.read_options_with_shapes();
  const Settings settings = arguments.settings();
  const bool as_json = arguments.has("json");
  if (arguments.words().empty() && isatty(STDIN_FILENO) == 1)
    note("type or paste a square, then press Ctrl-D");

  Inspector inspector{front_end(), arguments.plugin_options(), settings, required};
  if (arguments.has("measure")) arguments.check_measures(inspector.loaded_plugins().catalogue());
  InspectionSummary summary({required, arguments.has("details")});
  Strings messages;
  constexpr u64 max_explained = 100;
  u64 unreadable = 0;
  int status = exit_ok;
  const auto take = [&](Inspection&& block) {
    if (block.status != BlockStatus::pass || block.measures.has_fault())
      status = std::max(status, exit_failed);
    if (block.status == BlockStatus::unreadable && ++unreadable <= max_explained)
      messages.push_back(block.reason);
    as_json ? print_json(block) : summary.add(std::move(block));
  };
  for (const std::string& source : arguments.words().empty() ? Strings{"-"} : arguments.words()) {
    options.name = name_of_source(source);
    try {
      const File file = open_input(source);
      const auto bytes = [&](std::span<char> buffer) { return file.read_some(buffer); };
      for (const auto& [note, remedy] : inspector.inspect_all(bytes, source, options, take))
        messages.push_back(fmt::format("{}, {}{}", options.name, note, advice_for(remedy)));
    } catch (const Error& error) {
      messages.push_back(with_advice(error));
      status = exit_bad_input;
    }
  }
  const auto& known = inspector.known;
  const bool tells_search = known && (arguments.has("details") || known->was_cut_short());
  print(summary.document(tells_search ? known->describe_search() : ""));
  for (const std::string& message : messages) say(message);
  if (unreadable > max_explained)
    say(pluralize(unreadable - max_explained, "more block") +
        " could not be read; --json says why");
  return unreadable > 0 ? exit_bad_input : status;
}

}  // namespace

Command verify_command() {
  return {
      "verify",
      "[FILE|-]... [--require LIST]",
      "Say what square, cube or rectangle is in a file, or what is wrong with it",
      {0, any_number},
      Flags{require_flag("properties needed to pass (default: magic,normal)"),
            {"order", "N", "the order or shape to read, such as 4 or 3x5, if a table is ambiguous"},
            dimensions_flag("3 reads squares as the layers of cubes, and 2 never does (default: "
                            "only if together they hold 1..n³)"),
            measure_flag("take these measures of each, such as rank,water"),
            range_flag(),
            {"layout", "grid|flat",
             "a row on each line, or a square on each line (default: detected)"},
            details_flag(),
            json_flag()} +
          plugin_flags({"in-process", "timeout", "repeats"}),
      {{"square.csv", "a verdict on your own square: text, .xlsx, .ods or .npy"},
       {"primes.txt --require magic", "accept values other than 1..n²"},
       {"square.csv --measure rank,determinant", "with two measures of it"},
       {"layers.txt --dimensions 3", "a cube, whatever its values"},
       {"class.xlsx --range B2:E5", "the square in these cells of each sheet"},
       {"found.txt --layout flat --json", "a record for the square on each line"}},
      verify_files};
}

}  // namespace loshu::host
