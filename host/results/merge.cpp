#include "results/merge.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

struct ShardFolder {
  std::string path;
  Manifest manifest;
  Shard shard;
};

std::vector<ShardFolder> find_shards(const Strings& folders) {
  std::vector<ShardFolder> shards;
  for (const fs::path& path : shard_folders_among(folders)) {
    Manifest manifest = Manifest::read(path);
    const auto shard = manifest.shard;
    if (!shard)
      throw Error(fmt::format("{} is foreign: it is a whole run, not a shard", path.string()));
    shards.push_back({path, std::move(manifest), *shard});
  }
  return shards;
}

// The run that most shards belong to is the one meant.
void refuse_foreign(const std::vector<ShardFolder>& shards) {
  std::map<std::string, std::vector<const ShardFolder*>> runs;
  for (const ShardFolder& folder : shards) runs[folder.manifest.run_key()].push_back(&folder);
  if (runs.size() == 1) return;
  const auto most =
      std::ranges::max_element(runs, {}, [](const auto& run) { return run.second.size(); });
  const auto other = most == runs.begin() ? std::next(most) : runs.begin();
  throw Error(fmt::format(
      "{} is foreign: its config, number of shards or loshu version differs from that of {}",
      other->second.front()->path, most->second.front()->path));
}

// Where each job's record is. Throws Error for a shard that lacks one, or used another version
// of a plugin or a file.
RecordIndex find_records(const std::vector<ShardFolder>& shards, const FrontEnd& front_end) {
  RecordIndex places;
  std::map<std::string, std::pair<std::string, std::string>> versions;  // a hash, and who had it
  for (std::uint32_t file = 0; const ShardFolder& folder : shards) {
    const auto check_version = [&](const std::string& what, const std::string& hash) {
      const auto& [first_hash, first_path] =
          versions.try_emplace(what, hash, folder.path).first->second;
      if (hash != first_hash)
        throw Error(fmt::format(
            "{} is foreign: it ran another {} than {} did; run the older again with --resume",
            folder.path, what, first_path));
    };
    RecordIndex own;
    RecordFile(folder.path).for_each(front_end, [&](const Record& record, LinePlace place) {
      for (const PluginFile& library : record.libraries)
        check_version("build of " + library.name, library.hash);
      for (const UsedFile& used : record.files_or_none()) {
        if (!used.hash)
          throw Error(fmt::format("{} changed while {} ran; run that shard again with --resume",
                                  used.describe(), folder.path));
        check_version("version of " + used.describe(), *used.hash);
      }
      own.add(record.key(), {place.offset, place.size, file});
    });
    own.sort();
    folder.manifest.for_each_job([&](const Job& job) {
      const u64 key = job.key();
      if (const LinePlace* place = own.find(key)) return places.add(key, *place);
      throw Error(fmt::format(
          "{} is unfinished: {} at {} is missing; run it again with --shard {} --resume",
          folder.path, job.variant.spec, title_of(job.shape), format_shard(folder.shard)));
    });
    ++file;
  }
  places.sort();
  return places;
}

Manifest joined_manifest(const std::vector<ShardFolder>& shards) {
  Manifest merged{shards.front().manifest.plan, std::nullopt, shards.front().manifest.provenance};
  auto& machines = merged.provenance.machines;
  for (const ShardFolder& folder : shards) {
    for (const Machine& machine : folder.manifest.provenance.machines)
      if (std::ranges::count(machines, machine) == 0) machines.push_back(machine);
    merged.provenance.started =
        std::min(merged.provenance.started, folder.manifest.provenance.started);
  }
  return merged;
}

}  // namespace

ResultsFolder merge_shards(const Strings& folders, const fs::path& into, bool overwrite,
                           const FrontEnd& front_end) {
  const auto shards = find_shards(folders);
  refuse_foreign(shards);
  std::vector<std::pair<std::string, Shard>> named;
  named.reserve(shards.size());
  for (const ShardFolder& folder : shards) named.emplace_back(folder.path, folder.shard);
  refuse_missing_or_repeated(named);
  RecordIndex places = find_records(shards, front_end);

  ResultsFolder merged(into, overwrite, front_end);
  if (merged.has_results() && !overwrite)
    throw Error(
        into.string() +
        " already holds results; add --overwrite to replace them, or choose another folder");
  const Manifest manifest = joined_manifest(shards);
  merged.replace_manifest(manifest);
  merged.replace_records([&](BufferedWriter& records) {
    std::optional<RecordFile> source;  // there may be more shards than can be open at once
    std::uint32_t file = 0;
    manifest.for_each_job([&](const Job& job) {
      const LinePlace place = *places.find(job.key());
      if (!source || place.file != file) source.emplace(shards[place.file].path);
      file = place.file;
      records.write_line(source->line_at(place));
    });
  });
  return merged;
}

}  // namespace loshu::host
