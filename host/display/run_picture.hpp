// For --picture: the squares of a run in one image, with a row for each shape.
#pragma once

#include <loshu/write.hpp>

#include "summary/gallery.hpp"
#include "support/grouping.hpp"

namespace loshu::host {

class RunPicture {
 public:
  // Whether a picture of this job's square would be drawn.
  bool has_room_for(const Job& job) const;
  void add(const Record& job);

  // The format is svg or png.
  std::string bytes(Format format) const;
  // Sentences that say what is sampled or left out.
  Strings remarks() const;

 private:
  static std::string key_of(const Job& job) { return job.experiment + '\n' + to_string(job.shape); }

  struct ShapeRow {
    std::string experiment;
    std::vector<Thumbnail> squares;
  };
  OrderedGroups<ShapeRow> rows_;
  ShapeKinds kinds_ = 0;
  u64 squares_ = 0, faults_ = 0, drawn_ = 0, sampled_ = 0, lines_ = 0;
};

}  // namespace loshu::host
