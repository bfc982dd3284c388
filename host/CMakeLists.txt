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

# Every layer but the front ends. Its headers are not installed, and may change in any release.
add_library(loshu_host STATIC)
loshu_add_unit(loshu_host model json config results runner)
loshu_add_unit(loshu_host document summary display report commands)
loshu_add_unit(loshu_host support loader worker scheduler squares check)
target_include_directories(loshu_host PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(loshu_host SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
target_compile_definitions(loshu_host PUBLIC LOSHU_VERSION="${PROJECT_VERSION}")
target_link_libraries(loshu_host
  PUBLIC loshu::core Boost::headers fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE simdjson::simdjson yaml-cpp::yaml-cpp)
set_target_properties(loshu_host PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_executable(loshu)
loshu_add_unit(loshu cli)
target_compile_definitions(loshu PRIVATE LOSHU_PLUGIN_DIR="${LOSHU_PLUGIN_DIR}")
target_link_libraries(loshu PRIVATE loshu_host Boost::program_options)
set_target_properties(loshu PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
  INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS loshu RUNTIME DESTINATION bin)

# <loshu/methods.hpp>. It is shared, so that its users need none of the host's libraries to build.
add_library(loshu_methods SHARED methods/methods.cpp)
add_library(loshu::methods ALIAS loshu_methods)
target_compile_definitions(loshu_methods PRIVATE LOSHU_PLUGIN_DIR="${LOSHU_PLUGIN_DIR}")
target_link_libraries(loshu_methods PUBLIC loshu::core PRIVATE loshu_host)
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

# The program writes its own man page, so a cross-build has none.
if(NOT CMAKE_CROSSCOMPILING)
  set(man_folder ${PROJECT_BINARY_DIR}/share/man/man1)
  add_custom_command(TARGET loshu POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E make_directory ${man_folder}
    COMMAND loshu --write-man-page ${man_folder}/loshu.1)
  install(FILES ${man_folder}/loshu.1 DESTINATION share/man/man1)
endif()

install(FILES resources/shell/loshu.bash DESTINATION share/bash-completion/completions RENAME loshu)
# Debian's zsh looks in the first under /usr, and in the second under /usr/local.
foreach(folder vendor-completions site-functions)
  install(FILES resources/shell/loshu.zsh DESTINATION share/zsh/${folder} RENAME _loshu)
endforeach()

if(LOSHU_PYTHON_MODULE OR (BUILD_TESTING AND NOT CMAKE_CROSSCOMPILING))
  add_subdirectory(python)
endif()
