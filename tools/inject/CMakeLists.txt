jali_library(inject SOURCES campaign.cpp recording.cpp sweep.cpp targets.cpp LIBRARIES jali::runtime)
jali_test(inject SOURCES inject_test.cpp LIBRARIES jali::inject)
