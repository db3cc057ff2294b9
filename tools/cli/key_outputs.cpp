#include "cli/key_outputs.hpp"

#include <fmt/format.h>

#include "runtime/binding.hpp"
#include "runtime/builtins.hpp"

namespace jali::cli {

KeyOutputs::KeyOutputs(const RunArguments& arguments, const Assignments& paths, Inputs& inputs)
    : with_sk_(arguments.key_form != "seed"),
      format_(arguments.key_format == "pem" ? KeyFormat::Pem : KeyFormat::Der) {
  if (arguments.key_format == "raw") {
    if (arguments.key_form != "both") throw UsageError("--key-form needs --key-format pem or der");
    return;
  }
  if (!paths.contains("pk") && !paths.contains("sk")) return;
  if (!is_builtin(arguments.program)) {
    throw UsageError(
        fmt::format("--key-format {} applies only to a built-in program, which has a set",
                    arguments.key_format));
  }
  const StandardSet& set = standard_set_named(set_of(arguments.program));
  secret_.set = &set;
  if (!set.keeps_seed() && !with_sk_) {
    throw UsageError(
        fmt::format("a secret key of {} has only one form, with its seed in it", set.name));
  }
  if (!set.keeps_seed() || arguments.key_form == "expanded") return;
  read_buffers(builtin(arguments.program), inputs);
  secret_.seed = *inputs.at(std::string(set.seed().name)).bytes();
}

std::vector<std::uint8_t> KeyOutputs::contents(const std::string& name,
                                               const std::vector<std::uint8_t>& raw) const {
  if (secret_.set == nullptr) return raw;
  if (name == "pk") return write_key({.set = secret_.set, .pk = raw}, format_);
  StandardKey key = secret_;
  if (with_sk_) key.sk = raw;
  return write_key(key, format_);
}

}  // namespace jali::cli
