jali_library(isa SOURCES build.cpp isa.cpp)
jali_test(isa SOURCES isa_test.cpp LIBRARIES jali::isa)
add_subdirectory(tests)

if(BUILD_TESTING)
  add_test(NAME generated-files-are-current COMMAND Python3::Interpreter -B -m isa.generator --check
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
