// The C++ side of Python's Verdict: what loshu.verify found. It copies what it needs, so the array
// may change afterwards.
#pragma once

#include "display/verdict_grid.hpp"
#include "python/call.hpp"

namespace loshu::host {

class Verification {
 public:
  // `given` holds the keyword arguments.
  Verification(const py::object& square, const py::dict& given);

  bool passed() const { return found_.status == BlockStatus::pass; }
  std::string headline() const;
  std::string record() const;  // as JSON

  // The first call to any of these three looks for the methods that give the square. They return
  // those methods as JSON, the text that `verify` prints, and HTML for a notebook.
  std::string kin();
  std::string text();
  std::string html();

 private:
  void find_related();
  Document document();

  Settings settings_;
  Properties required_;
  PluginOptions plugin_options_;
  Inspection found_{"the square"};
  ShownCells cells_;
  std::optional<Signature> signature_;  // unset if no method could give the square
  std::string search_;                  // which squares were looked through, in words
};

}  // namespace loshu::host
