// How a C++ method shows its construction, for `loshu generate --explain`:
//
//   void explain(const loshu::Stages& stages) const {
//     stages.show("Count along the rows.", n, [&](u64 i, u64 j) { return n * i + j + 1; });
//     stages.show("Reflect the marked cells.", n, [&](u64 i, u64 j) {
//       return loshu::StageCell(cell(i, j), is_reflected(i, j));
//     });
//   }
#pragma once

#include <loshu/plugin/request.hpp>

#include <concepts>
#include <optional>

namespace loshu {

// A number or a short text, marked or not. By default it is empty.
struct StageCell {
  StageCell(std::string letters = {}, bool is_marked = false)
      : text(std::move(letters)), marked(is_marked) {}
  StageCell(char letter, bool is_marked = false) : StageCell(std::string(1, letter), is_marked) {}
  StageCell(std::integral auto number, bool is_marked = false)
      : value(static_cast<i64>(number)), marked(is_marked) {}

  i64 value = 0;
  std::optional<std::string> text{};
  bool marked;
};

class Stages {
 public:
  explicit Stages(const loshu_request* request) : request_(request) {}

  // The next stage, whose cells are rule(i, j): a number, a text or a StageCell. The last stage
  // must be the square. A line is drawn after every `block` rows and columns.
  template <class Rule>
  void show(const std::string& caption, u64 order, Rule rule, u64 block = 0) const {
    std::vector<StageCell> cells;
    for (u64 k = 0; k < order * order; ++k) cells.emplace_back(rule(k / order, k % order));
    std::vector<loshu_stage_cell> plain(cells.size());
    std::transform(cells.begin(), cells.end(), plain.begin(), [](const StageCell& cell) {
      return loshu_stage_cell{cell.value, cell.text ? cell.text->c_str() : nullptr, cell.marked};
    });
    const loshu_stage stage{sizeof stage, static_cast<std::uint32_t>(block), caption.c_str(), order,
                            plain.data()};
    detail::check(request_->show_stage(request_, &stage));
  }

 private:
  const loshu_request* request_;
};

}  // namespace loshu
