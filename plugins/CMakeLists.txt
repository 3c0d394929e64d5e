add_subdirectory(nn)

foreach(head IN ITEMS climatology seasonal-naive ets mse gaussian mdn student-t quantile
                      spline-flow flow-matching ddpm ddpm-joint)
  string(REPLACE - _ file ${head})
  headbench_add_plugin(${head} SOURCES ${head}/${file}.cpp LIBRARIES headbench::nn Boost::headers)
endforeach()

include(python/embed_bridge.cmake)
headbench_add_plugin(python SOURCES python/interpreter.cpp python/python.cpp
                     LIBRARIES headbench_common)
target_include_directories(python PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
set_target_properties(python PROPERTIES UNITY_BUILD ON)
