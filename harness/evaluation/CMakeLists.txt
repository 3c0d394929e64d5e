add_library(headbench_evaluation STATIC
  benchmark.cpp cell_runner.cpp environment.cpp independence.cpp plan.cpp progress.cpp run.cpp run_options.cpp saved_draws.cpp scoring.cpp
  suite.cpp task.cpp truth_file.cpp
  examples.cpp forecast.cpp loading.cpp overview.cpp)
target_link_libraries(headbench_evaluation
  PUBLIC headbench_host headbench_metrics headbench_store
  PRIVATE Boost::headers headbench::simd TBB::tbb tomlplusplus::tomlplusplus)
set_property(SOURCE environment.cpp PROPERTY COMPILE_DEFINITIONS
             HEADBENCH_VERSION="${PROJECT_VERSION}")
target_sources(headbench_evaluation PRIVATE gate_settings.cpp shard.cpp)
