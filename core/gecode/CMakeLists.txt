add_library(gecode INTERFACE)
find_path(GECODE_INCLUDE_DIR gecode/int.hh REQUIRED)
foreach(part search int kernel support)
  find_library(GECODE_${part} gecode${part} REQUIRED)
  target_link_libraries(gecode INTERFACE ${GECODE_${part}})
endforeach()
target_include_directories(gecode SYSTEM INTERFACE ${GECODE_INCLUDE_DIR})
target_link_libraries(gecode INTERFACE Threads::Threads)

# A library of its own, which src/search/gecode.cpp loads when a search first needs it.
add_library(loshu_gecode MODULE cursor.cpp)
target_include_directories(loshu_gecode PRIVATE ../src)
target_link_libraries(loshu_gecode PRIVATE loshu::plugin gecode)
target_compile_options(loshu_gecode PRIVATE $<$<CONFIG:Release>:-O1>)
if(LOSHU_SANITIZE)
  # That check needs type information which Gecode's libraries hide.
  target_compile_options(loshu_gecode PRIVATE -fno-sanitize=vptr)
endif()
set_target_properties(loshu_gecode PROPERTIES
  PREFIX ""
  OUTPUT_NAME gecode
  VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/loshu)
install(TARGETS loshu_gecode LIBRARY DESTINATION lib/loshu)
add_dependencies(loshu_core loshu_gecode)
