// `verify`: judging the squares in a user's file, and finding which installed methods give them. A
// block is a part of the file that is meant for one square.
#pragma once

#include <loshu/read.hpp>

#include "squares/known_squares.hpp"

namespace loshu::host {

// A file's name for messages; "-" is standard input.
inline std::string name_of_source(const std::string& source) {
  return source == "-" ? "standard input" : source;
}

enum class BlockStatus { pass, fail, incomplete, unreadable };

const std::string& name_of(BlockStatus status);

// All that was found out about one block.
struct Inspection {
  std::string source;
  u64 index = 0;  // within the source, from 1
  std::optional<u64> line{};
  std::optional<std::string> title{};
  std::optional<std::string> range{};
  std::vector<Problem> wrong_sums{};  // among the sums written beside it
  std::optional<Shape> shape{};
  std::optional<u64> blanks{};
  Scale scale{};  // of its cells

  BlockStatus status = BlockStatus::pass;
  std::string reason{};

  std::optional<Verdict> verdict{};  // of a whole square; its problems are only of what is required
  Properties lacking{};              // the required properties that it lacks
  std::optional<RelatedMethods> kin{};   // unset if no method could give such a square
  std::optional<std::string> product{};  // of each line, if the square is multiplicative
  std::optional<u64> frenicle_index{};
  MeasureResults measures{};
  u64 zeros = 0;  // counted only if they may be meant as blanks

  std::vector<Problem> problems_so_far{};  // of an incomplete square
};

// The fields that depend only on the block's cells, and not on its file.
void fields_of_square(Inspection& block, auto& field) {
  field("order", order_of(block.shape));
  field("shape", block.shape);
  field("blanks", block.blanks);
  field("status", block.status);
  field("reason", block.reason, null_if_empty);
  if (block.status == BlockStatus::incomplete) {
    field.template write_nulls<Verdict>("problems");
    field("problems", block.problems_so_far);
  } else if (block.verdict && block.verdict->constant && !block.scale.is_whole()) {
    std::string constant = block.scale.plain().text(*block.verdict->constant);
    fields_with_constant(*block.verdict, constant, field);
  } else {
    field.part("digest", block.verdict);
  }
  field("product", block.product);
  field("frenicle_index", block.frenicle_index);
  fields(block.measures, field);
}

void fields(Inspection& block, auto& field) {
  field.derived("schema", record_schema);
  field("source", block.source);
  field("index", block.index);
  field("line", block.line);
  field("title", block.title);
  field("range", block.range);
  fields_of_square(block, field);
  RelatedMethods none;
  fields(block.kin ? *block.kin : none, field);
}

// Whether any method could give this square, or one that is related to it.
bool may_have_relatives(const Verdict& verdict);

using InspectionSink = std::function<void(Inspection&&)>;

struct Inspector {
  // Reads a file and passes each block's inspection to the sink, in order. Returns the reader's
  // notes.
  std::vector<ReadNote> inspect_all(const ByteSource& bytes, const std::string& source,
                                    const ReadOptions& options, const InspectionSink& sink);

  // Each of these fills in `found` for one kind of block. They may be called on any thread.
  void judge(const Square& square, Inspection& found, VerifyOptions options) const;
  void judge(const Matrix& square, Inspection& found) const;  // whose cells count against memory
  void judge(const IncompleteSquare& square, Inspection& found) const;
  static void judge(const Error& unreadable, Inspection& found);

  // Fills in `kin`, for a square that has been judged.
  void find_related(const Signature& square, Inspection& found);

  // The first call loads them.
  Plugins& loaded_plugins();

  FrontEnd front_end;
  PluginOptions plugin_options;
  Settings settings;
  Properties required;
  // These are made when the first square needs them.
  std::unique_ptr<Plugins> plugins{};
  std::optional<KnownSquares> known{};
};

}  // namespace loshu::host
