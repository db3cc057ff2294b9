#include "kat/answer_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "sim/errors.hpp"

namespace jali::kat {

std::string read_answer_file(const std::filesystem::path& path) {
  const auto unreadable = [&](std::string_view cause) {
    return UsageError(fmt::format("cannot read '{}': {}", path.string(), cause));
  };
  // zlib passes a file that is not gzipped through as it is.
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rb"), gzclose);
  if (!file) throw unreadable(std::strerror(errno));

  std::string text;
  std::string chunk(1 << 16, '\0');
  for (int count = 0; (count = gzread(file.get(), chunk.data(), chunk.size())) > 0;) {
    if (text.size() + count > kLongestAnswerFile) {
      throw UsageError(fmt::format("'{}' is too long: an answer file may have {} MiB, unzipped",
                                   path.string(), kLongestAnswerFile >> 20));
    }
    text.append(chunk, 0, count);
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (status == Z_ERRNO) throw unreadable(std::strerror(errno));
  if (status == Z_BUF_ERROR) throw unreadable("the gzipped file is truncated");
  if (status != Z_OK) throw unreadable("the gzipped file is damaged");
  return text;
}

}  // namespace jali::kat
