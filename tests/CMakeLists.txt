add_subdirectory(plugins)

# Tests and benchmarks may reach inside the core library.
add_library(loshu_internals INTERFACE)
target_include_directories(loshu_internals INTERFACE ${PROJECT_SOURCE_DIR}/core/src .)
target_link_libraries(loshu_internals INTERFACE loshu_host)
target_compile_definitions(loshu_internals INTERFACE
  LOSHU_BUILT_PLUGINS="${PROJECT_BINARY_DIR}/${LOSHU_PLUGIN_DIR}"
  LOSHU_TEST_PLUGINS="${CMAKE_CURRENT_BINARY_DIR}/plugins"
  LOSHU_PROGRAM="$<TARGET_FILE:loshu>"
  LOSHU_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

find_package(Catch2 REQUIRED)
add_executable(unit_tests)
loshu_add_unit(unit_tests unit)
target_link_libraries(unit_tests PRIVATE loshu_internals Catch2::Catch2WithMain)
target_compile_options(unit_tests PRIVATE -O0)
add_dependencies(unit_tests loshu_all)
add_test(NAME unit COMMAND unit_tests)
# Some plugins crash on purpose, and a sanitizer's report would take the place of their last words.
set_tests_properties(unit PROPERTIES ENVIRONMENT ASAN_OPTIONS=handle_segv=0)

add_executable(run_plan library/run_plan.cpp)
target_link_libraries(run_plan PRIVATE loshu_internals)
target_compile_options(run_plan PRIVATE -O0)

file(GLOB suites CONFIGURE_DEPENDS e2e/test_*.py)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  string(REPLACE "test_" "" name ${name})
  add_test(NAME ${name} COMMAND ${PYTEST} -q -rs -p no:cacheprovider ${suite})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "LOSHU_BUILD=${PROJECT_BINARY_DIR};LOSHU_SANITIZED=${LOSHU_SANITIZE};PYTHONDONTWRITEBYTECODE=1")
endforeach()
if(LOSHU_SANITIZE MATCHES address)
  # Python is not built with the sanitizer, whose runtime must be loaded first.
  foreach(runtime libasan.so libstdc++.so)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${runtime}
      OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
    string(APPEND runtimes "${path}:")
  endforeach()
  set_property(TEST module module_functions module_fractions module_shapes
    APPEND PROPERTY ENVIRONMENT
    LD_PRELOAD=${runtimes} ASAN_OPTIONS=detect_leaks=0)
endif()
set_tests_properties(browser printing PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED[^\n]*no Chromium")

# Only for the linter: the tests build these as a stranger would.
add_library(consumer OBJECT EXCLUDE_FROM_ALL consumer/consumer.cpp library/open_method.cpp)
target_link_libraries(consumer PRIVATE loshu::core)

add_executable(bench_plain EXCLUDE_FROM_ALL bench/plain.cpp)
add_executable(bench_ceiling EXCLUDE_FROM_ALL bench/ceiling.cpp)
target_link_libraries(bench_ceiling PRIVATE loshu_internals)
add_executable(bench_gecode EXCLUDE_FROM_ALL bench/gecode_peer.cpp)
target_link_libraries(bench_gecode PRIVATE gecode)

# With Clang and -DLOSHU_SANITIZE=address,undefined,fuzzer-no-link.
foreach(reader squares config)
  add_executable(fuzz_${reader} EXCLUDE_FROM_ALL fuzz/${reader}.cpp)
  target_link_libraries(fuzz_${reader} PRIVATE loshu_internals)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
endforeach()
