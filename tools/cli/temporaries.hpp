// Files that must not outlive the command.
#pragma once

#include <filesystem>

namespace jali::cli {

// For a file, or a folder whose files are named afterwards. It need not exist yet.
void remove_on_signal(const std::filesystem::path& path);

// Makes a closed pipe or a file-size limit an error of the write, and has the signals that end the
// process wipe a real core and remove the temporary files first.
void handle_signals();

}  // namespace jali::cli
