jali_library(stress SOURCES campaign.cpp generator.cpp junit.cpp LIBRARIES jali::runtime)
jali_test(stress SOURCES stress_test.cpp LIBRARIES jali::stress)
