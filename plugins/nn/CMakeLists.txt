add_library(headbench_nn STATIC
  denoiser.cpp diffusion.cpp encoder.cpp forecaster.cpp gradient_check.cpp gru.cpp inputs.cpp
  levels.cpp optimiser.cpp parameters.cpp pass.cpp rollout.cpp solver.cpp trainer.cpp
  whole_horizon.cpp)
target_include_directories(headbench_nn PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(headbench_nn PUBLIC headbench::sdk)
add_library(headbench::nn ALIAS headbench_nn)
