jali_test(checker SOURCES onlooker.cpp random_source.cpp range_test.cpp soundness_test.cpp LIBRARIES jali::runtime)
set_source_files_properties(onlooker.cpp PROPERTIES COMPILE_OPTIONS -O1)
