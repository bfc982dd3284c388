# The measures have a folder of their own, which loshu reads only when one is wanted: FLINT is slow
# to load.
set(destination ${LOSHU_PLUGIN_DIR}/measures)
foreach(name rank determinant water)
  loshu_add_plugin(${name} ${name}.cpp)
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${destination})
  install(TARGETS ${name} LIBRARY DESTINATION ${destination})
  add_dependencies(loshu ${name})
endforeach()

find_path(FLINT_INCLUDE_DIR flint/fmpz_mat.h REQUIRED)
find_library(FLINT_LIBRARY flint REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
foreach(name rank determinant)
  target_include_directories(${name} SYSTEM PRIVATE ${FLINT_INCLUDE_DIR})
  target_link_libraries(${name} PRIVATE ${FLINT_LIBRARY} ${GMP_LIBRARY})
endforeach()
