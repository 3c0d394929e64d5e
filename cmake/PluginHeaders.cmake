# A plugin or a kernel is mostly the standard headers that it includes, so those are compiled once.
file(CONFIGURE OUTPUT plugin_headers.cpp CONTENT "")
add_library(plugin_headers OBJECT ${PROJECT_BINARY_DIR}/plugin_headers.cpp)
target_precompile_headers(plugin_headers PRIVATE
  <algorithm> <array> <atomic> <charconv> <cmath> <functional> <memory> <numbers> <numeric>
  <optional> <span> <stdexcept> <string> <vector>)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_precompile_headers(plugin_headers PRIVATE <immintrin.h>)
endif()

# headbench_use_plugin_headers(target...) passes over targets that have precompiled headers.
function(headbench_use_plugin_headers)
  foreach(target IN LISTS ARGN)
    get_target_property(own ${target} PRECOMPILE_HEADERS)
    get_target_property(reused ${target} PRECOMPILE_HEADERS_REUSE_FROM)
    if(NOT own AND NOT reused)
      target_precompile_headers(${target} REUSE_FROM plugin_headers)
    endif()
  endforeach()
endfunction()
