#include "squares/generate.hpp"
#include "cli/output.hpp"
#include "commands/generating.hpp"
#include "display/stages.hpp"
#include "support/atomic_file.hpp"

#include <unistd.h>

namespace loshu::host {
namespace {

// `shown` is the verdict of the values that were written, if they are not the method's own.
void say_verdict(const Write& request, const Outcome& outcome,
                 const std::optional<Verdict>& verdict, const std::optional<Verdict>& shown = {}) {
  const std::string title = request.job.title();
  if (!outcome.passed()) {
    say(request.job.describe(outcome));
    for (const std::string& witness : witnesses_beyond_reason(verdict)) say("  " + witness);
    return;
  }
  if (!verdict && request.options.window)
    return note(title + ": not verified, as this is only a window");
  if (!verdict) return say(title + ": not verified, as this is only a sample");
  const Verdict& written = shown ? *shown : *verdict;
  const Strings further = (written.holds - Properties::basic()).names();
  note(fmt::format(
      "{}: verified{}{}, {}{}{}", title, shown ? " as magic and distinct" : "",
      written.fingerprint_seed
          ? fmt::format(" by fingerprint (false pass < {:.2g})", written.false_pass_bound)
          : "",
      describe_sums(request.job.shape, written.constant.value_or(0), request.options.values.scale),
      further.empty() ? "" : "; ", join(further)));
}

ReplyTo<Write> write_whole(Plugins& plugins, const Write& request,
                           const std::optional<std::string>& file, bool to_screen) {
  auto reply = generate(plugins, request, file, [&](const Progress& progress) {
    if (!to_screen) front_end().show_progress(progress.passes / 3, "verifying and writing");
  });
  say_verdict(request, reply, reply.answer.verdict, reply.answer.on_values);
  const Shape shape = request.job.shape;
  if (reply.passed() && request.options.format == Format::png && !request.options.window)
    if (const u64 drawn = Sample::plan(shape, largest_png_side).layers(); drawn < shape.layers())
      say(fmt::format("only the first {} of its {} layers are drawn; --window gives any other",
                      drawn, format_count(shape.layers())));
  return reply;
}

ReplyTo<Write> write_stages(Plugins& plugins, const Write& request,
                            const std::optional<std::string>& file) {
  const auto reply = explain(plugins, {request.job, request.required});
  const WriteOptions& options = request.options;
  const bool is_page = options.format == Format::html || options.document;
  const Document document{
      {numbered_stages(reply.answer.stages)}, {}, is_page ? request.job.title() : ""};
  const std::string text =
      to_format(document, options.format, {options.ruled, options.document}, !file && has_colour());
  if (file && reply.passed()) replace_file(*file, text);
  if (!file && !reply.answer.stages.empty()) put(text);
  say_verdict(request, reply, reply.answer.verdict);

  if (reply.passed() && !reply.answer.has_stages) {
    const std::string& name = request.job.variant.method;
    Strings others;
    for (const MethodInfo& method : plugins.catalogue().methods())
      if (method.has_stages && method.name != name) others.push_back(method.name);
    say(fmt::format("{} has no stages to show; methods that have are {}", name,
                    join_in_prose(others)));
  }
  return {reply, {reply.answer.verdict, {}}};
}

int generate_square(const Arguments& arguments) {
  Write request = write_request(arguments.words()[0], arguments);
  const auto file = arguments.output_file();
  const bool to_screen = !file && isatty(STDOUT_FILENO) == 1;
  if (to_screen) check_fits_screen(request.job.shape, request.options);
  arguments.warn_if_seed_given(front_end());

  Plugins plugins(front_end(), arguments.plugin_options());
  arguments.check_measures(plugins.catalogue());
  set_method(request, plugins, arguments.value("method"));
  const auto reply = arguments.has("explain") ? write_stages(plugins, request, file)
                                              : write_whole(plugins, request, file, to_screen);
  if (!reply.passed()) {
    say_not_written(file);
    return exit_failed;
  }

  // The measures go to standard error, so that standard output has only the square.
  const MeasureResults results = measure_written(plugins, request, reply.answer.verdict);
  for (const std::string& line : results.describe()) say(line);
  return results.has_fault() ? exit_failed : exit_ok;
}

}  // namespace

Command generate_command() {
  return {
      "generate",
      "ORDER [-m METHOD] [-o FILE]",
      "Build one square, cube or rectangle, verify it and write it",
      {1, 1},
      Flags{{"method,m", "METHOD",
             "the method, such as lux or lux:base=ij-latin (default: one that suits the shape and "
             "--require)"},
            require_flag("properties that it must have; without -m, they pick the method"),
            dimensions_flag("3 for a cube of this order, or 4 to 8 for a hypercube (default: 2)"),
            measure_flag("take these measures of it, such as rank,water")} +
          output_flags() + progression_flags() +
          Flags{{"window", "ROWS,COLS",
                 "only this part, such as 1..5,11..20, at once and not verified; in a cube, give "
                 "the layer first"},
                {"sums", "", "add the sum of each line of a square or rectangle"},
                {"components", "",
                 "add a square's base-n digits: (v-1) div n + 1 and (v-1) mod n + 1"},
                {"explain", "", "show how a square is built, stage by stage; up to order 64"},
                {"path", "", "in an SVG, draw a line through the values in order"},
                {"ruled", "", "in LaTeX, draw a grid of square cells"},
                {"document", "", "in LaTeX, write a whole document; up to 64 x 64 cells"}} +
          plugin_flags({"repeats"}),
      {{"5 --sums", "a square of order 5, with its sums"},
       {"6 -m lux --explain", "Conway's construction, stage by stage"},
       {"5 --explain -o lesson.html", "the stages as a page to print"},
       {"3 --from 199 --by 210", "a square on 199, 409, 619, ..."},
       {"15 --require ultramagic", "one that is associative and pandiagonal"},
       {"8x8x8 --require nasik", "a cube; 3x5 is a rectangle"},
       {"4001 -o big.npy", "a large one, for NumPy"},
       {"7 --path -o walk.svg", "a picture of the Siamese walk"},
       {"4000000001 --window 1..3,1..3", "a corner of a square too large to hold"}},
      generate_square};
}

}  // namespace loshu::host
