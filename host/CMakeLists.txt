find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)  # before 0.8
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

# The templates under resources/ become strings in the program.
file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/resources resources/*)
foreach(name IN LISTS resources)
  file(READ resources/${name} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS resources/${name})
  string(APPEND entries "{\"${name}\", R\"resource(${text})resource\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/resources.inc CONTENT "@entries@" @ONLY)

# No cell passes through the host's own loops, so it trades speed for a quicker build.
add_compile_options($<$<CONFIG:Release>:-O1>)

# The layers that run and store jobs.
add_library(loshu_jobs OBJECT)
loshu_add_unit(loshu_jobs
  support model loader json worker config scheduler results squares runner summary)
target_compile_options(loshu_jobs PRIVATE ${less_optimized_if_quick})
target_include_directories(loshu_jobs PUBLIC .)
target_compile_definitions(loshu_jobs
  PUBLIC LOSHU_VERSION="${PROJECT_VERSION}" LOSHU_PLUGIN_DIR="${LOSHU_PLUGIN_DIR}")
target_link_libraries(loshu_jobs
  PUBLIC loshu::core Boost::headers fmt::fmt
  PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson yaml-cpp::yaml-cpp)

# The whole host. Its headers are not installed, and may change in any release. The upper layers
# mostly put things into words, so they are optimized even less. The lower ones are linked first,
# since the linker keeps the first copy of each template.
add_library(loshu_host STATIC)
loshu_add_unit(loshu_host document check display report commands cli)
target_compile_options(loshu_host PRIVATE ${least_optimized})
target_include_directories(loshu_host PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(loshu_host SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
target_link_libraries(loshu_host INTERFACE $<TARGET_OBJECTS:loshu_jobs>
  PUBLIC loshu_jobs PRIVATE Boost::program_options)

set_target_properties(loshu_jobs loshu_host PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_executable(loshu main.cpp)
target_link_libraries(loshu PRIVATE loshu_host)
set_target_properties(loshu PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
  INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS loshu RUNTIME DESTINATION bin)

# <loshu/methods.hpp>. It is shared, so that its users need none of the host's libraries to build.
add_library(loshu_methods SHARED methods/methods.cpp)
add_library(loshu::methods ALIAS loshu_methods)
target_link_libraries(loshu_methods PUBLIC loshu::core PRIVATE loshu_jobs)
set_target_properties(loshu_methods PROPERTIES
  EXPORT_NAME methods
  OUTPUT_NAME loshu-methods
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  INSTALL_RPATH "$ORIGIN")
install(TARGETS loshu_methods EXPORT loshuTargets LIBRARY DESTINATION lib)

# The program writes its own man page, which lists the methods. So a cross-build has none.
if(NOT CMAKE_CROSSCOMPILING)
  set(man_folder ${PROJECT_BINARY_DIR}/share/man/man1)
  add_custom_command(OUTPUT ${man_folder}/loshu.1
    COMMAND ${CMAKE_COMMAND} -E make_directory ${man_folder}
    COMMAND loshu --write-man-page ${man_folder}/loshu.1
    DEPENDS loshu $<TARGET_PROPERTY:loshu_all,METHODS>)
  add_custom_target(man_page ALL DEPENDS ${man_folder}/loshu.1)
  add_dependencies(loshu_all man_page)
  install(FILES ${man_folder}/loshu.1 DESTINATION share/man/man1)
endif()
add_dependencies(loshu_all loshu loshu_methods)

install(FILES resources/shell/loshu.bash DESTINATION share/bash-completion/completions RENAME loshu)
# Debian's zsh looks in the first under /usr, and in the second under /usr/local.
foreach(folder vendor-completions site-functions)
  install(FILES resources/shell/loshu.zsh DESTINATION share/zsh/${folder} RENAME _loshu)
endforeach()

if(LOSHU_PYTHON_MODULE OR (BUILD_TESTING AND NOT CMAKE_CROSSCOMPILING))
  add_subdirectory(python)
endif()
