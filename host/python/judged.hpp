// What loshu.verify found. It keeps what it needs, so the array may change afterwards.
#pragma once

#include "python/call.hpp"
#include "report/verdict_html.hpp"

namespace loshu::host {

class Judged {
 public:
  Judged(const py::object& square, const py::dict& given);

  bool passed() const { return found_.status == BlockStatus::pass; }
  std::string headline() const;
  std::string record() const;

  // These look for the methods that give it, the first time.
  std::string kin();
  Words lines();
  std::string html();

 private:
  void find_kin();

  Settings settings_;
  Properties required_;
  WorkerOptions worker_options_;
  Inspection found_{"the square"};
  ShownCells cells_;
  std::optional<Identity> identity_;  // unless no method could give it
  std::string search_;
};

}  // namespace loshu::host
