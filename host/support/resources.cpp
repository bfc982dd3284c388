#include "support/resources.hpp"

#include <map>

namespace loshu::host {

std::string_view version() { return LOSHU_VERSION; }

std::string_view resource(std::string_view name) {
  static const std::map<std::string_view, std::string_view> resources{
#include "resources.inc"
  };
  return resources.at(name);
}

}  // namespace loshu::host
