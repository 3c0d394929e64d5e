add_library(headbench_nn STATIC
  diffusion.cpp encoder.cpp forecaster.cpp gradient_check.cpp parameters.cpp pass.cpp rollout.cpp
  trainer.cpp inputs.cpp optimiser.cpp whole_horizon.cpp)
target_include_directories(headbench_nn PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(headbench_nn PUBLIC headbench::sdk)
add_library(headbench::nn ALIAS headbench_nn)
