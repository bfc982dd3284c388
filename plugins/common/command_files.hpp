// The files that a command uses, as far as names show. A program cannot be watched without changing
// how it runs. So a file counts if the command, or source code that counts, has its name and those
// of the folders that lead to it.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace loshu {

// It reads each file and folder only once. If a file changes later, the host sees that for itself.
class CommandFiles {
 public:
  using Path = std::filesystem::path;
  using Time = std::chrono::nanoseconds;  // since 1970
  // Tells the host of a file, and returns whether it is one of the user's own.
  using Use = std::function<bool(const std::string& path)>;

  // By the clock from which files get their times.
  static Time now();
  // The file that would be run for a command's first word, or an empty path.
  static Path program_of(const std::vector<std::string>& command, const Path& folder);

  // Uses the source code, and returns the other files. Those may prove to be the command's output.
  std::set<Path> use_sources(const std::vector<std::string>& command, const Path& folder,
                             const Use& use);
  // After the command has run, uses those files that are its inputs. A file is an output if it
  // changed during the first command that named it.
  void use_inputs(const std::set<Path>& files, Time started_at, const Use& use);

 private:
  struct Words {
    static Words in(const std::string& text, const std::string& extension);
    std::set<std::string> paths, names;
  };
  const Words& words_of(const Path& file);
  const std::vector<Path>& entries_of(const Path& folder);

  std::map<Path, Words> words_;
  std::map<Path, std::vector<Path>> entries_;
  std::map<Path, bool> is_input_;
};

}  // namespace loshu
