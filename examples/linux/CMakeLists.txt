if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_executable(jali-sign files.c jali_sign.c signals.c)
set_target_properties(jali-sign PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_definitions(jali-sign PRIVATE WITH_MODEL) # a board does without it, and without C++
target_compile_options(jali-sign PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
target_link_options(jali-sign PRIVATE LINKER:--gc-sections) # drops the images that it does not use
target_link_libraries(jali-sign PRIVATE jali::images jali::simulation)
