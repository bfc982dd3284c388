// Decides which records of an experiment carry a picture. A report is drawn from the records alone,
// but a picture of every square would swamp them. Each shard keeps its own counts.
#pragma once

#include "config/plan.hpp"

namespace loshu::host {

class PictureQuota {
 public:
  PictureQuota() = default;
  explicit PictureQuota(const Experiment& experiment);

  // Whether it is worth taking a picture in the next job at this shape.
  bool may_keep_one(Shape shape) const;
  // Whether this record should keep its picture. Give it every record, in order.
  bool keeps(const Record& record);

 private:
  struct Usage {
    u64 records = 0, extra_pictures = 0;
    std::set<u64> squares{};  // the canonical digests of the passing squares that have a picture
  };
  std::map<Shape, Usage> by_shape_;  // only those that get pictures
};

}  // namespace loshu::host
