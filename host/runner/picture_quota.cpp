#include "runner/picture_quota.hpp"

#include <cmath>

namespace loshu::host {
namespace {

// The first so many jobs at a shape keep their pictures. They may all fail, or give one square, so
// up to as many more do if they pass with a new square.
constexpr u64 pictures_per_shape = 48;

}  // namespace

// Only the shapes nearest order 12 get pictures: there the pattern shows, and the numbers can still
// be read.
PictureQuota::PictureQuota(const Experiment& experiment) {
  constexpr u64 max_shapes = 6;
  constexpr double ideal = 12;
  Shapes nearest(std::min<u64>(experiment.shapes.size(), max_shapes));
  const auto distance = [](Shape shape) {
    return std::pair(std::abs(std::sqrt(static_cast<double>(shape.cell_count())) - ideal), shape);
  };
  std::ranges::partial_sort_copy(experiment.shapes, nearest, {}, distance, distance);
  for (const Shape shape : nearest) by_shape_[shape] = {};
}

bool PictureQuota::may_keep_one(Shape shape) const {
  const auto found = by_shape_.find(shape);
  return found != by_shape_.end() && found->second.extra_pictures < pictures_per_shape;
}

bool PictureQuota::keeps(const Record& record) {
  if (!may_keep_one(record.shape)) return false;
  Usage& usage = by_shape_.at(record.shape);
  const bool is_new = record.passed() && record.verdict && record.picture &&
                      usage.squares.insert(record.verdict->canonical_digest).second;
  if (++usage.records <= pictures_per_shape) return true;
  usage.extra_pictures += is_new ? 1 : 0;
  return is_new;
}

}  // namespace loshu::host
