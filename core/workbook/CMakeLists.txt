find_package(pugixml REQUIRED)
# libzip's own CMake package asks for its command-line tools too.
find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

# A library of its own, which src/read/workbook.cpp loads only to read a workbook.
add_library(loshu_workbook MODULE)
loshu_add_unit(loshu_workbook ../workbook)
target_include_directories(loshu_workbook PRIVATE ../src)
target_include_directories(loshu_workbook SYSTEM PRIVATE ${ZIP_INCLUDE_DIR})
target_link_libraries(loshu_workbook PRIVATE loshu::plugin pugixml::pugixml ${ZIP_LIBRARY})
target_compile_options(loshu_workbook PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(loshu_workbook PROPERTIES
  PREFIX ""
  OUTPUT_NAME workbook
  VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/loshu)
install(TARGETS loshu_workbook LIBRARY DESTINATION lib/loshu)
add_dependencies(loshu_core loshu_workbook)
