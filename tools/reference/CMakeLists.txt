find_package(OpenSSL REQUIRED COMPONENTS Crypto)

jali_library(reference
  SOURCES bytes.cpp dilithium.cpp dilithium_encoding.cpp dilithium_sampling.cpp falcon.cpp
          hash.cpp ml_dsa.cpp ml_kem.cpp ntru.cpp ntru_encrypt.cpp ntru_kem.cpp ntru_pke.cpp ntt.cpp
          polynomial.cpp saber.cpp slh_dsa.cpp
  LIBRARIES OpenSSL::Crypto fmt::fmt)
jali_test(reference SOURCES reference_test.cpp LIBRARIES jali::reference)
