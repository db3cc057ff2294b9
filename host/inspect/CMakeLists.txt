find_package(nlohmann_json REQUIRED)

jali_library(inspect
  SOURCES condition.cpp debugger.cpp inspector.cpp locations.cpp names.cpp profile.cpp request.cpp
          timeline.cpp trace.cpp
  LIBRARIES jali::runtime fmt::fmt)
target_link_libraries(jali_inspect PRIVATE nlohmann_json::nlohmann_json)
