// Gecode is loaded only by a search that needs it, so that it slows the start of nothing else.
#include <loshu/orders.hpp>
#include <loshu/search.hpp>

#include "module.hpp"
#include "parallel.hpp"
#include "search/model.hpp"

#include <fmt/format.h>

namespace loshu::search {

std::unique_ptr<Cursor> open_gecode(const Model& model, u64 memory) {
  // Each copy of the search's state has, for each blank, a list of the runs that it may hold.
  constexpr u64 most_copies = 24, bytes_per_run = 16;
  const u64 blanks = model.blanks.size();
  const u64 bytes =
      std::min(most_copies, blanks) * blanks * (model.unused.size() + blanks / 4) * bytes_per_run;
  if (bytes > memory)
    throw MemoryRefusal(fmt::format("the complete search would need {}, and the memory limit is {}",
                                    format_bytes(static_cast<double>(bytes)),
                                    format_bytes(static_cast<double>(memory))),
                        Remedy::more_memory);
  static const auto open = LOSHU_MODULE_FUNCTION("gecode", loshu_gecode_cursor);
  std::unique_ptr<Cursor> cursor(open(model, check_interrupt));
  if (!cursor) throw Stopped("the sums that it needs are beyond the solver's range of 32 bits");
  return cursor;
}

}  // namespace loshu::search
