// Verilator's FST writer, which reports no failure by itself.
#pragma once

#include <verilated_fst_c.h>

#include <cstdint>
#include <filesystem>
#include <functional>

namespace jali {

// Throws std::filesystem::filesystem_error if a write fails. A file that is not whole is removed.
class Waveform {
 public:
  // `attach` connects the model's signals.
  Waveform(std::filesystem::path path, const std::function<void(VerilatedFstC&)>& attach);
  Waveform(const Waveform&) = delete;
  Waveform& operator=(const Waveform&) = delete;

  // Completes the file. If that fails, errno says why.
  ~Waveform();

  void dump(std::uint64_t time);

 private:
  [[nodiscard]] bool has_failed();
  [[noreturn]] void fail(int cause) const;

  std::filesystem::path path_;
  VerilatedFstC writer_;
  int failure_ = 0;
};

}  // namespace jali
