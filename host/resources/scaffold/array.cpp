// A method for {{shapes}}. It works as it stands: put your own rule in cell().
#include <loshu/plugin.hpp>

namespace {

using loshu::u64;

class Method {
 public:
  static constexpr loshu::About about{.name = "{{{name}}}",
                                      .summary = "Count through the cells, and complement half",
                                      .orders = "4k",
                                      .shapes = LOSHU_CUBES};

  static loshu::Support supports(const loshu::Request& request) {
    const loshu::Shape shape = request.shape();
    return loshu::only_if(shape.extent(0) % 4 == 0 && shape.extent(1) % 4 == 0,
                          "its sides must be multiples of 4");
  }

  // What it promises beyond normal and magic. loshu tests every claim.
  static void claims(const loshu::Request& request) { request.claim("associative"); }

  explicit Method(const loshu::Request& request) : shape_(request.shape()) {}

  // YOUR RULE: the value, from 1 to the number of cells, at this place. Each axis counts from 0.
  u64 cell(const loshu::Coordinates& at) const {
    u64 index = 0, flips = 0;
    for (unsigned axis = 0; axis < shape_.dimensions(); ++axis) {
      index = index * shape_.extent(axis) + at[axis];
      flips += (at[axis] + 1) / 2;
    }
    return flips % 2 == 0 ? shape_.cell_count() - index : index + 1;
  }

 private:
  loshu::Shape shape_;
};

}  // namespace

LOSHU_EXPORT_METHOD(Method);
