# Cairo has no CMake package.
find_path(CAIRO_INCLUDE_DIR cairo.h PATH_SUFFIXES cairo REQUIRED)
find_library(CAIRO_LIBRARY cairo REQUIRED)

loshu_add_module(raster)
target_include_directories(loshu_raster SYSTEM PRIVATE ${CAIRO_INCLUDE_DIR})
target_link_libraries(loshu_raster PRIVATE ${CAIRO_LIBRARY})
