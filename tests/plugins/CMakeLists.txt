add_library(test_headers INTERFACE)
target_include_directories(test_headers INTERFACE .. ${PROJECT_SOURCE_DIR})

# The faulty head reads its fault from its file's name, so most faults are copies of one library.
set(HEADBENCH_PLUGIN_DIR ${CMAKE_CURRENT_BINARY_DIR}/faulty)
headbench_add_plugin(segfaults SOURCES faulty_head.cpp LIBRARIES ${CMAKE_DL_LIBS})
foreach(fault IN ITEMS
    aborts throws exits hangs exhausts_memory prints changes_rounding writes_contexts
    leaves_unwritten draws_nan stratifies shares_noise ignores_seed counts_threads
    misdeclares_batching crashes_loading wrong_abi nan_density zero_density)
  add_custom_command(TARGET segfaults POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:segfaults> ${HEADBENCH_PLUGIN_DIR}/${fault}.so)
endforeach()

# These two faults are in the linking.
headbench_add_plugin(lacks_dependency SOURCES faulty_head.cpp LIBRARIES ${CMAKE_DL_LIBS})
target_compile_definitions(lacks_dependency PRIVATE MISSING_FUNCTION=from_a_missing_library)
add_library(leaks_symbols MODULE faulty_head.cpp)
target_link_libraries(leaks_symbols PRIVATE headbench::abi ${CMAKE_DL_LIBS})
set_target_properties(leaks_symbols PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET default
                      LIBRARY_OUTPUT_DIRECTORY ${HEADBENCH_PLUGIN_DIR})

set(HEADBENCH_PLUGIN_DIR ${CMAKE_CURRENT_BINARY_DIR})
headbench_add_plugin(ramps SOURCES ramps.cpp)
headbench_add_plugin(long-ar SOURCES long_ar.cpp LIBRARIES test_headers)
headbench_add_plugin(wrong-gradient SOURCES wrong_gradient.cpp LIBRARIES headbench::nn test_headers)
headbench_add_plugin(wrong-truth SOURCES wrong_truth.cpp)
headbench_add_plugin(narrow SOURCES narrow.cpp LIBRARIES headbench::nn test_headers)
headbench_use_plugin_headers(segfaults lacks_dependency ramps long-ar wrong-gradient wrong-truth narrow)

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
