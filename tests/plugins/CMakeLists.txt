add_library(test_headers INTERFACE)
target_include_directories(test_headers INTERFACE .. ${PROJECT_SOURCE_DIR})

set(HEADBENCH_PLUGIN_DIR ${CMAKE_CURRENT_BINARY_DIR}/faulty)
foreach(fault IN ITEMS
    segfaults aborts throws exits hangs exhausts_memory prints changes_rounding writes_contexts
    leaves_unwritten draws_nan stratifies shares_noise ignores_seed counts_threads
    misdeclares_batching crashes_loading wrong_abi lacks_dependency)
  headbench_add_plugin(${fault} SOURCES faulty_head.cpp)
  target_compile_definitions(${fault} PRIVATE FAULT="${fault}")
endforeach()
target_compile_definitions(lacks_dependency PRIVATE MISSING_FUNCTION=from_a_missing_library)

add_library(leaks_symbols MODULE faulty_head.cpp)
target_link_libraries(leaks_symbols PRIVATE headbench::abi)
target_compile_definitions(leaks_symbols PRIVATE FAULT="leaks_symbols")
set_target_properties(leaks_symbols PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET default
                      LIBRARY_OUTPUT_DIRECTORY ${HEADBENCH_PLUGIN_DIR})

set(HEADBENCH_PLUGIN_DIR ${CMAKE_CURRENT_BINARY_DIR})
headbench_add_plugin(ramps SOURCES ramps.cpp)
headbench_add_plugin(long-ar SOURCES long_ar.cpp LIBRARIES test_headers)
headbench_add_plugin(wrong-gradient SOURCES wrong_gradient.cpp LIBRARIES headbench::nn test_headers)
headbench_add_plugin(wrong-truth SOURCES wrong_truth.cpp)

# These see nothing of today's SDK, only the frozen headers beside them.
foreach(plugin IN ITEMS first_head first_dataset)
  add_library(${plugin} MODULE first_abi/${plugin}.c)
  target_link_libraries(${plugin} PRIVATE m)
  set_target_properties(${plugin} PROPERTIES
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/first_abi)
endforeach()

get_property(all_here DIRECTORY PROPERTY BUILDSYSTEM_TARGETS)
add_custom_target(test_plugins)
add_dependencies(test_plugins ${all_here})

headbench_add_plugin(narrow SOURCES narrow.cpp)
target_include_directories(narrow PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(narrow PRIVATE headbench::nn)
add_dependencies(test_plugins narrow)
