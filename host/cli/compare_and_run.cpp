// `compare` and `run`, which differ only in where the plan comes from.
#include "cli/command.hpp"
#include "config/config.hpp"
#include "experiments/run.hpp"
#include "report/drawings.hpp"
#include "report/reports.hpp"
#include "support/replacement.hpp"

namespace loshu::host {
namespace {

void print_plan(const Manifest& manifest) {
  std::map<const Experiment*, std::vector<u64>> orders;
  for (const Group& group : manifest.groups()) orders[group.experiment].push_back(group.order);
  out.print(fmt::format("The plan is valid, and has {}. Nothing was run.",
                        counted(manifest.job_count(), "job")));
  for (const auto& [experiment, its_orders] : orders) {
    out.print_heading(experiment->name + ": " + some_orders(its_orders));
    for (const auto& [name, text] : experiment->settings.as_typed())
      out.print(fmt::format("  {}: {}", name, text), Tone::faint);
    u64 count = 0;
    experiment->for_each_job(its_orders[0], [&](const Job& job) {
      if (++count <= most_variants_in_detail) out.print("  " + job.name);
    });
    const bool differs =
        its_orders.size() > 1 && std::ranges::any_of(experiment->sweeps, &Sweep::uses_order);
    if (count > most_variants_in_detail || differs)
      out.print_wrapped(
          fmt::format("  {} at order {}{}; --json lists every job", counted(count, "variant"),
                      its_orders[0], differs ? ", and others at other orders" : ""),
          4, Tone::faint);
  }
}

RunOptions read_run_options(const Arguments& arguments, std::optional<fs::path> folder) {
  for (const std::string flag : {"resume", "retry", "overwrite", "shard"})
    if (arguments.has(flag) && !folder && !arguments.has("dry-run"))
      throw Error(fmt::format("--{} needs a results folder; give -o DIR", flag));
  for (const std::string flag : {"resume", "retry"})
    if (arguments.has(flag) && arguments.has("overwrite"))
      throw Error(fmt::format("give --{} or --overwrite, not both", flag));
  RunOptions options{std::move(folder)};
  if (arguments.has("resume")) options.if_present = IfPresent::resume;
  if (arguments.has("retry")) options.if_present = IfPresent::retry;
  if (arguments.has("overwrite")) options.if_present = IfPresent::overwrite;
  return options;
}

std::optional<Shard> read_shard(const Arguments& arguments) {
  const auto shard = arguments.parsed("shard", std::optional<Shard>(), parse_shard);
  if (shard && shard->count == 1 && same_name(arguments.value("shard").value_or(""), "auto"))
    say("this is the only process, so it runs every job; srun or mpirun would start several");
  return shard;
}

void write_picture(const std::string& file, const Summary& summary) {
  const auto [svg, remarks] = picture_sheet(summary);
  replace_file(file, svg);
  for (const std::string& remark : remarks) say(fmt::format("in {}, {}", file, remark));
}

Flags experiment_flags() {
  return Flags{{"dry-run", "", "check the plan and show it, but run nothing"},
               {"resume", "", "go on with the results in DIR"},
               {"retry", "", "resume, and run again the jobs that ended with no verdict"},
               {"overwrite", "", "replace the results in DIR"},
               {"shard", "K/N", "run one share of the jobs; auto asks Slurm or mpirun"},
               {"picture", "FILE", "draw the squares side by side, as SVG"},
               json_flag()} +
         plugin_flags();
}

int run_and_report(Plan plan, Workers& workers, const Arguments& arguments,
                   std::optional<fs::path> folder) {
  RunOptions options = read_run_options(arguments, std::move(folder));
  Manifest manifest{std::move(plan), read_shard(arguments)};
  if (manifest.shard && options.folder) *options.folder /= manifest.shard->folder_name();
  const auto picture = arguments.value("picture");
  if (picture && !same_name(fs::path(*picture).extension().string(), ".svg"))
    throw Error("--picture writes SVG; give a name that ends in .svg");
  for (Experiment& experiment : manifest.plan.experiments)
    experiment.settings = arguments.settings(experiment.settings);
  if (arguments.has("dry-run")) {
    refuse_idle_methods(manifest.plan, workers);
    arguments.has("json") ? manifest.for_each_job(print_json<Job>) : print_plan(manifest);
    return exit_ok;
  }
  std::size_t unloaded = 0;  // it matters only where all methods were asked for
  for (const Experiment& experiment : manifest.plan.experiments)
    if (!std::ranges::all_of(experiment.sweeps, &Sweep::by_name))
      unloaded = workers.catalogue().broken().size();

  if (options.folder)
    advise_on_interrupt(options.if_present == IfPresent::overwrite
                            ? "; to go on from here, give --resume in place of --overwrite"
                            : "; to go on from here, run it again with --resume");
  Reports reports(manifest, options.folder);
  const bool as_json = arguments.has("json");
  options.on_record = [&](const Record& record) {
    reports.add(record);
    if (!as_json) return;
    out.put_line(line_of(record));
    flush_results();
  };
  const auto locked = run_plan(manifest, workers, options);
  const Summary& summary = reports.finish();
  if (summary.unsupported == manifest.plan.job_count && !manifest.shard)
    throw Error("there was nothing to check: no method covers any of these orders");
  if (!as_json) print_summary(out, summary, options.folder);
  if (picture) write_picture(*picture, summary);
  if (unloaded > 0) say("not every method ran: " + counted(unloaded, "plugin") + " would not load");
  if (options.folder && summary.has_killed_jobs)
    say("--resume runs the jobs that were killed again");
  if (options.folder) say_where_report_is(*options.folder);
  return summary.failures.count() == 0 && unloaded == 0 ? exit_ok : exit_failed;
}

int compare(const Arguments& arguments) {
  Workers workers(front_end(), arguments.worker_options());
  Plan plan = plan_comparison(workers.catalogue(), arguments.words()[0], arguments.all("method"));
  return run_and_report(std::move(plan), workers, arguments, arguments.value("output"));
}

int run_config(const Arguments& arguments) {
  const fs::path path = arguments.words()[0];
  const Config config(read_file(path, largest_config + 1), path);
  Workers workers(front_end(), arguments.worker_options(config.plugin_dirs()));
  Plan plan = config.plan(workers.catalogue());
  const fs::path folder = arguments.value("output").value_or(fs::path("results") / plan.name);
  return run_and_report(std::move(plan), workers, arguments, folder);
}

}  // namespace

Command compare_command() {
  return {
      "compare",
      "ORDERS [-m METHOD]... [-o DIR]",
      "Run methods at the same orders, and compare them",
      {1, 1},
      Flags{{"method,m", "METHOD...", "such as lux,strachey or lux:base=ij-latin (default: all)"},
            {"output,o", "DIR", "store the records and a report here"}} +
          experiment_flags(),
      {{"10", "every method that covers order 10, side by side"},
       {"3..500 -o results/sweep", "a sweep, with a report"},
       {"6..50:4 -m lux -m lux:base=ij-latin", "one method with two bases"},
       {"8 -m shuffle:seed=1..100", "a range of values for a parameter"},
       {"4096 -m swap,matlab --repeats 9", "a race, ranked by the time to build"}},
      compare};
}

Command run_command() {
  return {"run",
          "CONFIG [-o DIR]",
          "Run the experiments in a YAML config",
          {1, 1},
          Flags{{"output,o", "DIR", "the results folder (default: results/<config name>)"}} +
              experiment_flags(),
          {{"configs/lesson.yaml", "run a config, and write results/lesson/report.html"},
           {"sweep.yaml --dry-run", "check it and show its plan"},
           {"sweep.yaml --resume", "go on after an interruption"},
           {"sweep.yaml --shard 2/8", "the second of eight shares"}},
          run_config};
}

}  // namespace loshu::host
