// Writes the squares of stored jobs to one file. A record holds only a square's digest, so each is
// built again, and written only if it has that digest. These throw Error.
#pragma once

#include "squares/square_file.hpp"
#include "worker/workers.hpp"

namespace loshu::host {

class SquareExport {
 public:
  // With no file, they go to the front end. `folder` is where the run's relative paths start.
  SquareExport(Workers& workers, const std::optional<std::string>& file, Format format,
               std::string folder);

  // Of a job that gave a square. If that cannot be had again, the outcome says why.
  Outcome add(Job job, u64 digest);
  void finish() { squares_.finish(); }
  u64 count() const { return squares_.count(); }

 private:
  Workers& workers_;
  SquareFile squares_;
  Format format_;
  std::string folder_;
};

}  // namespace loshu::host
