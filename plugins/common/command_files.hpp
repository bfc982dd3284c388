// The files that a command uses, as far as names show. A program cannot be watched without changing
// how it runs. So these count: the program, and each file that the command names, with the folders
// that lead to it. If that is source code, the files that it names count too, and so on. Code may
// be named without its extension, as in `import helper` or `java Main`. A file that the command
// itself writes does not count, and the host leaves out installed software.
//
// A file that a script only mentions counts too, so its jobs may be run again needlessly. These are
// missed:
// - a file that did not exist when the command ran;
// - a file whose name the command puts together as it runs;
// - a data file that is edited during the first command to name it, and so is taken for output.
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

  // Calls `use` for each source file, and returns the other files, which may prove to be output.
  std::set<Path> use_sources(const std::vector<std::string>& command, const Path& folder,
                             const Use& use);
  // After the command has run, calls `use` for those files that are its inputs. A file is an output
  // if it changed during the first command that named it.
  void use_inputs(const std::set<Path>& files, Time started_at, const Use& use);

 private:
  struct Words {
    static Words in(const std::string& text, const std::string& extension);
    std::set<std::string> paths;  // those that are absolute or start with ..
    std::set<std::string> names;  // each may be the name of a file or a folder
  };
  const Words& words_of(const Path& file);
  const std::vector<Path>& entries_of(const Path& folder);

  std::map<Path, Words> words_;
  std::map<Path, std::vector<Path>> entries_;
  std::map<Path, bool> is_input_;
};

}  // namespace loshu
