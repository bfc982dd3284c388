find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

pybind11_add_module(_native NO_EXTRAS)
loshu_add_unit(_native .)
target_link_libraries(_native PRIVATE loshu_host)
add_dependencies(_native loshu_all)

# The package finds the program and the plugins below itself. In the build tree those are links.
set(package ${PROJECT_BINARY_DIR}/python/loshu)
file(MAKE_DIRECTORY ${package})
set_target_properties(_native PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH "$ORIGIN/lib")
file(GLOB scripts CONFIGURE_DEPENDS loshu/*.py loshu/*.pyi loshu/py.typed)
foreach(script IN LISTS scripts)
  configure_file(${script} ${package}/ COPYONLY)
endforeach()
foreach(folder bin lib)
  file(CREATE_LINK ../../${folder} ${package}/${folder} SYMBOLIC)
endforeach()

install(TARGETS _native LIBRARY DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${scripts} DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
