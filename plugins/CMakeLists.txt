add_subdirectory(nn)

foreach(head IN ITEMS climatology seasonal-naive ets mse gaussian mdn student-t quantile
                      spline-flow flow-matching ddpm ddpm-joint)
  string(REPLACE - _ file ${head})
  headbench_add_plugin(${head} SOURCES ${head}/${file}.cpp LIBRARIES headbench::nn Boost::headers)
endforeach()

include(python/embed_bridge.cmake)
add_library(python_bridge STATIC python/interpreter.cpp python/python_class.cpp)
target_link_libraries(python_bridge PUBLIC headbench::sdk headbench_common)
target_include_directories(python_bridge PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
set_target_properties(python_bridge PROPERTIES UNITY_BUILD ON CXX_VISIBILITY_PRESET hidden)
headbench_add_plugin(python SOURCES python/python.cpp LIBRARIES python_bridge)
