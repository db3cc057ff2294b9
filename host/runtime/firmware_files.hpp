// The text of firmware/, which embed_firmware.cmake turns into C++.
#pragma once

#include <span>
#include <string_view>

namespace jali {

struct FirmwareFile {
  std::string_view path;  // relative to firmware/
  std::string_view text;
};

std::span<const FirmwareFile> firmware_files();

}  // namespace jali
