#include "summary/gallery.hpp"

#include "model/digests.hpp"

#include <set>

namespace loshu::host {

void Gallery::add(const Record& job) {
  if (!job.picture || !job.verdict) return;
  const Picture& picture = *job.picture;
  // Evenly spaced cells can show a pattern that is not there.
  if (picture.side < job.order && picture.sampling != "random") return;
  const u64 size = picture.cells.size() + (sizeof(Thumbnail) + job.name.size()) / sizeof(u64);
  if (size > cells_left_) return;
  cells_left_ -= size;
  thumbnails_.push_back({job.name, job.order, job.verdict->digest, job.passed(),
                         linear_form_of(*job.verdict), picture});
}

std::map<u64, Thumbnails> Gallery::unique_by_order() const {
  std::map<u64, Thumbnails> grids;
  for (const bool passed : {true, false}) {
    std::set<u64> seen;
    for (const Thumbnail& thumbnail : thumbnails_)
      if (thumbnail.passed == passed && seen.insert(thumbnail.digest).second)
        grids[thumbnail.order].push_back(&thumbnail);
  }
  return grids;
}

}  // namespace loshu::host
