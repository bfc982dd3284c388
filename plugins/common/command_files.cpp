#include "common/command_files.hpp"

#include <sys/stat.h>
#include <unistd.h>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/split.hpp>

#include <fstream>
#include <utility>

namespace loshu {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

const Names source_extensions{".R",  ".awk", ".c", ".cpp", ".h",  ".hpp", ".java", ".jl",
                              ".js", ".lua", ".m", ".pl",  ".pm", ".py",  ".rb",   ".sh"};

// A language whose code is named without its extension, as in `import helper` or `java Main`. Such
// names count in a file of that language, and in a text that names its program.
struct Language {
  std::string program;
  Names extensions;
  Names implied_files{};  // those that it runs without their being named
};
const std::vector<Language> languages{{"python", {".py"}, {"__init__.py", "__main__.py"}},
                                      {"node", {".js", ".json"}, {"index.js"}},
                                      {"java", {".java", ".class"}},
                                      {"perl", {".pl", ".pm"}},
                                      {"octave", {".m"}},
                                      {"matlab", {".m"}},
                                      {"ruby", {".rb"}},
                                      {"lua", {".lua"}},
                                      {"make", {}, {"Makefile"}}};

std::string start_of(const fs::path& file, std::size_t size) {
  std::string bytes(size, '\0');
  std::ifstream stream(file);
  bytes.resize(static_cast<std::size_t>(stream.read(bytes.data(), std::ssize(bytes)).gcount()));
  return bytes;
}

bool is_source(const fs::path& file) {
  return source_extensions.contains(file.extension()) || file.filename() == "Makefile" ||
         start_of(file, 2) == "#!";
}

void add_module_names(Names& names, const std::string& extension) {
  const Names words = names;
  for (const Language& language : languages) {
    const auto is_program = [&](const std::string& word) {
      return word.substr(0, word.find_first_of("0123456789")) == language.program;
    };
    if (!language.extensions.contains(extension) && std::ranges::none_of(words, is_program))
      continue;
    names.insert(language.implied_files.begin(), language.implied_files.end());
    for (const std::string& word : words)
      for (const std::string& ending : language.extensions) names.insert(word + ending);
  }
}

bool ends_path(unsigned char c) {
  return c < 128 && std::isalnum(c) == 0 && c != '_' && c != '-' && c != '+' && c != '.' &&
         c != '/';
}

CommandFiles::Time since_1970(timespec time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

CommandFiles::Time CommandFiles::now() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME_COARSE, &time);
  return since_1970(time);
}

fs::path CommandFiles::program_of(const std::vector<std::string>& command, const Path& folder) {
  const std::string& name = command.at(0);
  const char* path = name.find('/') == std::string::npos ? std::getenv("PATH") : nullptr;
  std::vector<std::string> folders;
  for (const auto& one : boost::split(folders, path != nullptr ? path : "", boost::is_any_of(":")))
    if (Path file = folder / one / name; access(file.c_str(), X_OK) == 0) return file;
  return {};
}

CommandFiles::Words CommandFiles::Words::in(const std::string& text, const std::string& extension) {
  // A compiled program is full of other words, but has few with an extension.
  const bool is_compiled = text.starts_with("\177ELF");
  Words words;
  boost::split(words.paths, text, ends_path, boost::token_compress_on);
  for (const std::string& path : words.paths) {
    if (is_compiled && !Path(path).has_extension()) continue;
    for (const char* separators : {"/", is_compiled ? "/" : "/."}) {
      Names parts;
      words.names.merge(boost::split(parts, path, boost::is_any_of(separators)));
    }
    if (path.starts_with("-I")) words.names.insert(path.substr(2));
  }
  add_module_names(words.names, extension);
  // Any other path is found one component at a time, from `names`.
  std::erase_if(words.paths, [](const std::string& path) {
    return !path.starts_with("..") &&
           !(path.starts_with('/') && path.find_first_not_of("/.") != std::string::npos);
  });
  return words;
}

const CommandFiles::Words& CommandFiles::words_of(const Path& file) {
  constexpr std::size_t most_read = 1 << 20;
  if (!words_.contains(file)) words_[file] = Words::in(start_of(file, most_read), file.extension());
  return words_[file];
}

const std::vector<fs::path>& CommandFiles::entries_of(const Path& folder) {
  std::error_code unreadable;
  if (!entries_.contains(folder))
    entries_[folder] = {fs::directory_iterator(folder, unreadable), {}};
  return entries_[folder];
}

std::set<fs::path> CommandFiles::use_sources(const std::vector<std::string>& command,
                                             const Path& folder, const Use& use) {
  std::set<Path> seen, others, folders{folder};
  std::vector<Path> waiting{program_of(command, folder)};
  Names names;
  const auto add_words = [&](const Words& words, const Path& start) {
    names.insert(words.names.begin(), words.names.end());
    for (const std::string& path : words.paths)
      waiting.insert(waiting.end(), {start / path, folder / path});
  };
  for (const std::string& argument : command) waiting.push_back(folder / argument);
  add_words(Words::in(boost::join(command, " "), ""), folder);

  // Each file that is read adds names, and each folder that is found adds places to look for them.
  while (!waiting.empty()) {
    for (const Path& found : std::exchange(waiting, {})) {
      std::error_code missing;
      const Path path = found.lexically_normal();
      const fs::file_status status = fs::status(path, missing);
      if (!seen.insert(path).second) continue;
      const auto is_same = [&](const Path& other) { return fs::equivalent(path, other, missing); };
      if (fs::is_directory(status) && std::ranges::none_of(folders, is_same)) folders.insert(path);
      if (!fs::is_regular_file(status)) continue;
      if (!is_source(path)) {
        others.insert(path);
        const bool is_program = path.extension() == ".class" || access(path.c_str(), X_OK) == 0;
        if (is_program && folders.contains(path.parent_path())) add_words(words_of(path), folder);
      } else if (use(path)) {
        folders.insert(path.parent_path());
        add_words(words_of(path), path.parent_path());
      }
    }
    for (const Path& one : folders)
      for (const Path& entry : entries_of(one))
        if (names.contains(entry.filename()) && !seen.contains(entry.lexically_normal()))
          waiting.push_back(entry);
  }
  return others;
}

void CommandFiles::use_inputs(const std::set<Path>& files, Time started_at, const Use& use) {
  for (const Path& file : files) {
    struct stat status {};
    if (stat(file.c_str(), &status) != 0) continue;
    // A time that is still to come is from a file server whose clock is ahead, and shows nothing.
    const Time changed_at = since_1970(status.st_ctim);
    const bool has_changed = changed_at >= started_at &&
                             changed_at <= std::chrono::system_clock::now().time_since_epoch();
    if (is_input_.try_emplace(file, !has_changed).first->second) use(file);
  }
}

}  // namespace loshu
