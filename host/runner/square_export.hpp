// Writes the squares of stored jobs to one file. A record holds only a square's digest, so each is
// built again, and written only if it has that digest. These throw Error.
#pragma once

#include "scheduler/plugins.hpp"
#include "squares/square_file.hpp"

namespace loshu::host {

class SquareExport {
 public:
  // With no file, the squares go to the front end's output.
  SquareExport(Plugins& plugins, const std::optional<std::string>& file, Format format);

  // For .npy, call this first.
  void begin_stack(Shape shape, u64 count) { squares_.begin_stack(shape, count); }
  // Builds the job's square again and writes it, under the job's name if the format has a place for
  // that. If that fails or gives another digest, the outcome says why.
  Outcome add(const Job& job, u64 digest);
  void finish() { squares_.finish(); }
  u64 count() const { return squares_.count(); }

 private:
  Plugins& plugins_;
  SquareFile squares_;
  Format format_;
};

}  // namespace loshu::host
