add_subdirectory(nn)

headbench_add_plugin(climatology SOURCES climatology/climatology.cpp)
headbench_add_plugin(mse SOURCES mse/mse.cpp LIBRARIES headbench::nn)
headbench_add_plugin(gaussian SOURCES gaussian/gaussian.cpp LIBRARIES headbench::nn)
headbench_add_plugin(mdn SOURCES mdn/mdn.cpp LIBRARIES headbench::nn)
headbench_add_plugin(student-t SOURCES student-t/student_t.cpp LIBRARIES headbench::nn Boost::headers)
headbench_add_plugin(spline-flow SOURCES spline-flow/spline_flow.cpp LIBRARIES headbench::nn)
headbench_add_plugin(flow-matching SOURCES flow-matching/flow_matching.cpp LIBRARIES headbench::nn)
headbench_add_plugin(ddpm SOURCES ddpm/ddpm.cpp LIBRARIES headbench::nn)

add_library(ddpm_joint_model STATIC ddpm-joint/ddpm_joint.cpp ddpm-joint/joint_denoiser.cpp)
target_link_libraries(ddpm_joint_model PUBLIC headbench::nn)
headbench_add_plugin(ddpm-joint SOURCES ddpm-joint/plugin.cpp LIBRARIES ddpm_joint_model)

headbench_add_plugin(quantile SOURCES quantile/quantile.cpp LIBRARIES headbench::nn)
headbench_add_plugin(seasonal-naive SOURCES seasonal-naive/seasonal_naive.cpp)

include(python/embed_bridge.cmake)
headbench_add_plugin(python SOURCES python/interpreter.cpp python/python.cpp LIBRARIES fmt::fmt)
target_include_directories(python PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
