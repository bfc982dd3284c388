# Every folder but bridges/, common/ and measures/ is one method. They are built as a stranger's
# would be.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM folders CMakeLists.txt bridges common measures)
set_property(TARGET loshu_all PROPERTY METHODS ${folders})

set(with_core external random)

foreach(name IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c ${name}/*.cpp)
  loshu_add_plugin(${name} ${sources})
  target_include_directories(${name} PRIVATE .)
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${LOSHU_PLUGIN_DIR})
  install(TARGETS ${name} LIBRARY DESTINATION ${LOSHU_PLUGIN_DIR})
  add_dependencies(loshu_all ${name})
  if(NOT sources MATCHES "\\.c(;|$)" AND NOT name IN_LIST with_core)
    list(APPEND alike ${name})
  endif()
endforeach()

# Most of a C++ method's compile time goes on its headers, so the methods share one compiled copy.
# That needs equal flags, which CMake's <name>_EXPORTS would spoil.
set_target_properties(${alike} PROPERTIES DEFINE_SYMBOL "")
list(REMOVE_ITEM alike siamese)
target_precompile_headers(siamese PRIVATE <loshu/plugin.hpp>)
foreach(name IN LISTS alike)
  target_precompile_headers(${name} REUSE_FROM siamese)
endforeach()

# For the two plugins that start programs.
add_library(command_files OBJECT common/command_files.cpp)
target_compile_features(command_files PRIVATE cxx_std_20)
target_compile_options(command_files PRIVATE ${least_optimized})
target_include_directories(command_files PUBLIC .)
target_link_libraries(command_files PRIVATE Boost::headers)
set_target_properties(command_files PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden)

target_link_libraries(external PRIVATE command_files loshu::core Boost::headers)
target_link_libraries(random PRIVATE loshu::core)
# The core does their work.
foreach(name IN LISTS with_core)
  target_compile_options(${name} PRIVATE ${least_optimized})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${LOSHU_UNITY} INSTALL_RPATH "$ORIGIN/../..")
endforeach()

add_subdirectory(bridges/py)
add_subdirectory(measures)
