# For `./dev verilog --check`.
add_executable(icarus_host EXCLUDE_FROM_ALL host.c)
target_link_libraries(icarus_host PRIVATE jali::images jali_warnings)
