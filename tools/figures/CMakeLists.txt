# The parts of the page generator that need the C++ libraries.
foreach(tool draw_charts time_resident_keys)
  add_executable(${tool} ${tool}.cpp)
  set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${tool} PRIVATE -O0) # the work is in the libraries
  target_link_libraries(${tool} PRIVATE jali::runtime nlohmann_json::nlohmann_json jali_warnings)
endforeach()
