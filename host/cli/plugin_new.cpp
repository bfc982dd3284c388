#include "cli/command.hpp"
#include "document/template.hpp"
#include "support/atomic_file.hpp"
#include "support/escape.hpp"

#include <boost/algorithm/string.hpp>

namespace loshu::host {
namespace {

void check_name(const std::string& name) {
  if (!is_plain_name(name))
    throw Error(fmt::format(
        "'{}' will not do: a name has lower-case letters, digits and hyphens, as in my-method",
        name));
  const Strings reserved{"all", "none", "clean", "help", "install", "preinstall", "package"};
  if (std::ranges::count(reserved, name) > 0 ||
      fs::exists(front_end().bundled_plugins / (name + ".so")) ||
      fs::exists(front_end().bundled_plugins / "measures" / (name + ".so")))
    throw Error(fmt::format(
        "the name '{}' is taken, by a bundled plugin or by the build tools; choose another", name));
}

struct Language {
  std::string name, extension, cmake_name;  // Python has no CMake project
  std::string rule;                         // the function that the user is to edit
};

Language parse_language(const std::string& text) {
  const std::vector<Language> all{{"cpp", ".cpp", "CXX", "cell"},
                                  {"c", ".c", "C", "cell"},
                                  {"python", ".loshu.py", "", "build"}};
  return all[index_among("language", text, names_in(all))];
}

Strings build_commands(const Language& language, const std::string& name) {
  if (language.cmake_name.empty()) return {};
  if (language.name == "cpp") return {"cmake -B build", "cmake --build build"};
  return {"mkdir -p build", fmt::format("cc -O2 -shared -fPIC -I {1} {0}.c -o build/{0}.so", name,
                                        shell_word((install_prefix() / "include").string()))};
}

// In the order of their bits in ShapeKinds.
Strings kind_names() { return {"square", "rectangle", "cube", "hypercube"}; }

// A method for hypercubes starts as one for cubes too.
ShapeKinds parse_kinds(const std::string& text) {
  const ShapeKinds kind = ShapeKinds{1} << index_among("shape", text, kind_names());
  return kind == LOSHU_HYPERCUBES ? kind | LOSHU_CUBES : kind;
}

int create(const Arguments& arguments) {
  const std::string& name = arguments.words()[0];
  check_name(name);
  const Language language = arguments.parsed("lang", parse_language("cpp"), parse_language);
  const std::string &extension = language.extension, loshu = program_command();

  const bool is_measure = arguments.has("measure");
  const ShapeKinds kinds = arguments.parsed("shape", ShapeKinds{LOSHU_SQUARES}, parse_kinds);
  const bool is_for_squares = kinds == LOSHU_SQUARES;
  if (is_measure && !is_for_squares)
    throw Error(
        "--shape is for a method; a measure starts as one for squares, and docs/plugins.md says "
        "how it takes others");
  const std::string stem = is_measure ? "measure" : is_for_squares ? "method" : "array";
  Strings commands = build_commands(language, name);
  const bool is_built = !commands.empty();
  commands.push_back(fmt::format("{} plugin check {}", loshu,
                                 is_built ? "build/" + name + ".so" : name + extension));
  commands.push_back(loshu + " run compare.yaml --overwrite");

  if (fs::exists(fs::symlink_status(name)) || !fs::create_directory(name))
    throw Error(fmt::format("{} already exists, and was left as it is; choose another name", name));
  const TemplateValues values{{"name", name},
                              {"source", name + extension},
                              {"language", language.cmake_name},
                              {"rule", is_measure ? "measure" : language.rule},
                              {"shapes", plural_for(kinds)},
                              {"is_rectangle", kinds == LOSHU_RECTANGLES},
                              {"kind", is_measure ? "measure" : "construction method"},
                              {"is_built", is_built},
                              {"prefix", install_prefix().string()},
                              {"commands", TemplateList(commands.begin(), commands.end())}};
  std::map<std::string, std::string> files{{name + extension, stem + extension},
                                           {"compare.yaml", stem + ".yaml"},
                                           {"README.md", "README.md"}};
  if (is_built) files["CMakeLists.txt"] = "CMakeLists.txt.in";
  // The tests compile a template as it stands, so it says LOSHU_CUBES where a tag would be.
  const std::string constants = boost::to_upper_copy(
      "loshu_" + boost::replace_all_copy(plural_for(kinds), " and ", " | loshu_"));
  for (const auto& [file, source] : files)
    replace_file(
        fs::path(name) / file,
        boost::replace_all_copy(render("scaffold/" + source, values), "LOSHU_CUBES", constants));

  print({{Verbatim{Texts{"cd " + name} + Texts(commands.begin(), commands.end())}},
         fmt::format("Wrote {0}/. Your rule goes in {0}/{0}{1}. Next:", name, extension)});
  return exit_ok;
}

}  // namespace

Command plugin_new_command() {
  return {"plugin new",
          "NAME [--measure] [--lang cpp|c|python]",
          "Start a method or a measure of your own, as a small project",
          {1, 1},
          {{"lang", "cpp|c|python", "the language (default: cpp)"},
           {"shape", "KIND",
            "what the method builds: square, rectangle, cube or hypercube (default: square)",
            kind_names()},
           {"measure", "", "start a measure, which turns a square into a number"}},
          {{"my-method", "write the folder my-method/"},
           {"my-method --lang python", "in Python, with nothing to build"},
           {"my-method --lang c", "in C, built with one compiler call"},
           {"my-cube --shape cube", "a method for cubes"},
           {"my-measure --measure --lang python", "a measure"}},
          create,
          false};
}

}  // namespace loshu::host
