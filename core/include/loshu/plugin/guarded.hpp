// Between C++ exceptions and the statuses of the C ABI.
#pragma once

#include <loshu/plugin.h>

#include <exception>
#include <new>

namespace loshu::detail {

// A host call failed. The host already knows why.
struct HostFailure {
  loshu_status status;
};

inline void check(loshu_status status) {
  if (status != LOSHU_OK) throw HostFailure{status};
}

// `request` is a loshu_request or a loshu_measure_request.
template <class Call>
loshu_status guarded(const auto* request, const Call& call) noexcept {
  try {
    call();
    return LOSHU_OK;
  } catch (const HostFailure& failure) {
    return failure.status;
  } catch (const std::bad_alloc&) {
    return request->fail(request, LOSHU_OUT_OF_MEMORY, "it could not allocate memory");
  } catch (const std::exception& error) {
    return request->fail(request, LOSHU_ERROR, error.what());
  } catch (...) {
    return request->fail(request, LOSHU_ERROR, "it threw something that is no std::exception");
  }
}

}  // namespace loshu::detail
