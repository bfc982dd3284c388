#include <loshu/read.hpp>

#include "cli/command.hpp"
#include "squares/inspect.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <unordered_set>

namespace loshu::host {
namespace {

void print_square(const Inspection& square, const std::string& title, Properties required) {
  const Verdict& verdict = square.verdict;
  out.print(title + verdict.headline(), square.lacking.empty() ? Tone::good : Tone::bad);
  std::map<unsigned, Words> by_transform;
  for (const auto& [method, transform] : square.matches)
    by_transform[transform.number()].push_back(method);
  for (const auto& [transform, methods] : by_transform)
    out.print_wrapped(
        fmt::format("  from {}, {}", listed(methods, "or"), Aspect::numbered(transform).phrase()),
        4);
  if (verdict.fingerprint_seed)
    out.print(fmt::format("  normality by fingerprint; a false pass has probability under {:.2g}",
                          verdict.false_pass_bound));
  if (square.lacking.empty()) return;

  for (const std::string& witness : witnesses(verdict)) out.print_wrapped("  " + witness, 4);
  if (square.lacking == Properties{Property::normal} && verdict.holds.has(Property::magic)) {
    out.print(fmt::format(
        "  to accept any values, use --require {}",
        joined(((required - square.lacking) | Properties{Property::magic}).names(), ",")));
  } else if (required != normal_magic) {
    out.print_wrapped("  it fails because " + square.describe_lack(), 4);
  }
}

// What is shown without --json. It keeps a few squares, however many there are.
class InspectionSummary {
 public:
  void add(Inspection square) {
    ++count_;
    failed_ += square.lacking.empty() ? 0 : 1;
    for (const Property property : square.verdict.holds.members()) ++by_property_[property];
    for (const Match& match : square.matches) ++by_method_[match.method];
    forms_.insert(square.verdict.canonical_digest);
    if (count_ == most_shown + 1)
      std::erase_if(shown_, [](const Inspection& kept) { return kept.lacking.empty(); });
    if (shown_.size() < most_shown && (count_ <= most_shown || !square.lacking.empty()))
      shown_.push_back(std::move(square));
  }

  void print_all(Properties required) const {
    if (count_ == 1) return print_square(shown_.front(), "", required);
    if (count_ == 0) return;
    out.print_wrapped(fmt::format("{}: {} pass, {} fail; {} distinct up to rotation and reflection",
                                  counted(count_, "square"), fmt::group_digits(count_ - failed_),
                                  fmt::group_digits(failed_), fmt::group_digits(forms_.size())),
                      2, failed_ == 0 ? Tone::good : Tone::bad);
    std::vector<TableRow> rows;
    for (const auto& [property, count] : by_property_)
      rows.push_back({std::string(name_of(property)), std::to_string(count)});
    for (const auto& [method, count] : by_method_)
      rows.push_back({"from " + method, std::to_string(count)});
    out.print_table(rows, "lr");
    if (!shown_.empty()) out.print();
    for (const Inspection& square : shown_)
      print_square(square, fmt::format("{} #{}: ", square.source, square.index), required);
    if (failed_ > most_shown)
      out.print(fmt::format("and {} more that fail; --json gives them all", failed_ - most_shown));
  }

 private:
  static constexpr u64 most_shown = 10;
  u64 count_ = 0, failed_ = 0;
  std::map<Property, u64> by_property_;
  std::map<std::string, u64> by_method_;
  std::unordered_set<u64> forms_;
  std::vector<Inspection> shown_;
};

Layout parse_layout(std::string_view text) {
  return static_cast<Layout>(index_among("layout", text, {"auto", "grid", "flat"}));
}

int verify_files(const Arguments& arguments) {
  const Properties required = arguments.parsed("require", normal_magic, parse_properties);
  const Layout layout = arguments.parsed("layout", Layout::automatic, parse_layout);
  const Settings settings = arguments.settings();
  const bool as_json = arguments.has("json");
  if (arguments.words().empty() && isatty(STDIN_FILENO) == 1)
    say("type or paste a square, then press Ctrl-D");

  Inspector inspector{front_end(), arguments.worker_options(), settings, required};
  InspectionSummary summary;
  Words messages;
  int status = exit_ok;
  for (const std::string& source : arguments.words().empty() ? Words{"-"} : arguments.words()) {
    const std::string name = name_of_source(source);
    u64 index = 0;
    const auto check = [&](const Matrix& matrix) {
      Inspection square = inspector.inspect(matrix, source, ++index);
      if (!square.lacking.empty()) status = std::max(status, exit_failed);
      as_json ? print_json(square) : summary.add(std::move(square));
    };
    try {
      const File file =
          source == "-" ? File::duplicate(STDIN_FILENO, name) : File(source, O_RDONLY);
      const auto bytes = [&](std::span<char> buffer) { return file.read_some(buffer); };
      for (const auto& [note, remedy] :
           read_squares_with_remedies(bytes, {name, layout, settings.memory}, check))
        messages.push_back(fmt::format("{}, {}{}", name, note, advice_for(remedy)));
    } catch (const Error& error) {
      messages.push_back(with_advice(error));
      status = exit_bad_input;
    }
  }
  summary.print_all(required);
  for (const std::string& message : messages) say(message);
  return status;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "[FILE|-]... [--require LIST]",
          "Say what kind of square is in a file, or what is wrong with it",
          {0, any_number},
          Flags{{"require", "LIST...", "properties needed to pass (default: magic,normal)"},
                {"layout", "grid|flat", "a row on each line, or a square on each line"},
                json_flag()} +
              plugin_flags(),
          {{"square.csv", "a verdict on your own square: text in most layouts, or .npy"},
           {"primes.txt --require magic", "accept values other than 1..n²"},
           {"found.txt --layout flat --json", "a record for the square on each line"}},
          verify_files};
}

}  // namespace loshu::host
