add_library(headbench_store STATIC cell.cpp examples.cpp schema.cpp sqlite.cpp store.cpp)
target_link_libraries(headbench_store
  PUBLIC headbench_common
  PRIVATE nlohmann_json::nlohmann_json SQLite::SQLite3)
target_sources(headbench_store PRIVATE merge.cpp nights.cpp)
