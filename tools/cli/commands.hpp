// The commands of `jali`, each with its arguments. They print to std::cout, return the exit code,
// and throw UsageError for code 2.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "inject/campaign.hpp"
#include "leakage/campaign.hpp"
#include "runtime/backend.hpp"

namespace jali::cli {

enum class Exit : std::uint8_t { Ok = 0, Invalid = 1, Usage = 2, Fault = 3 };

constexpr Exit exit_for(Status status) {
  if (status == Status::Ok) return Exit::Ok;
  return status == Status::Invalid ? Exit::Invalid : Exit::Fault;
}

struct SourceArguments {
  std::vector<std::string> include_paths;
  std::vector<std::string> definitions;  // NAME=VALUE, or NAME for 1
};

struct BackendArguments : CoreChoice {
  BoardSettings board;
  bool json = false;
};

Exit list();

struct AsmArguments : SourceArguments {
  std::string source;
  std::string image;
  bool check = true;
};
Exit assemble_to_image(const AsmArguments& arguments);

struct CheckArguments : SourceArguments {
  std::string source;
  bool json = false;
};
Exit check(const CheckArguments& arguments);

struct DisasmArguments {
  std::string image;
  std::optional<std::string> source;
};
Exit disassemble_image(const DisasmArguments& arguments);

struct ProgramArguments : SourceArguments {
  std::string program;
  std::vector<std::string> inputs;  // NAME=HEX, NAME=@FILE or NAME=random
  RunOptions options;
};

// For a file of a program's own cases.
struct CaseArguments {
  std::vector<std::string> ignored;  // keys that name no input or output
};

// For the files that grow as a run goes on.
struct RecordingArguments {
  std::uint32_t max_file_mb = 500;
};

struct RunArguments : ProgramArguments, BackendArguments, RecordingArguments {
  std::vector<std::string> outputs;  // NAME=FILE
  std::string key_format = "raw";    // or pem, or der
  std::string key_form = "both";     // or seed, or expanded
  std::optional<std::string> log;
  std::optional<std::string> wave;
};
Exit run(const RunArguments& arguments);

struct ProfileArguments : ProgramArguments, CoreChoice, RecordingArguments, CaseArguments {
  std::optional<std::string> cases;
  std::optional<std::string> trace;
  std::optional<std::string> svg;
  std::uint32_t top = 12;  // rows in each table; 0 for all
  bool json = false;
};
Exit profile(const ProfileArguments& arguments);

struct DebugArguments : ProgramArguments, CoreChoice {};
Exit debug(const DebugArguments& arguments);

struct KatArguments : BackendArguments, SourceArguments, CaseArguments {
  std::string file;
  std::optional<std::string> program;
  unsigned jobs = 1;
};
Exit kat(const KatArguments& arguments);

struct BenchArguments : BackendArguments, SourceArguments, CaseArguments {
  std::vector<std::string> rows;    // built-in rows and program files; none for every built-in row
  std::vector<std::string> inputs;  // as in ProgramArguments
  std::optional<std::string> cases;
  std::uint32_t mean_of = 1000;
  unsigned jobs = 1;
};
Exit bench(const BenchArguments& arguments);

struct StressArguments {
  const isa::Build* build = nullptr;
  std::uint64_t seed = 0;
  std::uint32_t programs = 100;
  std::string shard = "1/1";
  std::optional<std::string> junit;
  unsigned jobs = 1;
  bool json = false;
};
Exit stress(const StressArguments& arguments);

struct InjectArguments : ProgramArguments, CoreChoice, inject::Campaign {
  std::string shard_text = "1/1";
  bool json = false;
};
Exit inject_faults(const InjectArguments& arguments);

// With fewer, t is far from normal, and often passes the threshold by chance.
inline constexpr std::uint32_t kLeastLeakageRuns = 50;

struct LeakageArguments : ProgramArguments, CoreChoice, leakage::Campaign {
  std::string shard_text = "1/1";
  std::optional<std::string> tamper;  // an input, whose lowest bit is flipped
  std::optional<std::string> save;
  std::vector<std::string> merge;
  std::optional<std::string> svg;
  std::uint32_t top = 12;  // leaks to print; 0 for all
  bool json = false;
};
Exit test_leakage(const LeakageArguments& arguments);

}  // namespace jali::cli
