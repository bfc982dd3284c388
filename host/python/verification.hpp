// The C++ side of Python's Verdict: what loshu.verify found. It copies what it needs, so the array
// may change afterwards.
#pragma once

#include "display/verdict_grid.hpp"
#include "python/call.hpp"
#include "python/input_square.hpp"

namespace loshu::host {

class Verification {
 public:
  Verification(const InputSquare& cells, const Options& options);

  // For pickle. Only the same release can restore it.
  py::tuple get_state();
  static Verification from_state(const py::tuple& state);

  bool passed() const { return found_.status == BlockStatus::pass; }
  std::string headline() const;
  std::string record() const;  // as JSON

  // The first call to any of these three looks for the methods that give the square. They return
  // those methods as JSON, the text that `verify` prints, and HTML for a notebook.
  std::string kin();
  std::string text();
  std::string html();

 private:
  friend std::vector<Verification> verify_all(const py::list&, const Strings&, bool,
                                              const py::dict&, const Strings&);

  Verification() = default;
  void visit_state(auto& visit);
  void find_related();
  Document document();

  Settings settings_;
  Properties required_;
  Strings plugin_dirs_;
  Inspection found_{"the square"};
  ShownCells cells_;
  std::optional<Signature> signature_;  // unset if no method could give the square
  std::string search_;                  // which squares were looked through, in words
};

// Whether it holds 1, 2, 3 and so on, each once. Its shape is the option `order`.
bool holds_normal_values(const py::object& array, const py::dict& given);

// Each has its shape in `shapes`, or an empty text if it must be a square. `given` holds the
// keyword arguments, and `function_dirs` the files of any functions that are measures. An Error
// about a square of a stack says which it is.
std::vector<Verification> verify_all(const py::list& squares, const Strings& shapes, bool is_stack,
                                     const py::dict& given, const Strings& function_dirs);

}  // namespace loshu::host
