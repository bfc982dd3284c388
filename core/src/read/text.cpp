// Gathers rows, and gives every block of them an answer. docs/verify.md has the rules, and
// docs/architecture.md the stages.
#include "read/align.hpp"
#include "read/number.hpp"
#include "read/scan.hpp"
#include "read/series.hpp"

namespace loshu {
namespace {

// Whether the first rows of a block that is no square are text, or numbers that stand alone.
bool starts_with_aside(const Blocks& blocks, const Blocks::Block& block) {
  const auto rows = blocks.rows(block.rows);
  const u64 alike = blocks.alike_end(block.rows) - block.rows.first;
  if (rows[0].is_doubtful() && std::ranges::none_of(rows, &Row::has_digits)) return true;
  const u64 width_below = alike < rows.size() ? rows[alike].width : 0;
  const bool is_damaged_row =
      rows[0].cells > 0 && ((rows[0].width == width_below && !rows[0].has_hanging_label) ||
                            (rows[0].cells == width_below && rows.size() <= width_below));
  if (!is_damaged_row && std::ranges::all_of(rows.first(alike), &Row::is_sentence)) return true;
  if (block.is_ragged) return false;
  if (!rows[0].is_doubtful())
    return alike * rows[0].width < 3 || (rows.size() == 1 && rows[0].cells < 3);
  return alike < (rows[0].cells < least_miscounted ? 3 : 2) && !is_damaged_row;
}

class Gatherer {
 public:
  Gatherer(const ReadOptions& options, CellStore& store, Answers& answers)
      : store_(store),
        answers_(answers),
        options_(options),
        batch_(std::min<u64>(1 << 17, options.memory / 64)) {}

  void add(Row&& row) {
    if (row.kind == Row::Kind::text || row.kind == Row::Kind::html) {
      // Text on the line of a row is only a remark.
      if (rows_.empty() || rows_.back().line != row.line) settle(&row.above, row.stored);
      row.start = store_.size() - row.stored;
      answers_.skip(Grid({&row, 1}, store_.data()));
      return store_.erase(row.start, row.stored);
    }
    rows_.push_back(std::move(row));
    align_last(rows_);
    refuse_early_if_too_large();
    if (held() >= due_) settle(nullptr);
  }

  // Reads the blocks that are complete. All are, if `below` gives what follows the last row.
  void settle(const Gap* below, u64 fields_after = 0) {
    if (rows_.empty() && below != nullptr && std::min(below->empty_first, below->empty_width) >= 3)
      answers_.titles().skip_above_empty_grid();
    Blocks blocks(rows_, below, store_.data(), options_);
    std::size_t first = 0;
    for (std::size_t end = 0; first < rows_.size(); first = end)
      if ((end = read_block(blocks, first)) == first) break;

    const u64 used = first < rows_.size() ? rows_[first].start : store_.size() - fields_after;
    store_.erase(0, used);
    rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(first));
    for (Row& row : rows_) row.start -= used;
    due_ = std::max(batch_, held() + held() / 4);
  }

 private:
  // As so many cells.
  u64 held() const { return store_.size() + rows_.size() * (sizeof(Row) / sizeof(i64)); }

  // Two plain rows show how large a square will be.
  void refuse_early_if_too_large() const {
    store_.check_room(held());
    const Row& row = rows_.back();
    if (rows_.size() == 2 && rows_[0].stored == row.stored && row.fields.empty() &&
        row.spacing.empty() && row.stored > 0 && exact_root(row.stored) == 0)
      store_.check_room(Wide{row.stored - 1} * (row.stored - 1));
  }

  // Returns the end of the rows that it has read, which is `first` if it needs more.
  std::size_t read_block(Blocks& blocks, std::size_t first) {
    if (options_.layout == Layout::flat) {
      if (blocks.goes_on({first, first + 1})) return first;
      return read_on(blocks, {first, first + 1}, Series::flat);
    }
    Blocks::Block block = series_ ? Blocks::Block{blocks.rest_at(first)} : blocks.block_at(first);
    // It waits for more rows while they could be one square, or the two that would show a series.
    if (blocks.is_provisional() &&
        (first > 0 || rows_.size() <= 2 * blocks.widest({0, rows_.size()}) + 8))
      return first;

    if (series_) return read_on(blocks, block.rows, *series_);
    if (block.is_heading) return skip(blocks, block.rows);
    if (block.parts.empty()) return read_leftover(blocks, block);
    answers_.add(block.parts);
    return block.rows.end;
  }

  // Rows that are not plainly squares.
  std::size_t read_leftover(const Blocks& blocks, const Blocks::Block& block) {
    const Span span = block.rows;
    const Row &first = rows_[span.first], &last = rows_[span.end - 1];
    if (const auto series = series_in(blocks, span, options_.layout)) {
      answers_.note(*series == Series::flat ? Note::flat : Note::stacked, first.line);
      return read_on(blocks, span, *series);
    }

    const Grid whole = blocks.grid(span), grid = whole.trimmed();
    const bool is_known = !blocks.goes_on(span) && grid.width() > 0;
    if (is_known && (!first.is_doubtful() || (span.size() > 1 && grid.width() >= 3))) {
      if (auto part = part_with_empty_lines(grid, blocks.room_round(grid, span), options_.layout)) {
        answers_.add({std::move(*part)});
        return span.end;
      }
    }
    if (starts_with_aside(blocks, block)) return skip(blocks, {span.first, blocks.alike_end(span)});

    if (const Parts parts = is_known ? parts_of(grid, options_.layout) : Parts{}; !parts.empty()) {
      answers_.add(parts);
    } else if (grid.width() == 2 && span.size() > 1 && first.line == last.line) {
      answers_.note(Note::text, first.line);  // a list of pairs
    } else {
      answers_.refuse(grid.height() == whole.height() ? grid : whole,
                      why_no_square(whole, blocks.goes_on(span)));
    }
    return read_on(blocks, span, Series::unreadable);
  }

  std::size_t read_on(const Blocks& blocks, Span span, Series series) {
    const std::size_t end = read_series(blocks, span, series, options_.layout, answers_);
    series_ = blocks.goes_on(span) ? std::optional(series) : std::nullopt;
    return end;
  }

  std::size_t skip(const Blocks& blocks, Span span) {
    for (std::size_t k = span.first; k < span.end; ++k) answers_.skip(blocks.grid({k, k + 1}));
    return span.end;
  }

  CellStore& store_;
  Answers& answers_;
  const ReadOptions& options_;
  u64 batch_, due_ = batch_;  // blocks are looked for when this much is held
  std::vector<Row> rows_;     // not yet read
  std::optional<Series> series_;
};

}  // namespace

std::vector<ReadNote> read_text(Input& input, const BlockSink& sink) {
  CellStore store(input.options());
  Answers answers(input, store, sink);
  Gatherer gatherer(input.options(), store, answers);
  scan_rows(
      input, store,
      {[&](Row&& row) { gatherer.add(std::move(row)); },
       [&](const Gap& below) { gatherer.settle(&below); }, [&] { answers.titles().skip_all(); }});
  return answers.finish();
}

}  // namespace loshu
