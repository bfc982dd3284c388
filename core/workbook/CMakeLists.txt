find_package(pugixml REQUIRED)
# libzip's own CMake package asks for its command-line tools too.
find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

loshu_add_module(workbook)
target_include_directories(loshu_workbook SYSTEM PRIVATE ${ZIP_INCLUDE_DIR})
target_link_libraries(loshu_workbook PRIVATE pugixml::pugixml ${ZIP_LIBRARY})
