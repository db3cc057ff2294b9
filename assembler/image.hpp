// A program as a file. docs/program/assembly.md describes the format.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

#include "assembler/program.hpp"

namespace jali {

class ImageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws ImageError for a program that read_image would refuse.
std::vector<std::uint8_t> write_image(const Program& program);

// Throws ImageError, which names the cause.
Program read_image(std::span<const std::uint8_t> bytes);

// Tells an image from source text, even if it is cut short or a byte of its magic is damaged.
bool looks_like_image(std::span<const std::uint8_t> bytes);

}  // namespace jali
