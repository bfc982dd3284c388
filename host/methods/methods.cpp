// The smallest front end: it finds and opens the plugins in the caller's own process.
#include <loshu/methods.hpp>

#include "loader/instance.hpp"
#include "scheduler/discovery.hpp"

#define BOOST_DLL_USE_STD_FS
#include <fmt/format.h>

#include <boost/dll/runtime_symbol_info.hpp>

namespace loshu {
namespace {

host::ReplyTo<host::Describe> describe_here(const host::Describe& file) try {
  return {{}, host::describe_plugin(file.path, file.bridge)};
} catch (...) {
  return {host::outcome_of_exception()};
}

// A method's square, with all that it needs to stay alive.
class OpenedSquare final : public Square {
 public:
  OpenedSquare(std::shared_ptr<const host::Catalogue> catalogue, std::string_view method,
               Shape shape, u64 memory)
      : Square(shape),
        catalogue_(std::move(catalogue)),
        environment_{*catalogue_, ".", memory, [](double /*progress*/) {}},
        instance_(host::Instance::try_create(
            environment_, host::resolve_variant(*catalogue_, host::MethodSpec(method)), shape,
            refusal_)) {}

  bool is_supported() const { return instance_ != nullptr; }

  void open(std::string_view method) {
    if (!is_supported())
      throw Error(
          fmt::format("{} cannot build {}: {}", method, title_of(shape()), refusal_.reason));
    instance_->open();
  }

  void fill(Tile tile) const override { instance_->fill(tile); }

 private:
  std::shared_ptr<const host::Catalogue> catalogue_;
  host::Environment environment_;
  host::Outcome refusal_;
  std::unique_ptr<host::Instance> instance_;
};

}  // namespace

struct Methods::Loaded {
  host::Catalogue catalogue;
  std::vector<std::string> warnings;
};

Methods::Methods(const std::vector<std::string>& plugin_dirs) {
  const auto loaded = std::make_shared<Loaded>();
  host::FrontEnd front_end;
  front_end.bundled_plugins =
      boost::dll::this_line_location().parent_path().parent_path() / LOSHU_PLUGIN_DIR;
  front_end.say = [&](std::string_view message) { loaded->warnings.emplace_back(message); };
  loaded->catalogue = host::discover_plugins(front_end, {plugin_dirs}, describe_here);
  loaded_ = loaded;
}

std::vector<std::string> Methods::names() const {
  return host::names_in(loaded_->catalogue.methods());
}

const std::vector<std::string>& Methods::warnings() const { return loaded_->warnings; }

bool Methods::supports(std::string_view method, Shape shape) const {
  return OpenedSquare({loaded_, &loaded_->catalogue}, method, shape, 0).is_supported();
}

std::unique_ptr<Square> Methods::open(std::string_view method, Shape shape, u64 memory) const {
  auto square = std::make_unique<OpenedSquare>(
      std::shared_ptr<const host::Catalogue>(loaded_, &loaded_->catalogue), method, shape, memory);
  square->open(method);
  return square;
}

}  // namespace loshu
