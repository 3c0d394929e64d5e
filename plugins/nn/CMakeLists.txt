# Each folder uses only those before it.
add_library(headbench_nn STATIC
  core/parameters.cpp core/pass.cpp
  encoders/encoder.cpp encoders/inputs.cpp
  training/gradient_check.cpp training/trainer.cpp
  forecasting/model.cpp forecasting/strategy.cpp
  diffusion/denoiser.cpp diffusion/diffusion.cpp diffusion/levels.cpp diffusion/solver.cpp)
target_include_directories(headbench_nn PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(headbench_nn PUBLIC headbench::sdk)
set_target_properties(headbench_nn PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_library(headbench::nn ALIAS headbench_nn)
