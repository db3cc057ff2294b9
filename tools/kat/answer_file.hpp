// What holds for a file of known answers of any kind.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace jali::kat {

inline constexpr std::size_t kLongestAnswerFile = std::size_t{64} << 20;  // once it is unzipped
inline constexpr std::size_t kMostValues = 500'000;  // JSON's, or the fields of an .rsp file
inline constexpr std::size_t kDeepestJson = 32;

// It ends the message for a file of another kind.
inline constexpr std::string_view kWhatIsRead =
    "`jali kat` reads .rsp files for Saber, ML-KEM, NTRU, Dilithium, ML-DSA and Falcon, ACVP files "
    "for ML-KEM, ML-DSA and SLH-DSA, either for SHA-3 and SHAKE, and JSON Lines, plain or gzipped";

// The whole file, unzipped if it is gzipped. Throws UsageError with the file and the cause.
std::string read_answer_file(const std::filesystem::path& path);

}  // namespace jali::kat
