# Gives loshu::plugin (headers only), loshu::core (the verifier), loshu::methods (the installed
# methods too) and loshu_add_plugin().
include(${CMAKE_CURRENT_LIST_DIR}/loshuTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/loshuAddPlugin.cmake)
