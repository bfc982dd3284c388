// What a C++ method is asked for, and the other methods it may build on.
#pragma once

#include <loshu/plugin/crossing.hpp>
#include <loshu/plugin/guarded.hpp>
#include <loshu/plugin/vectorized.hpp>
#include <loshu/shape.hpp>

#include <string>
#include <vector>

namespace loshu {

// The answer of supports().
struct [[nodiscard]] Support {
  loshu_status status = LOSHU_OK;
  std::string reason;  // empty when the host has it
  explicit operator bool() const { return status == LOSHU_OK; }
};

inline Support supported() { return {}; }
inline Support unsupported(std::string reason) { return {LOSHU_UNSUPPORTED, std::move(reason)}; }
inline Support only_if(bool condition, const char* otherwise) {
  return condition ? supported() : unsupported(otherwise);
}

// A rectangle of cells that owns them.
class Cells {
 public:
  explicit Cells(Rect at) : at_(at), values_(at.rows * at.cols) {}
  Tile tile() { return {values_.data(), at_.cols, at_}; }

  // By place in the whole square.
  const u64& at(u64 i, u64 j) const { return values_[(i - at_.row) * at_.cols + (j - at_.col)]; }

 private:
  Rect at_;
  std::vector<u64> values_;
};

// Another method's square, open for reading from any thread.
class Base {
 public:
  // A small base is read once: a tile would otherwise need hundreds of calls to it.
  static constexpr u64 largest_kept = 128;

  Base(const loshu_request* request, loshu_base* base, u64 order)
      : request_(request), base_(base), order_(order) {
    detail::check(request->open_base(base));
    if (order > largest_kept) return;
    kept_ = Cells({0, 0, order, order});
    ask(kept_.tile());
  }

  u64 order() const { return order_; }

  // Writes the base's cells, each plus `offset`.
  void fill(Tile tile, u64 offset = 0) const {
    if (is_kept(tile.row, tile.rows) && is_kept(tile.col, tile.cols)) {
      return vectorized([&] {
        const auto raised = [cells = &kept_.at(0, 0), n = order_, offset](u64 i, u64 j) {
          return cells[i * n + j] + offset;
        };
        tile.set_each(raised);
      });
    }
    ask(tile);
    if (offset == 0) return;
    vectorized([tile, offset] {
      for (u64 r = 0; r < tile.rows; ++r)
        std::for_each_n(tile.line(r), tile.cols, [offset](u64& cell) { cell += offset; });
    });
  }

  void fill_crossing(Crossing at) const {
    const auto are_kept = [&](Crossing::Lines lines) {
      return std::all_of(lines.begin(), lines.end(), [&](u64 line) { return is_kept(line, 1); });
    };
    const bool are_all_kept = are_kept(at.row_list()) && are_kept(at.col_list());
    if (are_all_kept) return at.set_each([&](u64 i, u64 j) { return kept_.at(i, j); });
    if (!LOSHU_HAS(request_, fill_base_crossing))
      return at.set_each([&](u64 i, u64 j) { return cell(i, j); });
    detail::check(request_->fill_base_crossing(base_, &at));
  }

  Cells read(Rect at) const {
    Cells cells(at);
    fill(cells.tile());
    return cells;
  }

  u64 cell(u64 i, u64 j) const {
    u64 value = 0;
    fill({&value, 1, {i, j, 1, 1}});
    return value;
  }

 private:
  // Lines outside the base are asked of the host, which refuses them and says why.
  bool is_kept(u64 first, u64 count) const {
    return order_ <= largest_kept && first <= order_ && count <= order_ - first;
  }
  void ask(Tile tile) const { detail::check(request_->fill_base(base_, &tile)); }

  const loshu_request* request_;
  loshu_base* base_;
  u64 order_;
  Cells kept_{{}};
};

class Request {
 public:
  explicit Request(const loshu_request* abi) : abi_(abi) {}

  u64 order() const { return abi_->order; }
  Shape shape() const {
    return LOSHU_HAS(abi_, extents) ? Shape::of(abi_->extents, abi_->dimensions) : order();
  }
  std::string folder() const { return abi_->folder; }

  i64 integer(const char* parameter, i64 if_unset = 0) const {
    return abi_->integer(abi_, parameter, if_unset);
  }
  // A choice, a text, a method or a file.
  std::string text(const char* parameter, const std::string& if_unset = {}) const {
    const char* value = abi_->text(abi_, parameter, 0);
    return value != nullptr ? value : if_unset;
  }
  std::vector<std::string> texts(const char* parameter) const {
    std::vector<std::string> items;
    while (const char* item = abi_->text(abi_, parameter, items.size())) items.emplace_back(item);
    return items;
  }

  void claim(const char* property, bool holds = true) const {
    if (holds) abi_->claim(abi_, property);
  }
  void progress(u64 done, u64 total) const { abi_->progress(abi_, done, total); }
  // Says that the square depends on this file. plugin.h has the rules.
  bool use_file(const std::string& path) const {
    return LOSHU_HAS(abi_, use_file) && abi_->use_file(abi_, path.c_str()) != 0;
  }
  // Gives the text from which the square is read, to be shown if the job fails.
  void show_output(const std::string& text, u64 faulty_line = 0) const {
    if (LOSHU_HAS(abi_, show_output))
      abi_->show_output(abi_, text.data(), text.size(), faulty_line);
  }

  // `method` is a name with any parameters, or text() of a method parameter.
  Support base_supports(const std::string& method, u64 order) const {
    const loshu_status status = abi_->find_base(abi_, method.c_str(), order, nullptr);
    if (status != LOSHU_UNSUPPORTED) detail::check(status);
    return {status, {}};
  }
  bool base_claims(const std::string& method, u64 order, const char* property) const {
    return abi_->base_claims(find(method, order), property) != 0;
  }
  Base open_base(const std::string& method, u64 order) const {
    return {abi_, find(method, order), order};
  }

 private:
  loshu_base* find(const std::string& method, u64 order) const {
    loshu_base* base = nullptr;
    detail::check(abi_->find_base(abi_, method.c_str(), order, &base));
    return base;
  }

  const loshu_request* abi_;
};

}  // namespace loshu
