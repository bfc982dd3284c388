find_package(hwy REQUIRED)
if(hwy_VERSION VERSION_LESS 1.0.3)
  message(FATAL_ERROR "loshu needs Highway 1.0.3 or later, as in Debian 12 and Ubuntu 24.04")
endif()
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)

add_library(loshu_plugin INTERFACE)
add_library(loshu::plugin ALIAS loshu_plugin)
target_include_directories(loshu_plugin INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
set_target_properties(loshu_plugin PROPERTIES EXPORT_NAME plugin)

# The part that even a quick build optimizes in full.
add_library(loshu_verifier OBJECT)
loshu_add_unit(loshu_verifier src src/properties src/verify src/scan)
# Highway includes this file again for each instruction set.
set_source_files_properties(src/scan/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Only Highway's headers: kernels.cpp says why.
target_include_directories(loshu_verifier SYSTEM PRIVATE
  $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)

# Shared, with private dependencies, so that its users need none of them to build.
add_library(loshu_core SHARED $<TARGET_OBJECTS:loshu_verifier>)
add_library(loshu::core ALIAS loshu_core)
loshu_add_unit(loshu_core src/read src/search src/write)
target_compile_options(loshu_core PRIVATE ${less_optimized_if_quick})
target_link_options(loshu_core PRIVATE LINKER:-Bsymbolic-functions)

foreach(target loshu_verifier loshu_core)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_include_directories(${target} PRIVATE src)
  target_link_libraries(${target}
    PUBLIC loshu::plugin
    PRIVATE Boost::headers fmt::fmt PNG::PNG Threads::Threads ${CMAKE_DL_LIBS})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
endforeach()
set_target_properties(loshu_core PROPERTIES
  EXPORT_NAME core
  OUTPUT_NAME loshu
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# lib/loshu/NAME.so, which the core loads only when it is needed.
function(loshu_add_module name)
  add_library(loshu_${name} MODULE)
  loshu_add_unit(loshu_${name} ../${name})
  target_include_directories(loshu_${name} PRIVATE ../src)
  target_link_libraries(loshu_${name} PRIVATE loshu::plugin)
  target_compile_options(loshu_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  set_target_properties(loshu_${name} PROPERTIES
    PREFIX ""
    OUTPUT_NAME ${name}
    VISIBILITY_INLINES_HIDDEN ON
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/loshu)
  install(TARGETS loshu_${name} LIBRARY DESTINATION lib/loshu)
  add_dependencies(loshu_all loshu_${name})
endfunction()
if(NOT LOSHU_QUICK)
  add_subdirectory(gecode)
  add_subdirectory(raster)
  add_subdirectory(workbook)
endif()

include(cmake/loshuAddPlugin.cmake)

include(CMakePackageConfigHelpers)
set(package_dir lib/cmake/loshu)
set(built_package ${PROJECT_BINARY_DIR}/${package_dir})
configure_file(cmake/loshuConfig.cmake ${built_package}/loshuConfig.cmake COPYONLY)
configure_file(cmake/loshuAddPlugin.cmake ${built_package}/loshuAddPlugin.cmake COPYONLY)
foreach(name loshu.pc loshu-c.pc)
  configure_file(cmake/${name}.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/${name} @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/lib/pkgconfig/${name} DESTINATION lib/pkgconfig)
endforeach()
write_basic_package_version_file(${built_package}/loshuConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)

install(TARGETS loshu_core loshu_plugin EXPORT loshuTargets LIBRARY DESTINATION lib)
export(EXPORT loshuTargets NAMESPACE loshu:: FILE ${built_package}/loshuTargets.cmake)
install(EXPORT loshuTargets NAMESPACE loshu:: DESTINATION ${package_dir})
install(FILES cmake/loshuConfig.cmake cmake/loshuAddPlugin.cmake
  ${built_package}/loshuConfigVersion.cmake DESTINATION ${package_dir})
install(DIRECTORY include/ DESTINATION include PATTERN internal EXCLUDE)
