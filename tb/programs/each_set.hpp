// A test case for each set that a scheme's manifest names.
#pragma once

#include <string>
#include <string_view>

#include "reference/dilithium_parameters.hpp"
#include "reference/ml_kem.hpp"
#include "reference/saber.hpp"
#include "set_lists.hpp"
#include "tb/catch.hpp"

// These head a body that sees a set's `name`, and make a test case of it for each set, so that
// ctest can spread the sets over the cores.
// clang-format off
#define TEST_EACH_SABER_SET(body, title) \
  JALI_TEST_BODY(body); JALI_SABER_CASES(body, title) JALI_TEST_BODY(body)
#define TEST_EACH_DILITHIUM_SET(body, title) \
  JALI_TEST_BODY(body); JALI_DILITHIUM_CASES(body, title) JALI_TEST_BODY(body)
#define TEST_EACH_ML_DSA_SET(body, title) \
  JALI_TEST_BODY(body); JALI_ML_DSA_CASES(body, title) JALI_TEST_BODY(body)
#define TEST_EACH_ML_KEM_SET(body, title) \
  JALI_TEST_BODY(body); JALI_ML_KEM_CASES(body, title) JALI_TEST_BODY(body)
#define TEST_EACH_SIGNATURE_SET(body, title) \
  JALI_TEST_BODY(body); JALI_DILITHIUM_CASES(body, title) JALI_ML_DSA_CASES(body, title) \
  JALI_TEST_BODY(body)
#define TEST_EACH_SET(body, title) \
  JALI_TEST_BODY(body); JALI_SABER_CASES(body, title) JALI_DILITHIUM_CASES(body, title) \
  JALI_TEST_BODY(body)

#define JALI_TEST_BODY(body) void body(const std::string& name)
#define JALI_SET_CASE(set, body, title) \
  TEST_CASE(set ": " title) { jali::test::require_reference(set); body(set); }
#define JALI_SABER_CASES(body, title) JALI_EACH_SABER_SET(JALI_SET_CASE, body, title)
#define JALI_DILITHIUM_CASES(body, title) JALI_EACH_DILITHIUM_SET(JALI_SET_CASE, body, title)
#define JALI_ML_DSA_CASES(body, title) JALI_EACH_ML_DSA_SET(JALI_SET_CASE, body, title)
#define JALI_ML_KEM_CASES(body, title) JALI_EACH_ML_KEM_SET(JALI_SET_CASE, body, title)
// clang-format on

namespace jali::test {

inline void require_reference(std::string_view set) {
  if (reference::saber::find(set) || reference::ml_kem::find(set) ||
      reference::dilithium::find(set))
    return;
  FAIL("add " << set << " to tools/reference, which these tests compare it with");
}

}  // namespace jali::test
