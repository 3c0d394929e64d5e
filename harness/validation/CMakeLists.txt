add_library(headbench_validation STATIC dataset_checks.cpp exports.cpp head_checks.cpp)
target_link_libraries(headbench_validation PUBLIC headbench_evaluation PRIVATE headbench::simd)
