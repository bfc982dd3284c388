#include "worker/saved_descriptions.hpp"

#include "support/replacement.hpp"
#include "worker/wire.hpp"

#include <elf.h>
#include <fcntl.h>

namespace loshu::host {
namespace {

fs::path descriptions_file(const fs::path& folder) {
  return folder.parent_path() / "descriptions-" LOSHU_VERSION;
}

// The hash of its contents that the linker puts in a library's first page. Unlike a file's size and
// times, it survives stripping and packaging. Empty if there is none, or the file is cut short.
std::string build_id_of(const fs::path& library) try {
  constexpr std::size_t first_bytes = 1024, sha1_bytes = 20;
  const File file(library, O_RDONLY);
  const std::string head = file.read_at(0, first_bytes);
  const auto header = decode<Elf64_Ehdr>(std::string_view(head).substr(0, sizeof(Elf64_Ehdr)));
  const u64 end = header.e_shoff + u64{header.e_shnum} * header.e_shentsize;
  const std::string note =
      encode(Elf64_Nhdr{sizeof "GNU", sha1_bytes, NT_GNU_BUILD_ID}) + "GNU" + '\0';
  const std::size_t at = head.find(note);
  if (at == std::string::npos || end > static_cast<u64>(file.status().st_size)) return "";
  return head.substr(at + note.size(), sha1_bytes);
} catch (const Error&) {
  return "";
}

}  // namespace

SavedDescriptions::SavedDescriptions(fs::path folder) : folder_(std::move(folder)) {
  try {
    entries_ = decode<std::vector<Entry>>(read_file(descriptions_file(folder_)));
  } catch (const Error&) {
    // The libraries are then loaded, as anyone else's are.
  }
}

void SavedDescriptions::save(const fs::path& folder, const Catalogue& catalogue) {
  std::vector<Entry> entries;
  for (MethodInfo method : catalogue.methods()) {
    const fs::path library = method.path;
    method.path = library.filename();
    if (std::string id = build_id_of(library); library.parent_path() == folder && !id.empty())
      entries.push_back({std::move(id), std::move(method)});
  }
  replace_file(descriptions_file(folder), encode(entries));
}

std::optional<MethodInfo> SavedDescriptions::of(const fs::path& library) const {
  if (library.parent_path() != folder_) return std::nullopt;
  const std::string name = library.filename();
  const auto entry =
      std::ranges::find_if(entries_, [&](const Entry& e) { return e.method.path == name; });
  if (entry == entries_.end() || entry->build_id != build_id_of(library)) return std::nullopt;
  MethodInfo method = entry->method;
  method.path = library;
  return method;
}

}  // namespace loshu::host
