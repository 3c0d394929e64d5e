add_library(headbench_exchange STATIC export.cpp manifest.cpp score.cpp)
target_link_libraries(headbench_exchange
  PUBLIC headbench_evaluation
  PRIVATE nlohmann_json::nlohmann_json TBB::tbb)
