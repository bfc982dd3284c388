#include "squares/generate.hpp"
#include "cli/command.hpp"

#include <unistd.h>

namespace loshu::host {
namespace {

// A PNG samples a million cells at any order; verifying all of them soon takes far longer.
constexpr u64 largest_verified_png = 65'536;
constexpr u64 most_cells_on_screen = 1'000'000;

Format parse_format(std::string_view name) {
  return all_formats()[index_among("format", name, names_in(all_formats()))].format;
}

Format format_for(const fs::path& file) {
  const std::string extension = file.extension();
  if (extension.empty()) return Format::table;
  for (const FormatInfo& info : all_formats())
    if (same_name(info.extension, extension)) return info.format;
  return located(file.string() + ": its extension names no format, so give -f",
                 [&] { return parse_format(lower_case(extension.substr(1))); });
}

Rect parse_window(const std::string& text) {
  const auto refuse = [&] {
    return Error(fmt::format("'{}' should be ROWS,COLS counted from 1, as in 1..5,11..20", text));
  };
  std::vector<OrderRange> ranges;
  try {
    ranges = parse_orders(text);
  } catch (const Error&) {
    throw refuse();
  }
  if (ranges.size() != 2 || ranges[0].step != 1 || ranges[1].step != 1) throw refuse();
  return {ranges[0].first - 1, ranges[1].first - 1, ranges[0].count(), ranges[1].count()};
}

void check_fits_screen(const Write& request) {
  const u64 n = request.job.order;
  const Rect area = request.options.window.value_or(Rect{0, 0, n, n});
  if (!format_info(request.options.format).is_text())
    throw Error("that format is not text; give -o FILE, or redirect the output");
  if (area.rows * area.cols > most_cells_on_screen)
    throw Error(
        "over a million cells is too much for a terminal; give -o FILE, or --window 1..10,1..10");
}

Write read_request(const Arguments& arguments) {
  const u64 order = parse_order(arguments.words()[0]);
  const auto file = arguments.value("output");
  const WriteOptions options{
      .format = arguments.parsed(
          "format", file && !arguments.has("format") ? format_for(*file) : Format::table,
          parse_format),
      .window = arguments.parsed("window", std::optional<Rect>(), parse_window),
      .sums = arguments.has("sums"),
      .components = arguments.has("components"),
      .path = arguments.has("path")};
  check_writable(order, options);
  const bool samples = format_info(options.format).kind == FormatInfo::Kind::sampled_image;
  return {.job = {{}, order, arguments.settings()},
          .options = options,
          .required = arguments.parsed("require", Properties{}, parse_properties),
          .verify_first = !options.window && (!samples || order <= largest_verified_png)};
}

void say_verdict(const Write& request, const ReplyTo<Write>& reply) {
  const std::string title = fmt::format("{} at order {}", request.job.name, request.job.order);
  const std::optional<Verdict>& verdict = reply.answer.verdict;
  if (!reply.passed()) {
    say(request.job.describe(reply));
    for (const std::string& witness : witnesses_beyond_reason(verdict)) say("  " + witness);
    return;
  }
  if (!verdict)
    return say(fmt::format("{}: not verified, as this is only a {}", title,
                           request.options.window ? "window" : "sample"));
  const Words further = (verdict->holds - Properties::basic()).names();
  say(fmt::format("{}: verified{}, sum {}{}{}", title,
                  verdict->fingerprint_seed ? fmt::format(" by fingerprint (false pass < {:.2g})",
                                                          verdict->false_pass_bound)
                                            : "",
                  verdict->constant.value_or(0), further.empty() ? "" : "; ", joined(further)));
}

int generate_square(const Arguments& arguments) {
  Write request = read_request(arguments);
  auto file = arguments.value("output");
  if (file == "-" || file == "/dev/stdout") file.reset();
  const bool to_screen = !file && isatty(STDOUT_FILENO) == 1;
  if (to_screen) check_fits_screen(request);

  Workers workers(front_end(), arguments.worker_options());
  request.job.choice = pick_method(workers, request, arguments.value("method"));
  request.job.name = request.job.choice.spec;
  const auto reply = generate(workers, request, file, [&](Progress progress) {
    if (!to_screen) show_progress(progress.passes / 3, "verifying and writing");
  });
  say_verdict(request, reply);
  if (!reply.passed() && file) say(*file + " was not written");
  return reply.passed() ? exit_ok : exit_failed;
}

}  // namespace

Command generate_command() {
  return {"generate",
          "ORDER [-m METHOD] [-o FILE]",
          "Build one square, verify it and write it",
          {1, 1},
          Flags{{"method,m", "METHOD", "such as lux, or lux:base=ij-latin"},
                {"require", "LIST...", "properties it must have; they pick the method"},
                {"format,f", "FORMAT", listed(names_in(all_formats()), "or")},
                {"output,o", "FILE", "its extension picks the format"},
                {"window", "ROWS,COLS", "only this part, at once and not verified"},
                {"sums", "", "add every row, column and diagonal sum"},
                {"components", "", "add (v-1) div n + 1 and (v-1) mod n + 1"},
                {"path", "", "in an SVG, draw the line through 1..n²"}} +
              plugin_flags(),
          {{"5 --sums", "a square of order 5, with its sums"},
           {"15 --require ultramagic", "one that is associative and pandiagonal"},
           {"4001 -o big.npy", "a large one, for NumPy"},
           {"7 --path -o walk.svg", "a picture of the Siamese walk"},
           {"4000000001 --window 1..3,1..3", "a corner of a square too large to hold"}},
          generate_square};
}

}  // namespace loshu::host
