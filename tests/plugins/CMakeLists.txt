# Each test plugin gets a folder of its own, so that a test can load just those it wants.
function(add_test_plugin name)
  loshu_add_plugin(test-${name} ${ARGN})
  target_compile_definitions(test-${name} PRIVATE NAME="${name}")
  set_target_properties(test-${name} PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
endfunction()

foreach(fault
    wrong-abi crashes-loading hangs-loading crashes hangs exits prints-forever chatty eats-memory
    writes-nothing overruns repeats-value breaks-diagonal false-claim wrong-from-50 keeps-state
    overflows changes-each-time own-base declines-late fails-when-asked mirrors-siamese hostile
    slow-and-silent slow-with-progress slow-to-answer tires wrong-when-wide starts-at-zero
    wrong-at-threes crashes-at-threes keeps-first-order needs-first-job shares-order)
  add_test_plugin(${fault} faulty.c)
endforeach()
foreach(habit
    forks forks-loading forges-reply a-late-crash hangs-when-asked leaks leaks-files closes-files
    leaves-thread starts-daemon blocks-signals waits waits-wrong counts-runs crashes-if-told
    keeps-log)
  add_test_plugin(${habit} unruly.c)
endforeach()
target_compile_definitions(test-waits-wrong PRIVATE METHOD="waits")  # a later build of it
foreach(disguise shifted-ultramagic medjig)
  add_test_plugin(${disguise} disguises.c)
endforeach()
foreach(story tells-tricks tells-nothing wrong-ending small-ending huge-stage endless-stages
    early-stage)
  add_test_plugin(${story} stories.c)
endforeach()
foreach(quirk
    measure-crashes measure-hangs measure-declines gives-nothing gives-nan gives-words gives-huge
    counts-calls reads-file)
  add_test_plugin(${quirk} measures.c)
endforeach()
add_test_plugin(past-base past_base.cpp)
add_test_plugin(crossed crossed.cpp)
add_test_plugin(throws throws.cpp)
add_test_plugin(stepwise stepwise.cpp)

add_library(bad_disk MODULE bad_disk.c)

# Built against the frozen headers of their releases, and never against the current one.
add_test_plugin(frozen frozen.c)
target_include_directories(test-frozen BEFORE PRIVATE abi-1.0)
add_test_plugin(frozen-1-1 frozen_1_1.c)
target_include_directories(test-frozen-1-1 BEFORE PRIVATE abi-1.1)

add_library(abi_layout OBJECT abi_layout.c)
target_link_libraries(abi_layout PRIVATE loshu::plugin)
set_target_properties(abi_layout PROPERTIES C_EXTENSIONS OFF)

# So that the templates of `plugin new` meet the same warnings and linters as all else.
set(scaffold ${PROJECT_SOURCE_DIR}/host/resources/scaffold)
add_library(scaffold OBJECT ${scaffold}/method.c ${scaffold}/method.cpp
  ${scaffold}/measure.c ${scaffold}/measure.cpp ${scaffold}/array.c ${scaffold}/array.cpp)
target_link_libraries(scaffold PRIVATE loshu::plugin)
