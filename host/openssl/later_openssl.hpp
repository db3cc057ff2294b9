// What OpenSSL 3.2 to 3.6 added to the providers' interface. These values never change, so the
// provider builds with the headers of 3.0, and one file serves every later version.
#pragma once

namespace jali::openssl::later {

inline constexpr int kSignMessageInit = 27;
inline constexpr int kSignMessageUpdate = 28;
inline constexpr int kSignMessageFinal = 29;
inline constexpr int kVerifyMessageInit = 30;
inline constexpr int kVerifyMessageUpdate = 31;
inline constexpr int kVerifyMessageFinal = 32;

inline constexpr const char* kSeed = "seed";
inline constexpr const char* kSecurityCategory = "security-category";
inline constexpr const char* kCoins = "ikme";
inline constexpr const char* kContext = "context-string";
inline constexpr const char* kDeterministic = "deterministic";
inline constexpr const char* kTestEntropy = "test-entropy";
inline constexpr const char* kMessageEncoding = "message-encoding";
inline constexpr const char* kMu = "mu";
inline constexpr const char* kSignature = "signature";

}  // namespace jali::openssl::later
