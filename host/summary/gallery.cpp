#include "summary/gallery.hpp"

#include "model/digests.hpp"
#include "support/escape.hpp"

#include <set>

namespace loshu::host {

std::optional<Thumbnail> Thumbnail::of(const Record& job) {
  if (!job.picture || !job.verdict) return std::nullopt;
  // Only a random sample is drawn. Evenly spaced cells would fall in step with a square that
  // repeats, and show patterns that are not there.
  if (job.picture->cells.size() < job.shape.cell_count() && job.picture->sampling != "random")
    return std::nullopt;
  return Thumbnail{short_name(job.name),         job.shape,   job.verdict->digest, job.passed(),
                   linear_form_of(*job.verdict), *job.picture};
}

void Gallery::add(const Record& job) {
  auto thumbnail = Thumbnail::of(job);
  if (!thumbnail) return;
  const u64 size =
      thumbnail->picture.cells.size() + (sizeof(Thumbnail) + job.name.size()) / sizeof(u64);
  if (size > cells_left_) return;
  cells_left_ -= size;
  thumbnails_.push_back(std::move(*thumbnail));
}

std::map<Shape, Thumbnails> Gallery::unique_by_shape() const {
  std::map<Shape, Thumbnails> grids;
  for (const bool passed : {true, false}) {
    std::set<u64> seen;
    for (const Thumbnail& thumbnail : thumbnails_)
      if (thumbnail.passed == passed && seen.insert(thumbnail.digest).second)
        grids[thumbnail.shape].push_back(&thumbnail);
  }
  return grids;
}

}  // namespace loshu::host
