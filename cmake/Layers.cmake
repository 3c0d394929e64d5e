# A layer is a folder that builds as one library, and may use only the layers added before it.

# Compiled once, for every layer that is built with the same optimisation.
add_library(headbench_prelude OBJECT ${CMAKE_CURRENT_LIST_DIR}/prelude.cpp)
target_link_libraries(headbench_prelude PUBLIC fmt::fmt)
target_compile_options(headbench_prelude PUBLIC $<$<CONFIG:Release>:-O1>)
target_precompile_headers(headbench_prelude PRIVATE
  <algorithm> <chrono> <cmath> <filesystem> <fstream> <functional> <future> <map> <memory>
  <optional> <set> <span> <sstream> <variant> <vector> <fmt/format.h> <fmt/ranges.h>)

# headbench_add_layer(FOLDER [HOT] [APART file...] [EMBED file...] [LIBRARIES target...])
# harness/worker/child becomes headbench_worker_child, and reports/page headbench_reports_page.
#   HOT    its loops show in a run's time; the others take a moment at any level, and build sooner
#   APART  these are compiled each on its own, and the rest as one unit
#   EMBED  page.css becomes the text page_css in "embedded/page.css.h"
function(headbench_add_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer HOT "" "APART;EMBED;LIBRARIES")
  get_filename_component(folder ${folder} ABSOLUTE)
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${folder})
  string(REGEX REPLACE "^harness/" "" name ${path})
  string(MAKE_C_IDENTIFIER headbench_${name} target)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.?pp ${folder}/formulas/*.hpp)

  set(used)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"(harness|reports)/")
    foreach(line IN LISTS includes)
      string(REGEX REPLACE "^#include \"(harness/)?(.*)/.*" "\\2" other ${line})
      string(MAKE_C_IDENTIFIER headbench_${other} other)
      if(other MATCHES "^${target}(_formulas)?$")
        continue()
      elseif(NOT TARGET ${other})
        message(FATAL_ERROR "${file} uses a later layer than its own: ${line}")
      endif()
      list(APPEND used ${other})
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES used)

  if(NOT sources)
    add_library(${target} INTERFACE)
    target_include_directories(${target} INTERFACE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${target} INTERFACE ${used} ${layer_LIBRARIES})
    return()
  endif()
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PUBLIC ${used} fmt::fmt ${layer_LIBRARIES})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  list(TRANSFORM layer_APART PREPEND ${folder}/)
  set_property(SOURCE ${layer_APART} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  if(NOT layer_HOT)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    target_precompile_headers(${target} REUSE_FROM headbench_prelude)
  endif()

  foreach(file IN LISTS layer_EMBED)
    file(READ ${folder}/${file} text)
    get_filename_component(file_name ${file} NAME)
    string(MAKE_C_IDENTIFIER ${file_name} constant)
    file(CONFIGURE OUTPUT embedded/${file_name}.h @ONLY
         CONTENT "inline constexpr const char* @constant@ = R\"text(\n@text@)text\";\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${file})
  endforeach()
endfunction()
