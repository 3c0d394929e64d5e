add_library(headbench_host STATIC
  catalog.cpp channel.cpp child_process.cpp dataset_service.cpp head_service.cpp library.cpp
  plugin_instance.cpp processor_time.cpp serve.cpp service.cpp settings.cpp spec.cpp worker.cpp
  covariates.cpp)
target_link_libraries(headbench_host
  PUBLIC headbench_common headbench::abi
  PRIVATE Boost::headers cereal::cereal TBB::tbb ${CMAKE_DL_LIBS})
target_compile_definitions(headbench_host PRIVATE BOOST_DLL_USE_STD_FS)
