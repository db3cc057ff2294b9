find_package(nlohmann_json REQUIRED)

jali_library(kat
  SOURCES acvp_cases.cpp acvp_reader.cpp answer_file.cpp cases.cpp drbg.cpp hashes.cpp
          known_answers.cpp line_cases.cpp rsp_cases.cpp rsp_reader.cpp rsp_writer.cpp
  LIBRARIES jali::assembler jali::reference jali::runtime fmt::fmt)
target_link_libraries(jali_kat PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
# More would only slow the build: the time goes to the core.
target_compile_options(jali_kat PRIVATE -O1)
jali_test(kat SOURCES kat_test.cpp LIBRARIES jali::kat)
