// One job and all that was learnt from it: a line of records.jsonl. docs/results.md describes each
// field, and model/fields.hpp says how these lists are read.
#pragma once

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
}

}  // namespace loshu

namespace loshu::host {

// One method at one order.
struct Job {
  Choice choice{};
  u64 order = 0;
  Settings settings{};
  std::string folder = ".";  // where the plugin's relative paths start; it is not stored
  std::string experiment{};
  std::optional<std::string> label{};
  std::string name = choice.spec;  // as it is shown

  // Equal for the same job in any run, whatever its settings.
  std::string key() const;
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

struct Timing {
  double construct_cpu = 0, wall = 0;  // medians
  double wall_min = 0, wall_spread = 0;
  u64 peak_bytes = 0;
  unsigned repeats = 1;
  std::optional<std::string> note{};
};

void fields(Timing& timing, auto& field) {
  field("construct_cpu_seconds", timing.construct_cpu);
  field("wall_seconds", timing.wall);
  field("wall_seconds_min", timing.wall_min);
  field("wall_seconds_spread", timing.wall_spread);
  field("repeats", timing.repeats);
  field("peak_bytes", timing.peak_bytes);
  field("timing_note", timing.note);
}

// Of several runs of one job.
Timing combined(const std::vector<Timing>& samples);

// Whether `a` is faster than `b` by more than the noise of both. One run shows no noise, so no.
bool clearly_faster(const Timing& a, const Timing& b);

// The square's cells, or an even sample of them.
struct Picture {
  u64 side = 0;
  std::vector<u64> cells;
};

void fields(Picture& picture, auto& field) {
  field("side", picture.side);
  field("cells", picture.cells);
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
  // Asked for, but past the memory limit, or unknown to the release that wrote the record.
  Properties untested() const {
    return verdict ? settings.properties & verdict->undecided : Properties{};
  }
};

void fields(Record& record, auto& field) {
  fields(static_cast<Job&>(record), field);
  field("spec", record.choice.spec);
  field("name", record.name, no_column);
  field("settings", record.settings, no_column);
  fields(static_cast<Outcome&>(record), field);
  fields(static_cast<Measurement&>(record), field);
  field("killed_by", record.killed_by, no_column);
  field("libraries", record.libraries, no_column);
  field.derived("matches", std::monostate(), no_column);  // only `verify` looks for any
}

}  // namespace loshu::host
