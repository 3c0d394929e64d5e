# headbench_add_plugin(NAME SOURCES file... [LIBRARIES target...])
# Builds NAME.so, in HEADBENCH_PLUGIN_DIR where that is set.
function(headbench_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 plugin "" "" "SOURCES;LIBRARIES")
  add_library(${name} MODULE ${plugin_SOURCES})
  target_link_libraries(${name} PRIVATE headbench::sdk ${plugin_LIBRARIES})
  # Without a build type CMake does not optimise, and the plugin would be timed unfairly.
  target_compile_options(${name} PRIVATE $<$<CONFIG:>:-O3> -fno-math-errno)
  # Hidden visibility alone would still export the standard library's templates.
  target_link_options(${name} PRIVATE
                      "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden
                        LIBRARY_OUTPUT_DIRECTORY "${HEADBENCH_PLUGIN_DIR}")
  set_property(GLOBAL APPEND PROPERTY HEADBENCH_PLUGINS ${name})
endfunction()
