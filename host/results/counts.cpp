#include "results/counts.hpp"

#include "json/upgrade.hpp"
#include "json/writer.hpp"
#include "support/atomic_file.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

Count read_count(const fs::path& folder) {
  const fs::path path = folder / count_name;
  if (!fs::exists(path))
    throw Error(fmt::format("{} is foreign: it has no {}", folder.string(), count_name));
  return read_json_file(path, [](JsonReader& field) {
    Count count;
    fields(count, field);
    count.required = upgrade_counted_properties(count.required, field);
    return count;
  });
}

bool is_same_count(const Count& a, const Count& b) {
  const auto all_required = [](const Count& count) {
    return with_implied(with_kind(count.required) | Properties{Property::normal});
  };
  return a.order == b.order && all_required(a) == all_required(b);
}

}  // namespace

std::optional<u64> Count::classes() const {
  if (shard || !squares) return std::nullopt;
  return order > 1 ? *squares / aspect_count : *squares;
}

void store_count(const fs::path& folder, const Count& count) {
  fs::create_directories(folder);
  replace_file(folder / count_name, json_of(count) + "\n");
}

std::optional<Count> begin_count(const fs::path& folder, const Count& wanted,
                                 IfPresent if_present) {
  if (fs::exists(folder / count_name) && if_present != IfPresent::overwrite) {
    const Count stored = read_count(folder);
    if (!is_same_count(stored, wanted))
      throw Error(fmt::format(
          "{} holds another count; add --overwrite to replace it, or choose another folder",
          folder.string()));
    if (stored.squares && if_present == IfPresent::refuse)
      throw Error(folder.string() +
                  " already holds this count; add --resume to use it, or "
                  "--overwrite to count again");
    if (stored.squares) return stored;
  }
  store_count(folder, wanted);
  return std::nullopt;
}

bool holds_counts(const Strings& folders) {
  return std::ranges::any_of(shard_folders_among(folders),
                             [](const fs::path& path) { return fs::exists(path / count_name); });
}

Count merge_counts(const Strings& folders, const fs::path& into, bool overwrite) {
  std::optional<Count> total;
  std::vector<std::pair<std::string, Shard>> shards;
  u64 squares = 0;
  for (const fs::path& path : shard_folders_among(folders)) {
    const Count part = read_count(path);
    if (!part.shard)
      throw Error(fmt::format("{} is foreign: it is a whole count, not a shard", path.string()));
    shards.emplace_back(path, parse_shard(*part.shard));
    if (!total) total = part;
    // Another version may divide the work differently.
    if (!is_same_count(part, *total) || part.version != total->version ||
        shards.back().second.count != shards[0].second.count)
      throw Error(
          fmt::format("{} is foreign: its order, properties, number of shards or loshu "
                      "version differs from that of {}",
                      path.string(), shards[0].first));
    if (!part.squares)
      throw Error(fmt::format("{} is unfinished; run it again with --shard {}", path.string(),
                              *part.shard));
    squares += *part.squares;
  }
  refuse_missing_or_repeated(shards);
  Count merged = total.value();
  merged.shard.reset();
  merged.squares = squares;
  if (!overwrite && fs::exists(into / count_name))
    throw Error(into.string() + " already holds a count; add --overwrite to replace it");
  store_count(into, merged);
  return merged;
}

}  // namespace loshu::host
