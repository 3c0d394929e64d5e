# Each folder uses only those before it.
add_library(headbench_nn STATIC
  core/parameters.cpp core/pass.cpp
  inputs/batch.cpp inputs/features.cpp inputs/framing.cpp inputs/history.cpp inputs/pattern.cpp
  inputs/step_features.cpp
  encoders/encoder.cpp
  training/gradient_check.cpp training/trainer.cpp
  forecasting/ensemble.cpp forecasting/examples.cpp forecasting/quantile_paths.cpp
  forecasting/strategy.cpp
  diffusion/denoiser.cpp diffusion/diffusion.cpp diffusion/levels.cpp diffusion/solver.cpp)
target_include_directories(headbench_nn PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           PRIVATE .)
# Otherwise choices between floats are not vectorised. No result changes.
target_compile_options(headbench_nn PRIVATE -fno-trapping-math)
target_link_libraries(headbench_nn PUBLIC headbench::sdk)
set_target_properties(headbench_nn PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_library(headbench::nn ALIAS headbench_nn)
