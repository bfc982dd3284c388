// Completing an Error: where it happened, and what to do about it.
#pragma once

#include <loshu/error.hpp>

namespace loshu::host {

// "; raise --memory", or nothing. Records store these words, so every front end has the same.
std::string advice_for(Remedy remedy);
inline std::string with_advice(const Error& error) {
  return error.what() + advice_for(error.remedy);
}

// `where` may be empty.
[[noreturn]] void fail_at(const std::string& where, const std::string& message);

// Puts `where` before the message of an Error from `work`.
template <class Work>
auto located(const std::string& where, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    fail_at(where, with_advice(error));
  }
}

}  // namespace loshu::host
