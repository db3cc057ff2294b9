option(JALI_FUZZ "Build the fuzzer, which needs Clang" OFF)

# Compiled in every build with tests, so that it cannot rot.
if(BUILD_TESTING OR JALI_FUZZ)
  add_library(jali_fuzz_targets OBJECT targets.cpp)
  target_link_libraries(jali_fuzz_targets PUBLIC jali::kat jali::driver PRIVATE jali_warnings)
endif()

if(JALI_FUZZ)
  add_executable(jali_fuzz)
  target_link_libraries(jali_fuzz PRIVATE jali_fuzz_targets)
  target_link_options(jali_fuzz PRIVATE -fsanitize=fuzzer)
endif()
