file(READ published.json json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS published.json)
file(CONFIGURE OUTPUT generated/published_json.hpp @ONLY
     CONTENT "#pragma once\n\ninline constexpr auto kJson = R\"jali(@json@)jali\";\n")

jali_library(published SOURCES published.cpp)
target_include_directories(jali_published PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(jali_published PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(jali_published PRIVATE -O0) # the parser is slow to optimise, and runs once
