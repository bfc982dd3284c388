cmake_minimum_required(VERSION 3.22)
project(loshu VERSION 1.2.0 LANGUAGES C CXX
  DESCRIPTION "Build, verify, compare and search for magic squares")

option(BUILD_TESTING "Build the tests and the benchmark's programs" OFF)
option(LOSHU_QUICK "For the demo: optimize less, and leave out what needs the large libraries" OFF)
option(LOSHU_PYTHON_MODULE "Build the Python module, as the tests do" OFF)
option(LOSHU_WERROR "Treat warnings as errors" OFF)
option(LOSHU_UNITY "Compile many files as one unit, which is quicker" ON)
set(LOSHU_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${LOSHU_WERROR}>:-Werror>)
# GCC 12 reports overlapping copies inside std::string that cannot happen.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
if(LOSHU_SANITIZE)
  add_compile_options(-fsanitize=${LOSHU_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${LOSHU_SANITIZE})
endif()

# Of GCC's levels, this one compiles quickest.
set(least_optimized $<$<CONFIG:Release>:-Og>)
set(less_optimized_if_quick $<$<BOOL:${LOSHU_QUICK}>:${least_optimized}>)

# A symbol that is bound when first used would be bound again in every worker.
add_link_options(LINKER:-O1,--as-needed,-z,now)

# The build tree has the shape of an install, so both are found the same way from the program.
set(LOSHU_PLUGIN_DIR lib/loshu/plugins)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

# A unit takes up to 2 GiB to compile, so Ninja starts no more of them than fit.
cmake_host_system_information(RESULT mebibytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR units_at_once "(${mebibytes} + 500) / 2048")
if(units_at_once LESS 1)
  set(units_at_once 1)
endif()
set_property(GLOBAL PROPERTY JOB_POOLS units=${units_at_once})

# loshu_add_unit(TARGET FOLDER...) compiles the folders' sources as one unit, so that the headers and
# templates that they share are compiled once. Private names must therefore differ within a unit.
function(loshu_add_unit target)
  string(MAKE_C_IDENTIFIER ${ARGV1} unit)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
  if(LOSHU_UNITY)
    set_target_properties(${target} PROPERTIES
      UNITY_BUILD ON UNITY_BUILD_MODE GROUP JOB_POOL_COMPILE units)
  endif()
endfunction()

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)

if(BUILD_TESTING)
  # The module is built for the Python that runs its tests.
  find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
  get_filename_component(beside_pytest ${PYTEST} DIRECTORY)
  find_program(Python_EXECUTABLE python3 HINTS ${beside_pytest})
endif()

# All but the tests and the Python module. The target `loshu` is just the program.
add_custom_target(loshu_all)

# The host's units take the longest, so they start first.
add_subdirectory(host)
add_subdirectory(core)
add_subdirectory(plugins)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

install(DIRECTORY configs DESTINATION share/loshu)
# With the examples and sources that its pages link to.
install(DIRECTORY docs configs core plugins DESTINATION share/doc/loshu PATTERN internal EXCLUDE)
install(DIRECTORY tests/library DESTINATION share/doc/loshu/tests)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/loshu)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The loshu maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, python3, python3-numpy")
include(CPack)
