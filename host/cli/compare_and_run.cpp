#include "cli/output.hpp"
#include "commands/running.hpp"
#include "display/run_picture.hpp"
#include "support/atomic_file.hpp"
#include "support/grouping.hpp"

namespace loshu::host {
namespace {

Section plan_of(std::span<const ShapeGroup> groups) {
  constexpr u64 max_variants = 40;
  const Experiment& experiment = *groups[0].experiment;
  Shapes shapes;
  for (const ShapeGroup& group : groups) shapes.push_back(group.shape);
  Verbatim list;
  for (const auto& [setting, text] : experiment.settings.as_typed())
    list.lines.emplace_back(fmt::format("{}: {}", setting->name, text), Tone::faint);
  u64 count = 0;
  groups[0].for_each_job([&](const Job& job) {
    if (++count <= max_variants) list.lines.emplace_back(job.name);
  });
  const bool differs =
      shapes.size() > 1 && (groups[0].has_slice.size() > 1 ||
                            std::ranges::any_of(experiment.sweeps, &Sweep::uses_order));
  Section section{experiment.name + ": " + some_shapes(shapes), {list}};
  if (count > max_variants || differs)
    section.blocks.add(Paragraph{
        {fmt::format("{} at {}{}; --json lists every job", pluralize(count, "variant"),
                     title_of(shapes[0]),
                     differs ? ", and others at other " + size_word(experiment.kinds) + "s" : ""),
         Tone::faint}});
  return section;
}

void print_plan(const Manifest& manifest) {
  Document document{{},
                    fmt::format("The plan is valid, and has {}. Nothing was run.",
                                pluralize(manifest.job_count(), "job"))};
  const std::vector<ShapeGroup> all = manifest.groups();
  for (const auto groups : group_adjacent(std::span(all), &ShapeGroup::experiment))
    document.blocks.add(plan_of(groups));
  print(document);
}

Format picture_format(const fs::path& file) {
  for (const Format format : {Format::svg, Format::png})
    if (same_name(file.extension().string(), format_info(format).extension)) return format;
  throw Error("--picture writes SVG or PNG; give a name that ends in .svg or .png");
}

void write_picture(const std::string& file, const RunPicture& picture) {
  replace_file(file, picture.bytes(picture_format(file)));
  for (const std::string& remark : picture.remarks()) say(fmt::format("in {}, {}", file, remark));
}

Flags experiment_flags() {
  return flags_for(experiment_settings()) +
         Flags{dimensions_flag(
                   "3 for cubes of these orders, 4 to 8 for hypercubes, or a range such as 3..5"),
               {"dry-run", "", "check the plan and show it, but run nothing"},
               {"resume", "", "keep the results in DIR, and run the jobs that are left"},
               {"retry", "",
                "resume, and run again the jobs that ended in an error, a crash, a timeout or a "
                "lack of memory"},
               {"overwrite", "", "replace the results in DIR"},
               {"shard", "K/N",
                "run only shard K of N, for merge; auto takes K and N from Slurm or mpirun"},
               {"picture", "FILE",
                "draw heat maps in an .svg or .png file, with a row for each order; up to 48 at an "
                "order, and 40 rows"},
               details_flag(),
               json_flag()} +
         plugin_flags();
}

// Returns the exit status.
int show_summary(const PlannedRun& run, const Summary& summary, const RunPicture& picture,
                 const Arguments& arguments) {
  const auto& folder = run.run_options.folder;
  std::size_t unloaded = 0;  // plugins that would not load, if all methods were asked for
  for (const Experiment& experiment : run.manifest.plan.experiments)
    if (!std::ranges::all_of(experiment.sweeps, &Sweep::by_name))
      unloaded = run.plugins->catalogue().broken().size();

  if (!arguments.has("json")) print_summary(summary, folder, arguments);
  if (const auto file = arguments.value("picture")) write_picture(*file, picture);
  if (unloaded > 0)
    say("not every method ran: " + pluralize(unloaded, "plugin") + " would not load");
  if (folder && summary.has_killed_jobs) say("--resume runs the jobs that were killed again");
  if (folder) say_where_report_is(*folder);
  return !summary.has_failures() && unloaded == 0 ? exit_ok : exit_failed;
}

int run_and_report(PlannedRun run, const Arguments& arguments) {
  RunPicture picture;
  if (const auto file = arguments.value("picture")) {
    picture_format(*file);  // a bad name is refused before the run
    run.run_options.wants_picture = [&](const Job& job) { return picture.has_room_for(job); };
    run.run_options.on_picture = [&](const Record& job) { picture.add(job); };
  }
  const bool as_json = arguments.has("json");
  if (arguments.has("dry-run")) {
    check_coverage(run.manifest.plan, *run.plugins);
    as_json ? run.manifest.for_each_job(print_json<Job>) : print_plan(run.manifest);
    return exit_ok;
  }

  if (run.run_options.folder)
    advise_on_interrupt(run.run_options.if_present == IfPresent::overwrite
                            ? "; to go on from here, give --resume in place of --overwrite"
                            : "; to go on from here, run it again with --resume");
  const auto print_record = [&](const Record& record) {
    if (!as_json) return;
    put_line(line_of(record));
    flush_results();
  };
  int status = exit_ok;
  run.execute(print_record, [&](const Summary& summary) {
    status = show_summary(run, summary, picture, arguments);
  });
  return status;
}

int compare(const Arguments& arguments) {
  return run_and_report(PlannedRun::of_comparison(front_end(), arguments.words()[0], arguments),
                        arguments);
}

int run_config(const Arguments& arguments) {
  return run_and_report(PlannedRun::of_config(front_end(), arguments.words()[0], arguments),
                        arguments);
}

}  // namespace

Command compare_command() {
  return {
      "compare",
      "ORDERS [-m METHOD]... [-o DIR]",
      "Run methods at the same orders, and compare them",
      {1, 1},
      Flags{{"method,m", "METHOD...",
             "the methods, such as lux,strachey or lux:base=ij-latin (default: all)"},
            {"output,o", "DIR", "store the records and a report in this folder"}} +
          experiment_flags(),
      {{"10", "every construction that covers order 10"},
       {"3..500 -o results/sweep", "a sweep, with a report"},
       {"6..50:4 -m lux -m lux:base=ij-latin", "one method with two bases"},
       {"3..12 --dimensions 3", "cubes; or give shapes, such as 8x8x8 or 3x5"},
       {"8 --measure rank,water", "with two measures of each square"},
       {"8 -m shuffle:seed=1..100", "a range of values for a parameter"},
       {"5..25:2 -m siamese --unsupported fail", "a test: it must cover every one of these orders"},
       {"4096 -m swap,matlab --repeats 9", "a race, ranked by the time to build"}},
      compare};
}

Command run_command() {
  return {"run",
          "CONFIG [-o DIR]",
          "Run the experiments in a YAML config; flags override its settings",
          {1, 1},
          Flags{{"output,o", "DIR", "the results folder (default: results/<config name>)"}} +
              experiment_flags(),
          {{"configs/lesson.yaml", "run a config, and write results/lesson/report.html"},
           {"sweep.yaml --dry-run", "check it and show its plan"},
           {"sweep.yaml --resume", "go on after an interruption"},
           {"sweep.yaml --shard 2/8", "the second of eight shards"}},
          run_config};
}

}  // namespace loshu::host
