find_package(nlohmann_json REQUIRED)

jali_test(programs
  SOURCES dilithium_test.cpp falcon_test.cpp hardened_test.cpp known_answers_test.cpp machine_test.cpp
          masked_test.cpp ml_kem_test.cpp ntru_kem_test.cpp ntru_pke_test.cpp ntru_test.cpp saber_test.cpp
          slh_dsa_test.cpp vectors_test.cpp
  LIBRARIES jali::kat jali::reference jali::runtime nlohmann_json::nlohmann_json)
target_include_directories(programs_test PRIVATE ${JALI_GENERATED})
