#include "kat/hashes.hpp"

#include <fmt/core.h>

#include <utility>

#include "isa/isa.hpp"

namespace jali::kat {

std::optional<std::string> hash_obstacle(std::size_t message_bits, std::size_t output_bits) {
  if (message_bits % 8 != 0 || output_bits % 8 != 0) {
    return "the case is bit-oriented, and the core hashes whole bytes";
  }
  if (output_bits == 0 || output_bits / 8 > isa::kByteMemory) {
    return fmt::format("the output is not of 1 to {} bytes", isa::kByteMemory);
  }
  return std::nullopt;
}

Step hash_step(const Hash& hash, reference::Bytes message, reference::Bytes digest) {
  return {
      .program = std::string(hash.title),
      .source = fmt::format(
          ".input msg, stream\n.output digest, {}\n{}\nabsorb_stream\nsqueeze digest\nhalt ok\n",
          digest.size(), hash.start),
      .inputs = {{"msg", std::move(message)}},
      .outputs = {{"digest", std::move(digest)}}};
}

}  // namespace jali::kat
