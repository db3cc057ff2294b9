# The netlist's simulator, which only `./dev asic` builds.
add_executable(count_switching EXCLUDE_FROM_ALL circuit.cpp main.cpp ../cli/workload.cpp)
set_target_properties(count_switching PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(count_switching PRIVATE jali::runtime jali::reference jali::stress
                                              nlohmann_json::nlohmann_json jali_warnings)
