// Adding to an Error's message: where it happened, and what to do about it.
#pragma once

#include <loshu/error.hpp>

namespace loshu::host {

// The words for a remedy, such as "; raise --memory". Records store them, so they are the same from
// every front end.
std::string advice_for(Remedy remedy);
inline std::string with_advice(const Error& error) {
  return error.what() + advice_for(error.remedy);
}

// Throws Error("where: message"). `where` may be empty.
[[noreturn]] void fail_at(const std::string& where, const std::string& message);

// Returns work(). If that throws an Error, it is thrown again with `where` before its message.
template <class Work>
auto with_context(const std::string& where, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    fail_at(where, with_advice(error));
  }
}

}  // namespace loshu::host
