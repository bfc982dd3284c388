// Which build of each library the workers have loaded.
//
// A file's stamp is noted before any worker loads it. While the file still has that stamp, every
// worker has those very bytes, and so the file's hash is the hash of what ran.
#pragma once

#include <loshu/tile.hpp>

#include <array>
#include <map>
#include <string>

namespace loshu::host {

inline const std::string unknown_hash(16, '0');

class Builds {
 public:
  void note(const std::string& path);
  // Each file is looked at once between two calls of look_again, for all the replies received.
  bool has_changed(const std::string& path);
  void look_again() { ++moment_; }
  // Notes it again, once a linker that is still writing it has had a moment to finish.
  void note_when_settled(const std::string& path);

  // Of the build that was noted. It is unknown if that is no longer there to be read.
  std::string hash_of(const std::string& path);

 private:
  using Stamp = std::array<i64, 4>;
  static Stamp stamp_of(const std::string& path);

  struct Build {
    Stamp stamp;
    std::string hash{};
    u64 looked_at = 0;  // a moment
    bool has_changed = false;
  };
  std::map<std::string, Build> by_path_;
  u64 moment_ = 1;
};

}  // namespace loshu::host
