add_library(headbench_evaluation STATIC
  benchmark.cpp cell_runner.cpp crew.cpp environment.cpp examples.cpp forecast.cpp gate_settings.cpp
  independence.cpp loading.cpp overview.cpp plan.cpp progress.cpp run.cpp run_options.cpp
  saved_draws.cpp scoring.cpp shard.cpp suite.cpp task.cpp truth_file.cpp)
target_link_libraries(headbench_evaluation
  PUBLIC headbench_host headbench_metrics headbench_store
  PRIVATE Boost::headers headbench::simd TBB::tbb tomlplusplus::tomlplusplus)
set_property(SOURCE environment.cpp PROPERTY COMPILE_DEFINITIONS
             HEADBENCH_VERSION="${PROJECT_VERSION}")
