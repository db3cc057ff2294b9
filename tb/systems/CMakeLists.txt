# For `./dev linux` and `./dev pynq`.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_executable(stand_in_board EXCLUDE_FROM_ALL board.cpp)
target_link_libraries(stand_in_board PRIVATE jali::simulation jali_warnings)

add_executable(dump_core EXCLUDE_FROM_ALL linux/dump_core.cpp)
target_link_libraries(dump_core PRIVATE jali::driver jali_warnings)
target_include_directories(dump_core PRIVATE ${PROJECT_SOURCE_DIR})
