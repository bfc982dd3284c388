// The workers that are kept between requests, and when to let them go.
#pragma once

#include "support/front_end.hpp"
#include "worker/process.hpp"

#include <map>

namespace loshu::host {

class Pool {
 public:
  Pool(const FrontEnd& front_end, const Catalogue& catalogue, double longest_silence);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() { close(); }

  // Lets the first worker start while this process does other things.
  void start_ahead();
  // A worker that is kept under this name, or a new one. Others go if the job needs the room.
  std::unique_ptr<WorkerProcess> take(const std::string& name, u64 memory_limit, bool is_large);
  // Only if it is fit for more.
  void keep(const std::string& name, std::unique_ptr<WorkerProcess> worker);

  // How many may be busy at once, within the system's limits.
  u64 most_at_once() const { return std::max<u64>(most_idle_, 1); }
  // Of the worker that `take` would give.
  bool has_past(const std::string& name) const;

  void rename(const std::string& name, const std::string& new_name);
  void end(const std::string& name) { idle_.erase(name); }
  void end_idle() { idle_.clear(); }
  // Ends every worker at once, and the keeper. The next to be taken starts another.
  void close();

 private:
  std::unique_ptr<WorkerProcess> start();
  std::unique_ptr<WorkerProcess> begin_to_start();

  const FrontEnd& front_end_;
  const Catalogue& catalogue_;
  double longest_silence_;
  u64 most_idle_;
  std::shared_ptr<Keeper> keeper_;
  std::unique_ptr<WorkerProcess> ahead_;
  std::multimap<std::string, std::unique_ptr<WorkerProcess>> idle_;
};

}  // namespace loshu::host
