#include "json/upgrade.hpp"

#include <loshu/search.hpp>

namespace loshu::host {

Record upgrade_record(JsonValue json) {
  constexpr std::array<std::string_view, 3> added_in_1_1{"build_seconds", "build_seconds_min",
                                                         "build_seconds_spread"};
  JsonReader field(json, added_in_1_1);
  Record record;
  fields(record, field);

  // 1.1 kept the name that reports show in a field of its own.
  if (field.find("shown_as")) field("shown_as", record.name);

  // 1.0 timed only the whole job.
  if (record.timing && !field.find("build_seconds")) {
    Timing& timing = *record.timing;
    timing.build = timing.wall;
    timing.note = (timing.note ? *timing.note + "; " : "") + "includes verifying";
  }

  // 1.0 did not list what it had tested, and knew the properties up to trimagic.
  if (record.verdict && !field.find("tested")) {
    for (const Property property : Properties::of(record.shape).members())
      if (property > Property::trimagic) record.verdict->undecided.set(property, true);
  }

  // 1.0 sampled a large square at even spacing, and did not say so.
  if (record.picture && record.picture->side < record.shape.side() &&
      record.picture->sampling.empty())
    record.picture->sampling = "even";
  return record;
}

// 1.1 counted magic squares whatever was required, and wrote no kind.
Properties upgrade_counted_properties(Properties required, JsonReader& count) {
  if (!count.find("kind") && kind_for(required) != Property::magic)
    required.set(Property::magic, true);
  return required;
}

}  // namespace loshu::host
