// The one job runner: every question to a plugin goes through here.
#pragma once

#include "worker/process.hpp"

#include <list>

namespace loshu::host {

struct PluginSearch {
  Words folders{};                       // searched before LOSHU_PLUGIN_PATH and the program's own
  std::optional<std::string> library{};  // comes before them all
  std::optional<double> timeout{};
  bool in_process = false;
};

// In scan.cpp. Warns of hidden methods and of libraries that will not load.
Catalogue scan_plugins(const PluginSearch& search);

class Workers {
 public:
  explicit Workers(const PluginSearch& search);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  const Catalogue& catalogue() const { return catalogue_; }

  // The record names the job's method and order, and its libraries are hashed. Throws Interrupted.
  Reply run(const Job& job, const OnProgress& on_progress = {});

  // Whether a method supports an order (the status is then pass), and what it claims there.
  Record ask(const Choice& choice, u64 order, const Settings& settings,
             const std::string& folder = ".");

  // What run() would record for the job at those of `orders` that its method declines, in one round
  // trip. After a fault some are left out, and running them one by one finds it again.
  std::map<u64, Record> refusals(Job job, std::vector<u64> orders);

  // Of an installed method's library.
  const std::string& hash_of(const std::string& method);

 private:
  struct Assigned {
    std::string method;
    std::unique_ptr<WorkerProcess> process;
  };
  Reply run_in_worker(const Job& job, const OnProgress& on_progress);
  void complete_record(const Job& job, Reply& reply);
  void keep_only(std::size_t count);

  bool in_process_;
  std::unique_ptr<WorkerProcess> spare_;  // starts up while the libraries are scanned
  Catalogue catalogue_;
  std::list<Assigned> workers_;  // the most recently used first
  std::map<std::string, std::string> hashes_;
};

}  // namespace loshu::host
