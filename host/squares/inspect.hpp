// A block of a user's own file: its verdict, and which installed methods give it.
#pragma once

#include <loshu/read.hpp>

#include "squares/known_squares.hpp"

namespace loshu::host {

inline std::string name_of_source(const std::string& source) {
  return source == "-" ? "standard input" : source;
}

enum class BlockStatus { pass, fail, incomplete, unreadable };

const std::string& name_of(BlockStatus status);

struct Inspection {
  std::string source;
  u64 index = 0;  // within the source, from 1
  std::optional<u64> line{};
  std::optional<std::string> title{};
  std::optional<std::string> range{};
  std::vector<Problem> wrong_sums{};  // of those written beside it
  std::optional<u64> order{};
  std::optional<u64> blanks{};

  BlockStatus status = BlockStatus::pass;
  std::string reason{};

  std::optional<Verdict> verdict{};  // of a whole square; its problems are only of what is required
  Properties lacking{};              // of those required
  std::optional<Kin> kin{};          // unset if no method could give such a square
  std::optional<std::string> product{};  // if it is multiplicative
  std::optional<u64> frenicle_index{};
  u64 zeros = 0;  // counted only if they may be meant as blanks

  std::vector<Problem> problems_so_far{};  // of an incomplete square
};

// Those that depend only on its cells.
void fields_of_square(Inspection& block, auto& field) {
  field("order", block.order);
  field("blanks", block.blanks);
  field("status", block.status);
  field("reason", block.reason, null_if_empty);
  field.part("digest", block.verdict);
  if (block.status == BlockStatus::incomplete) field.replace("problems", block.problems_so_far);
  field("product", block.product);
  field("frenicle_index", block.frenicle_index);
}

void fields(Inspection& block, auto& field) {
  field.derived("schema", schema_version);
  field("source", block.source);
  field("index", block.index);
  field("line", block.line);
  field("title", block.title);
  field("range", block.range);
  fields_of_square(block, field);
  Kin none;
  fields(block.kin ? *block.kin : none, field);
  for (const char* of_jobs : {"construct_cpu_seconds", "wall_seconds", "peak_bytes", "libraries"})
    field.derived(of_jobs, std::monostate());
}

// Whether any method could give such a square, or one that is related to it.
bool may_have_kin(const Verdict& verdict);

using InspectionSink = std::function<void(Inspection&&)>;

struct Inspector {
  // Gives the sink each block in turn, and returns the reader's notes.
  std::vector<ReadNote> inspect_all(const ByteSource& bytes, const std::string& source,
                                    const ReadOptions& options, const InspectionSink& sink);

  // These may be called on any thread.
  void judge(const Square& square, Inspection& found, VerifyOptions options) const;
  void judge(const Matrix& square, Inspection& found) const;  // whose cells count against memory
  void judge(const IncompleteSquare& square, Inspection& found) const;
  static void judge(const Error& unreadable, Inspection& found);

  // Of a square that has been judged.
  void find_kin(const Identity& square, Inspection& found);

  FrontEnd front_end;
  WorkerOptions worker_options;
  Settings settings;
  Properties required;
  // Both are made by the first square that needs them.
  std::unique_ptr<Workers> workers{};
  std::optional<KnownSquares> known{};
};

}  // namespace loshu::host
