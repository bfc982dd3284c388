// The installed construction methods, for a program of your own. Link loshu::methods.
//
//   const auto square = loshu::Methods().open("lux:base=ij-latin", 10);
//   loshu::verify(*square).passes();
//
// The plugins run in this process, with no timeout. So one that crashes takes the program with it.
#pragma once

#include <loshu/verify.hpp>

#include <memory>
#include <string_view>

namespace loshu {

class __attribute__((visibility("default"))) Methods {
 public:
  // Loads the plugins in these folders, then those of LOSHU_PLUGIN_PATH, and then the bundled ones.
  // Throws Error if one of these folders does not exist.
  explicit Methods(const std::vector<std::string>& plugin_dirs = {});

  // In the order in which `loshu generate` tries them.
  std::vector<std::string> names() const;
  // A sentence for each plugin that would not load, or is hidden by another of its name.
  const std::vector<std::string>& warnings() const;

  // `method` is a name with any parameters, as after -m. Both throw Error if it is unknown or has a
  // bad parameter. An order alone is a square; for a cube, give Shape::cube(order).
  bool supports(std::string_view method, Shape shape) const;
  // The square is not verified. It may outlive this object, and be read from any thread. Throws
  // Error if the method does not cover the shape or fails, and so does reading the square.
  std::unique_ptr<Square> open(std::string_view method, Shape shape,
                               u64 memory = default_memory()) const;

 private:
  struct Loaded;
  std::shared_ptr<const Loaded> loaded_;
};

}  // namespace loshu
