// One job and all that was learnt from it: a line of records.jsonl. docs/results.md describes each
// field, and model/fields.hpp says how these lists are read.
#pragma once

#include <loshu/picture.hpp>

#include "model/choice.hpp"
#include "model/outcome.hpp"
#include "model/settings.hpp"

namespace loshu {

void fields(Problem& problem, auto& field) {
  field("kind", problem.kind);
  field("message", problem.message);
  field("index", problem.index, host::omitted_if_null);
  field("value", problem.value, host::omitted_if_null);
}

void fields(Kinship& kinship, auto& field) {
  field("torus_digest", kinship.torus_digest, host::as_hex);
  field("lines_digest", kinship.lines_digest, host::as_hex);
  field("family_digest", kinship.family_digest, host::as_hex);
  field("linear_form", kinship.linear_form);
}

void fields(Verdict& verdict, auto& field) {
  using enum host::FieldStyle;
  field("properties", verdict.holds);
  field.derived("tested", verdict.tested());
  field("undecided", verdict.undecided, no_column);
  field("constant", verdict.constant);
  field.derived("normality_check", verdict.fingerprint_seed ? "fingerprint" : "exact");
  field("seed", verdict.fingerprint_seed, as_text | no_column);
  field("false_pass_bound", verdict.false_pass_bound, null_if_empty | no_column);
  field("problems", verdict.problems, no_column);
  field("likely_typo", verdict.likely_typo, no_column);
  field("digest", verdict.digest, as_hex);
  field("canonical_digest", verdict.canonical_digest, as_hex);
  field.part("family_digest", verdict.kinship);
}

}  // namespace loshu

namespace loshu::host {

u64 key_of_variant(const std::optional<std::string>& label, const Choice& choice);

// One run of a job up to this order is too short to time, or to share among threads.
inline constexpr u64 largest_small_order = 512;

// One method at one order.
struct Job {
  Choice choice{};
  u64 order = 0;
  Settings settings{};
  std::string folder = ".";  // where the plugin's relative paths start; it is not stored
  std::string experiment{};
  std::optional<std::string> label{};
  std::string name = choice.shown();
  std::string short_name = choice.spec;  // without the parameters that were given their defaults

  // Hashes that are equal for the same job, or the same variant at any order, in any run and
  // whatever its settings. They are never stored.
  u64 key() const;
  u64 variant_key() const { return key_of_variant(label, choice); }
  bool is_timed() const { return settings.repeats > 1 || order > largest_small_order; }
  // "lux at order 6: fail: ..."
  std::string describe(const Outcome& outcome) const;

  auto members() { return std::tie(choice, order, settings, folder); }  // all that a worker needs
};

// Those that identify it.
void fields(Job& job, auto& field) {
  field.derived("schema", schema_version, no_column);
  field("experiment", job.experiment);
  field("label", job.label);
  field("method", job.choice.method);
  field("params", job.choice.params, no_column);
  field("order", job.order);
}

// In seconds, over the runs of one job.
struct Times {
  double median = 0, least = 0, spread = 0;
};

// The method's own share: opening its square, and giving each cell once.
struct Building : Times {
  unsigned threads = 1;
};

void fields(Building& building, auto& field) {
  field("build_seconds", building.median);
  field("build_seconds_min", building.least);
  field("build_seconds_spread", building.spread);
  field("threads", building.threads);
}

struct Timing {
  double construct_cpu = 0;  // a median
  Times wall{};
  std::optional<Building> build{};  // release 1.0 did not time it
  u64 peak_bytes = 0;
  unsigned repeats = 1;
  std::optional<std::string> note{};
};

void fields(Timing& timing, auto& field) {
  field("construct_cpu_seconds", timing.construct_cpu);
  field("wall_seconds", timing.wall.median);
  field("wall_seconds_min", timing.wall.least);
  field("wall_seconds_spread", timing.wall.spread);
  field.part("build_seconds", timing.build);
  field("repeats", timing.repeats);
  field("peak_bytes", timing.peak_bytes);
  field("timing_note", timing.note);
}

// Of several runs of one job.
Timing combined(const std::vector<Timing>& samples);

// Whether `a` is faster than `b` by more than the noise of both. One run shows no noise, so no.
bool clearly_faster(const Times& a, const Times& b, unsigned repeats);

// The square's cells, or a sample of them.
struct Picture {
  static Picture of(Sample sample) {
    return {sample.rows, std::move(sample.cells), sample.rows < sample.order ? "random" : ""};
  }

  u64 side = 0;
  std::vector<u64> cells;
  std::string sampling{};  // release 1.0 did not say, and took evenly spaced lines
};

void fields(Picture& picture, auto& field) {
  field("side", picture.side);
  field("cells", picture.cells);
  field("sampling", picture.sampling, null_if_empty | omitted_if_null);
}

// What a worker finds out about a job.
struct Measurement {
  std::optional<Verdict> verdict{};  // with only the fields listed above, so it has no headline
  Properties claims{};
  std::optional<Timing> timing{};
  std::optional<Picture> picture{};
};

void fields(Measurement& measurement, auto& field) {
  field.part("digest", measurement.verdict);
  field("claims", measurement.claims, no_column);
  field.part("wall_seconds", measurement.timing);
  field("picture", measurement.picture, no_column);
}

struct PluginFile {
  std::string name, hash;
  std::optional<std::string> path{};  // only in a manifest
};

void fields(PluginFile& library, auto& field) {
  field("name", library.name);
  field("path", library.path, omitted_if_null);
  field("hash", library.hash);
}

struct Record : Job, Outcome, Measurement {
  std::vector<PluginFile> libraries{};
  // If it was read from a file: as it stood there, with any fields that this release does not know.
  std::string stored_line{};

  double cells_per_second() const;
};

void fields(Record& record, auto& field) {
  fields(static_cast<Job&>(record), field);
  field("spec", record.choice.spec);
  field("name", record.short_name, no_column);
  field("shown_as", record.name, null_if_empty | no_column);
  field("settings", record.settings, no_column);
  fields(static_cast<Outcome&>(record), field);
  fields(static_cast<Measurement&>(record), field);
  field("killed_by", record.killed_by, no_column);
  field("libraries", record.libraries, no_column);
  field.derived("matches", std::monostate(), no_column);  // only `verify` looks for any
  field.derived("relatives", std::monostate(), no_column);
}

}  // namespace loshu::host
