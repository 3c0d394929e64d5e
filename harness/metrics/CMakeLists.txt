add_library(headbench_metrics STATIC evidence.cpp path_kernels.cpp registry.cpp scorer.cpp tally.cpp)
target_link_libraries(headbench_metrics PUBLIC headbench_statistics PRIVATE hwy::hwy_contrib hwy::hwy)
