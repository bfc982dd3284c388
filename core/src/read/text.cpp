// Gathers rows into squares. Whatever is not part of a square is either noted or an error.
#include "read/block.hpp"
#include "read/rows.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/predicate.hpp>

namespace loshu {
namespace {

// Each kind of note is given once, however long the file.
class Notes {
 public:
  void add(std::string_view what, u64 line, Remedy remedy = Remedy::none) {
    const auto found = std::find_if(notes_.begin(), notes_.end(),
                                    [&](const Note& note) { return note.what == what; });
    if (found == notes_.end()) return notes_.push_back({what, line, 1, remedy});
    ++found->count;
  }

  std::vector<ReadNote> sentences() const {
    std::vector<ReadNote> result;
    for (const auto& [what, line, count, remedy] : notes_) {
      result.push_back({count == 1 ? fmt::format("line {}: {}", line, what)
                                   : fmt::format("line {} and {} more: {}", line, count - 1, what),
                        remedy});
    }
    return result;
  }

 private:
  struct Note {
    std::string_view what;
    u64 line, count;
    Remedy remedy;
  };
  std::vector<Note> notes_;
};

bool is_text(const Row& row) {
  if (boost::icontains(row.label, "sum") || boost::icontains(row.label, "total")) return true;
  return row.words > 0 && (row.numbers < 3 || row.numbers <= row.words);
}

class Gatherer {
 public:
  Gatherer(Input& input, CellStore& cells, const SquareSink& sink)
      : input_(input), cells_(cells), sink_(sink), layout_(input.options().layout) {}

  void add(const Row& row) {
    if (row.closes) return close();
    if (row.fields() == 0) {
      after_gap_ = true;
    } else if (row.numbers == 0 && row.only_rule) {
      return;
    } else if (is_text(row)) {
      drop(row);
      close(&row);
      notes_.add("skipped as text", row.line);
      text_ = row;
    } else {
      const bool may_be_title = row.words > 0 && height_ == 0;
      if (!row.fault.empty())
        input_.fail(row.line, row.fault + (may_be_title ? "; if this is a title, delete it" : ""));
      add_numbers(row);
      after_gap_ = false;
    }
  }

  std::vector<ReadNote> finish() {
    close();
    if (squares_ == 0 && lone_count_ == 1) {
      sink_(Matrix(1, std::span<const i64>(&lone_value_, 1)));
      return notes_.sentences();
    }
    if (squares_ == 0 && lone_count_ > 1)
      input_.fail(lone_line_,
                  "there is one number on each line, or in each bracket; put each row of the "
                  "square on a line");
    if (squares_ == 0 && text_ && text_->numbers > 0 && !text_->fault.empty())
      input_.fail(text_->line, "no square found; here " + text_->fault);
    if (squares_ == 0)
      input_.fail("no square found: it has no rows of integers with spaces or commas between");
    note_lone_numbers();
    return notes_.sentences();
  }

 private:
  // Whether the rows so far are one grid, many grids with nothing between, or a square each.
  enum class Reading { open, stacked, flat };

  Block block() const { return {cells_.data(), height_, width_}; }
  std::span<const i64> numbers_of(const Row& row) const {
    return {cells_.data() + cells_.size() - row.numbers, row.numbers};
  }
  void drop(const Row& row) { cells_.erase(cells_.size() - row.numbers, row.numbers); }

  std::optional<Frame> frame() const {
    if (height_ == 0 || reading_ != Reading::open || layout_ == Layout::flat) return std::nullopt;
    return block().find_square();
  }

  void add_numbers(const Row& row) {
    if (const auto square = frame()) {
      const bool completes_grid = row.numbers == width_ && height_ + 1 == width_;
      if (!(completes_grid && layout_ == Layout::grid) &&
          block().is_summed_by(*square, numbers_of(row))) {
        notes_.add("skipped a last row, as all or most of it is the column sums", row.line);
        drop(row);
        return close();
      }
      if (row.numbers != width_ || (after_gap_ && !has_gaps_)) close();
    }
    const bool between_squares =
        height_ == 0 && (reading_ != Reading::flat || layout_ == Layout::flat);
    if (between_squares && row.numbers != width_) close();
    if (width_ == 0 && row.numbers == 1) return add_lone_number(row);
    if (height_ == 1 && reading_ == Reading::open && row.numbers == width_ + 1 &&
        counts_up(block().row(0))) {
      notes_.add(header_note, first_line_);
      cells_.erase(0, width_);
      width_ = height_ = 0;
    }
    append(row);
  }

  void add_lone_number(const Row& row) {
    if (lone_count_++ == 0) lone_line_ = row.line;
    lone_value_ = numbers_of(row).front();
    drop(row);
  }

  void note_lone_numbers() {
    for (; lone_count_ > 0; --lone_count_)
      notes_.add("skipped a number that stands alone, as an order, count or sum", lone_line_);
  }

  void append(const Row& row) {
    if (width_ == 0) {
      width_ = row.numbers;
      first_line_ = row.line;
      reading_ = layout_ == Layout::flat ? Reading::flat : Reading::open;
    } else {
      check_fits(row);
      has_gaps_ |= after_gap_;
    }
    label_ = row.labelled ? row.label : "";
    last_line_ = row.line;
    if (row.labelled) notes_.add("skipped a label before the row", row.line);
    if (++height_ == 2 && exact_root(width_) == 0)
      cells_.check_room(Wide{width_ - 1} * (width_ - 1));

    if (reading_ == Reading::open && height_ == 2 * width_)
      reading_ = may_be_flat() ? Reading::flat : Reading::stacked;
    if (reading_ == Reading::flat) emit_flat();
    if (reading_ == Reading::stacked && height_ >= width_) emit_front(width_, width_);
  }

  // A label must be on every row or on none: a label on one is a damaged first cell.
  void check_fits(const Row& row) const {
    const bool after_header = height_ == 1 && counts_up(block().row(0));
    if (row.labelled != !label_.empty() && !after_header) {
      input_.fail(row.labelled ? row.line : last_line_,
                  fmt::format("cell 1, '{}', is no integer", row.labelled ? row.label : label_));
    }
    if (row.numbers == width_) return;
    input_.fail(row.line,
                fmt::format("line {} has {} number{}{} where {} are expected, as on line {}",
                            row.line, row.numbers, row.numbers == 1 ? "" : "s",
                            row.meets_bracket ? " before a bracket" : "", width_, first_line_));
  }

  bool may_be_flat() const { return layout_ == Layout::automatic && block().looks_flat(); }

  // Ends the block. `next` is the text that ends it, if any does.
  void close(const Row* next = nullptr) {
    if (const auto square = frame()) {
      emit_grid(*square);
    } else if (width_ > 0) {
      if (reading_ != Reading::stacked || height_ > 0) {
        refuse_damaged_row(text_ ? &*text_ : nullptr);
        refuse_damaged_row(next);
      }
      if (height_ > 0 && (reading_ != Reading::open || !may_be_flat())) refuse_shape();
      if (height_ > 0) emit_flat();
    }
    if (width_ > 0) text_.reset();
    width_ = height_ = 0;
    reading_ = Reading::open;
    has_gaps_ = false;
  }

  // Text beside rows that are no whole grid, with as many fields as they have, is one of them.
  void refuse_damaged_row(const Row* text) const {
    if (text == nullptr || text->fields() != width_ || text->numbers == 0) return;
    input_.fail(text->line, text->labelled ? fmt::format("cell 1, '{}', is no integer", text->label)
                                           : text->fault);
  }

  [[noreturn]] void refuse_shape() const {
    const bool hint = exact_root(width_) > 0 && reading_ == Reading::open;
    input_.fail(last_line_,
                fmt::format("the square that ends here has {} numbers in a row but {} row{}",
                            width_, height_, height_ == 1 ? "" : "s"),
                hint ? Remedy::flat_layout : Remedy::none);
  }

  void emit_grid(const Frame& square) {
    if (square.header) notes_.add(header_note, first_line_);
    if (square.index) notes_.add("skipped a first column that numbers the rows", first_line_);
    if (square.row_sums)
      notes_.add("skipped a last column, as all or most of it is the row sums", first_line_);
    if (height_ == width_ && exact_root(width_) >= 3 && layout_ == Layout::automatic)
      notes_.add("read as one grid", first_line_, Remedy::flat_layout);
    if (!square.index && block().numbers_rows(u64{square.header}))
      notes_.add(
          "read the first column as cells, though it counts up; if it numbers the rows, empty the "
          "corner above it or look for a missing column",
          first_line_);
    emit(block().extract(square));
    cells_.erase(0, height_ * width_);
  }

  void emit_flat() {
    const u64 order = exact_root(width_);
    if (order == 0)
      input_.fail(last_line_, fmt::format("{} numbers on one line do not make a square", width_));
    if (layout_ == Layout::automatic && !noted_flat_)
      notes_.add("read each line as a square", first_line_, Remedy::grid_layout);
    noted_flat_ = true;
    emit_front(order, 1);
  }

  void emit_front(u64 order, u64 rows_each) {
    const u64 count = height_ / rows_each, size = order * order;
    for (u64 k = 0; k < count; ++k)
      emit(Matrix(order, std::span<const i64>(cells_.data() + k * size, size)));
    cells_.erase(0, count * size);
    height_ -= count * rows_each;
  }

  void emit(const Matrix& square) {
    ++squares_;
    sink_(square);
  }

  static constexpr std::string_view header_note = "skipped a first row that numbers the columns";

  Input& input_;
  CellStore& cells_;
  const SquareSink& sink_;
  Layout layout_;
  Notes notes_;
  u64 squares_ = 0;
  bool noted_flat_ = false;

  // The open block: its rows are the first cells of the store.
  u64 width_ = 0, height_ = 0, first_line_ = 0, last_line_ = 0;
  Reading reading_ = Reading::open;
  std::string label_;  // of its last row
  bool after_gap_ = false, has_gaps_ = false;
  std::optional<Row> text_;  // just before it

  u64 lone_count_ = 0, lone_line_ = 0;
  i64 lone_value_ = 0;
};

}  // namespace

std::vector<ReadNote> read_text(Input& input, const SquareSink& sink) {
  CellStore cells(input.options());
  Gatherer gatherer(input, cells, sink);
  scan_rows(input, cells, [&](const Row& row) { gatherer.add(row); });
  return gatherer.finish();
}

}  // namespace loshu
