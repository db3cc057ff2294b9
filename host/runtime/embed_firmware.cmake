# cmake -DFOLDER=... -DFILES=... -DOUTPUT=... -P embed_firmware.cmake defines firmware_files().
# Every byte is escaped, so no file's name or text can end its string literal.

function(to_literal hex result)
  string(LENGTH "${hex}" digits)
  math(EXPR size "${digits} / 2")
  string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
  set(${result} "{\"${escaped}\", ${size}}" PARENT_SCOPE)
endfunction()

set(entries "")
foreach(path IN LISTS FILES)
  string(HEX "${path}" path_hex)
  file(READ "${FOLDER}/${path}" text_hex HEX)
  to_literal("${path_hex}" path_literal)
  to_literal("${text_hex}" text_literal)
  string(APPEND entries "      {${path_literal},\n       ${text_literal}},\n")
endforeach()
list(LENGTH FILES count)

file(WRITE "${OUTPUT}" "// Generated from firmware/. Do not edit.
#include <array>

#include \"runtime/firmware_files.hpp\"

std::span<const jali::FirmwareFile> jali::firmware_files() {
  static constexpr std::array<FirmwareFile, ${count}> kFiles{{
${entries}  }};
  return kFiles;
}
")
