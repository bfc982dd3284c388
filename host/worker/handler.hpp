// Carries out a request in this process, by loading and calling the plugins.
#pragma once

#include "worker/requests.hpp"

namespace loshu::host {

struct HandlerContext {
  const Catalogue& catalogue;
  OnProgress on_progress;
  std::function<void(const std::string& path)> on_file_used;
  bool is_worker_process = false;  // if so, all the process's memory counts as the job's
};

// The same code runs in a worker and with --in-process. A failure is in the reply, and not thrown.
RawReply handle_request(const AnyRequest& request, const HandlerContext& context);

}  // namespace loshu::host
