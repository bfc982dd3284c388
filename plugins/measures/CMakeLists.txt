# The measures have a folder of their own, which loshu reads only when one is wanted: FLINT is slow
# to load.
function(add_measure name)
  set(destination ${LOSHU_PLUGIN_DIR}/measures)
  loshu_add_plugin(${name} ${name}.cpp)
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${destination})
  install(TARGETS ${name} LIBRARY DESTINATION ${destination})
  add_dependencies(loshu_all ${name})
endfunction()

add_measure(water)

if(NOT LOSHU_QUICK)
  find_path(FLINT_INCLUDE_DIR flint/fmpz_mat.h REQUIRED)
  find_library(FLINT_LIBRARY flint REQUIRED)
  find_library(GMP_LIBRARY gmp REQUIRED)
  foreach(name rank determinant)
    add_measure(${name})
    target_include_directories(${name} SYSTEM PRIVATE ${FLINT_INCLUDE_DIR})
    target_link_libraries(${name} PRIVATE ${FLINT_LIBRARY} ${GMP_LIBRARY})
  endforeach()
endif()
