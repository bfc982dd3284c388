#include "loader/measure.hpp"

#include <fmt/format.h>

namespace loshu::host {

// One request, with its services. No exception leaves them.
struct Measure::Call : loshu_measure_request {
  static const Call& of(const loshu_measure_request* request) {
    return *static_cast<const Call*>(request);
  }

  static loshu_status on_fail(const loshu_measure_request* request, loshu_status status,
                              const char* text) {
    of(request).reason = std::string_view(or_empty(text)).substr(0, longest_reason);
    return status;
  }

  static loshu_status set_value(const loshu_measure_request* request, auto make_value) try {
    of(request).value = make_value();
    return LOSHU_OK;
  } catch (const std::exception& error) {
    return on_fail(request, LOSHU_ERROR, fmt::format("its value {}", error.what()).c_str());
  }

  static loshu_status on_integer(const loshu_measure_request* request, i64 integer) {
    return set_value(request, [&] { return Number{integer}; });
  }

  static loshu_status on_digits(const loshu_measure_request* request, const char* digits) {
    return set_value(request, [&] {
      // of_digits refuses a real, and parse makes an i64 of what fits one.
      return Number::parse(Number::of_digits(or_empty(digits)).text());
    });
  }

  static loshu_status on_real(const loshu_measure_request* request, double real) {
    return set_value(request, [&] { return Number::of_real(real); });
  }

  static std::int32_t on_file(const loshu_measure_request* request, const char* path) try {
    const Measure& user = *of(request).owner;
    return user.environment_.use_file(or_empty(path), user.info_) ? 1 : 0;
  } catch (const std::exception&) {
    return 0;
  }

  const Measure* owner;
  mutable std::optional<Number> value{};
  mutable std::string reason{};
};

Number Measure::of(Shape shape, const i64* cells) const {
  const Coordinates extents = shape.extents();
  const Call call{{sizeof(loshu_measure_request), LOSHU_ABI_MINOR, order_of(shape).value_or(0),
                   cells, environment_.folder.c_str(), &abi_, Call::on_integer, Call::on_digits,
                   Call::on_real, Call::on_fail, Call::on_file, shape.dimensions(), extents.data()},
                  this};
  const loshu_status status = abi_.measure(&call);
  if (status == LOSHU_OK && call.value) {
    const bool is_text = info_.has_large_integers && !call.value->is_real();
    return is_text ? Number{call.value->text()} : std::move(*call.value);
  }
  if (call.reason.empty())
    call.reason = fmt::format("it returned status {}, and gave no value and no reason", status);
  throw Fault(status == LOSHU_UNSUPPORTED     ? Status::unsupported
              : status == LOSHU_OUT_OF_MEMORY ? Status::out_of_memory
                                              : Status::error,
              call.reason);
}

}  // namespace loshu::host
