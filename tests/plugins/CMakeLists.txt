add_custom_target(test_plugins)

set(HEADBENCH_PLUGIN_DIR ${CMAKE_CURRENT_BINARY_DIR}/faulty)
foreach(fault IN ITEMS
    segfaults aborts throws exits hangs exhausts_memory prints changes_rounding writes_contexts
    leaves_unwritten draws_nan stratifies shares_noise
    crashes_loading wrong_abi lacks_dependency)
  headbench_add_plugin(${fault} SOURCES faulty_head.cpp)
  target_compile_definitions(${fault} PRIVATE FAULT="${fault}")
  add_dependencies(test_plugins ${fault})
endforeach()
target_compile_definitions(lacks_dependency PRIVATE MISSING_FUNCTION=from_a_missing_library)

block()
  set(HEADBENCH_PLUGIN_DIR ${CMAKE_CURRENT_BINARY_DIR})
  headbench_add_plugin(ramps SOURCES ramps.cpp)
endblock()

set(HEADBENCH_PLUGIN_DIR ${CMAKE_CURRENT_BINARY_DIR})
headbench_add_plugin(long-ar SOURCES long_ar.cpp)
target_include_directories(long-ar PRIVATE ..)
add_dependencies(test_plugins long-ar)
