// One job and all that was learnt from it: a line of records.jsonl. docs/formats.md describes each
// field, and model/fields.hpp says how these lists are read.
#pragma once

#include <loshu/internal/picture.hpp>

#include "model/diagram.hpp"
#include "model/measures.hpp"
#include "model/program_output.hpp"
#include "model/settings.hpp"
#include "model/variant.hpp"

namespace loshu {

void fields(Problem& problem, auto& field) {
  field("kind", problem.kind);
  field("message", problem.message);
  field("index", problem.index, host::omitted_if_null);
  field("value", problem.value, host::omitted_if_null);
  field("start", problem.start, host::null_if_empty | host::omitted_if_null);
  field("end", problem.end, host::null_if_empty | host::omitted_if_null);
}

void fields(Kinship& kinship, auto& field) {
  field("torus_digest", kinship.torus_digest, host::as_hex);
  field("lines_digest", kinship.lines_digest, host::as_hex);
  field("family_digest", kinship.family_digest, host::as_hex);
  field("linear_form", kinship.linear_form);
}

// A square of fractions has its constant written as text, in the place of the verdict's own.
void fields_with_constant(Verdict& verdict, auto& constant, auto& field) {
  using enum host::FieldStyle;
  field("properties", verdict.holds);
  field.derived("tested", verdict.tested());
  field("undecided", verdict.undecided, no_column);
  field("constant", constant);
  field.derived("normality_check", verdict.fingerprint_seed ? "fingerprint" : "exact");
  field("seed", verdict.fingerprint_seed, as_text | no_column);
  field("false_pass_bound", verdict.false_pass_bound, null_if_empty | no_column);
  field("problems", verdict.problems, no_column);
  field("likely_typo", verdict.likely_typo, no_column);
  field("digest", verdict.digest, as_hex);
  field("canonical_digest", verdict.canonical_digest, as_hex);
  field.part("family_digest", verdict.kinship);
}

void fields(Verdict& verdict, auto& field) {
  fields_with_constant(verdict, verdict.constant, field);
}

}  // namespace loshu

namespace loshu::host {

// A hash that is equal for the same label, method and parameters.
u64 key_of_variant(const std::optional<std::string>& label, const Variant& variant);

// One run of a small job is too short to time, or to share among threads.
inline bool is_small(Shape shape) { return shape.cell_count() <= u64{512} * 512; }

// One method, with its parameters, at one shape.
struct Job {
  Variant variant{};
  Shape shape{};
  Settings settings{};
  std::string folder = ".";  // where the plugin's relative paths start; it is not stored
  std::string experiment{};
  std::optional<std::string> label{};
  std::string name = variant.shown();  // as reports show it

  // A hash that is equal for the same job in any run, whatever its settings. It is never stored.
  u64 key() const;
  u64 variant_key() const { return key_of_variant(label, variant); }
  // Whether its time is worth showing.
  bool is_timed() const { return settings.repeats > 1 || !is_small(shape); }
  // "lux at order 6"
  std::string title() const { return name + " at " + title_of(shape); }
  // "lux at order 6: fail: ..."
  std::string describe(const Outcome& outcome) const;

  auto members() { return std::tie(variant, shape, settings, folder); }  // all that a worker needs
};

void identifying_fields(Job& job, auto& field) {
  field("experiment", job.experiment);
  field("label", job.label);
  field("method", job.variant.method);
  field("params", job.variant.params, no_column);
  field.derived("order", order_of(job.shape));
  field("shape", job.shape);
}

void fields(Job& job, auto& field) {
  field.derived("schema", other_schema);
  identifying_fields(job, field);
}

// Statistics of the times that one job's repeats took, in seconds.
struct Times {
  double median = 0, least = 0;
  double spread = 0;           // the longest less the shortest
  std::vector<double> each{};  // in the order in which they ran; empty if there was only one
};

// What a job cost. Most of its wall time is verifying, so methods are ranked by build time, and
// none pays for having properties to test.
struct Timing {
  double construct_cpu = 0;  // in the plugin, over all threads and passes; a median
  Times wall{};              // the whole job
  // The method's own share: opening its square, and giving each cell once. The threads share that
  // work, so their time in the method is divided by their number.
  Times build{};
  std::optional<unsigned> threads{};
  u64 peak_bytes = 0;
  unsigned repeats = 1;
  std::optional<std::string> note{};  // what else the build time includes
};

void fields(Timing& timing, auto& field) {
  field("construct_cpu_seconds", timing.construct_cpu);
  field("wall_seconds", timing.wall.median);
  field("wall_seconds_min", timing.wall.least);
  field("wall_seconds_spread", timing.wall.spread);
  field("wall_seconds_each", timing.wall.each, null_if_empty | no_column);
  field("build_seconds", timing.build.median);
  field("build_seconds_min", timing.build.least);
  field("build_seconds_spread", timing.build.spread);
  field("build_seconds_each", timing.build.each, null_if_empty | no_column);
  field("threads", timing.threads);
  field("repeats", timing.repeats);
  field("peak_bytes", timing.peak_bytes);
  field("timing_note", timing.note);
}

// One Timing that sums up several runs of a job.
Timing combined(const std::vector<Timing>& samples);

inline constexpr unsigned least_race_repeats = 3;
// Whether `a` is faster than `b` by more than chance would explain. That takes least_race_repeats,
// a median that leads by over 3%, and a rank test.
bool clearly_faster(const Times& a, const Times& b, unsigned repeats);

// A square's cells, or a sample of them, row by row. Reports are drawn from these. PictureQuota
// decides which records keep one.
struct Picture {
  static Picture of(Sample sample);
  // Whether it can be of an array of this shape. One from a damaged record may not.
  bool fits(Shape shape) const;
  Sample sample(Shape shape) const { return {shape, rows.value_or(side), side, cells}; }
  // How many cells differ from those of a picture of the same size.
  u64 count_differences(const Picture& other) const;

  u64 side = 0;
  std::vector<u64> cells;
  std::string sampling{};     // "random", "even", or empty if it has every cell
  std::optional<u64> rows{};  // of each layer, if they are not as many as `side`
};

void fields(Picture& picture, auto& field) {
  field("side", picture.side);
  field("rows", picture.rows, omitted_if_null);
  field("cells", picture.cells);
  field("sampling", picture.sampling, null_if_empty | omitted_if_null);
}

// What a worker finds out about a job.
struct JobResult {
  // Only the members in fields(Verdict) above and `shape` are set, so do not call headline().
  std::optional<Verdict> verdict{};
  Properties claims{};
  std::optional<Timing> timing{};
  std::optional<Picture> picture{};
  std::vector<i64> cells{};  // the whole square, for the measures; it is never stored
  std::optional<ProgramOutput> output{};
  std::optional<std::vector<Diagram>> stages{};  // if asked for; empty if the method shows none

  auto members() { return std::tie(verdict, claims, timing, picture, cells, output, stages); }
};

void fields(JobResult& result, auto& field) {
  field.part("digest", result.verdict);
  field("claims", result.claims, no_column);
  field.part("wall_seconds", result.timing);
  field("picture", result.picture, no_column);
  field("output", result.output, no_column);
  field("stages", result.stages, no_column);
}

// One build of a plugin.
struct PluginFile {
  std::string name, hash;
  std::optional<std::string> path{};  // only in a manifest
};

void fields(PluginFile& library, auto& field) {
  field("name", library.name);
  field("path", library.path, omitted_if_null);
  field("hash", library.hash);
}

// A local file that a job used, other than its plugins.
struct UsedFile {
  // "helper.py (beside mine)"
  std::string describe() const { return beside ? path + " (beside " + *beside + ")" : path; }
  bool operator==(const UsedFile&) const = default;

  std::string path{};
  std::optional<std::string> beside{};  // the plugin in whose folder it starts, if not the config's
  std::optional<std::string> hash{};    // unset if it changed during the run
};

void fields(UsedFile& file, auto& field) {
  field("path", file.path);
  field("beside", file.beside);
  field("hash", file.hash);
}

struct Record : Job, Outcome, JobResult {
  using Job::describe;

  std::span<const UsedFile> files_or_none() const {
    return files ? std::span(*files) : std::span<const UsedFile>();
  }

  // Also drops the stored line, which is then out of date.
  void replace_measures(MeasureResults results) {
    measures = std::move(results);
    stored_line.clear();
  }

  MeasureResults measures{};
  std::vector<PluginFile> libraries{};           // the method, its bases and the measures
  std::optional<std::vector<UsedFile>> files{};  // unset if the record does not say
  // The line that it was read from, with any fields that a later release has added. Empty if the
  // record is new, or was upgraded.
  std::string stored_line{};
};

void fields(Record& record, auto& field) {
  field.derived("schema", record_schema, no_column);
  identifying_fields(record, field);
  field("spec", record.variant.spec);
  field("name", record.name);
  field("settings", record.settings, no_column);
  fields(static_cast<Outcome&>(record), field);
  fields(static_cast<JobResult&>(record), field);
  fields(record.measures, field);
  field("killed_by", record.killed_by, no_column);
  field("libraries", record.libraries, no_column);
  field("files", record.files, no_column);
}

}  // namespace loshu::host
