// The command line of `jali`: what each command takes, and what each kind of failure exits with.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cerrno>
#include <cstring>
#include <iostream>

#include "assembler/assembler.hpp"
#include "assembler/utf8.hpp"
#include "cli/bus_options.hpp"
#include "cli/commands.hpp"
#include "cli/offload.hpp"
#include "cli/options.hpp"
#include "cli/temporaries.hpp"
#include "cli/workload.hpp"

namespace jali::cli {
namespace {

void add_source_options(CLI::App& command, SourceArguments& arguments) {
  add_repeated(command, "-I,--include", arguments.include_paths, "FOLDER",
               "Look here for included files");
  add_repeated(command, "-D,--define", arguments.definitions, "NAME[=VALUE]", "Define a constant");
}

void add_input_option(CLI::App& command, std::vector<std::string>& inputs) {
  add_repeated(command, "--in", inputs, "NAME=HEX|NAME=@FILE|NAME=random",
               "An input: hex, a file of raw bytes or a key in PEM or DER, or random bytes");
}

// `needed` is the option without which there are no cases.
void add_case_options(CLI::App& command, CaseArguments& arguments, const std::string& needed) {
  add_repeated(command, "--ignore", arguments.ignored, "KEY", "Pass over this key of each case");
  command.get_option("--ignore")->needs(needed);
}

void add_soc_options(CLI::App& command, BackendArguments& arguments) {
  const auto choose_core = [&arguments](const std::string& name) {
    if (name != "model" && name != "rtl" && name != "cosim") {
      throw UsageError(fmt::format("unknown core '{}': choose model, rtl or cosim", name));
    }
    arguments.core = backend_named(name);
  };
  command
      .add_option_function<std::string>("--core", choose_core,
                                        "The soc's core: model (the default), rtl or cosim")
      ->type_name("NAME");
  const auto choose_transport = [&arguments](const std::string& name) {
    for (const Transport each : {Transport::Registers, Transport::Dma, Transport::Master}) {
      if (name != name_of(each)) continue;
      arguments.board.use(each);
      return;
    }
    throw UsageError(fmt::format("unknown transport '{}': choose registers, dma or master", name));
  };
  command
      .add_option_function<std::string>(
          "--transport", choose_transport,
          "How the soc moves bytes: registers, dma (the default) or master")
      ->type_name("NAME")
      ->excludes("--no-dma");
  add_bus_options(command, arguments.board.timing, {0, 0, 8}, {65'535, 65'535, 0.01});

  command.parse_complete_callback([&command, &arguments] {
    const auto needs_soc = [&](const char* name) {
      if (command.count(name) == 0 || arguments.backend == Backend::Soc) return;
      throw UsageError(fmt::format("{} applies only to --backend soc", name));
    };
    needs_soc("--core");
    needs_soc("--transport");
    std::ranges::for_each(kBusOptions, needs_soc);
  });
}

void add_build_option(CLI::App& command, const isa::Build*& build) {
  std::vector<std::string_view> names;
  for (const isa::Build& each : isa::builds()) names.push_back(each.name);
  const auto choose = [&build](const std::string& name) { build = &build_named(name); };
  command
      .add_option_function<std::string>(
          "--build", choose,
          fmt::format("The size of the core: {} ({} by default)", fmt::join(names, ", "),
                      isa::standard_build().name))
      ->type_name("NAME");
}

void add_backend_options(CLI::App& command, BackendArguments& arguments) {
  const auto choose = [&arguments](const std::string& name) {
    arguments.backend = backend_named(name);
  };
  command
      .add_option_function<std::string>(
          "--backend", choose,
          "model (the default), rtl, cosim for both in lockstep, soc for the SystemC platform, or "
          "uio for a real core")
      ->type_name("NAME");
  add_build_option(command, arguments.build);
  const auto choose_device = [&arguments](const std::string& path) {
    if (path.empty()) throw UsageError("--device takes a path, such as /dev/uio0");
    arguments.device = path;
  };
  command
      .add_option_function<std::string>("--device", choose_device,
                                        "The real core; by default, the UIO device called jali")
      ->type_name("PATH");
  command.add_flag_callback(
      "--no-dma", [&arguments] { arguments.board.dma = false; },
      "Move all bytes through registers and windows");
  command.add_flag_callback(
      "--poll", [&arguments] { arguments.board.interrupt = false; },
      "Poll the core instead of waiting for its interrupt");
  add_soc_options(command, arguments);
  command.add_flag("--json", arguments.json, "Print one JSON object");
}

void add_arguments(CLI::App& command, AsmArguments& arguments) {
  command.add_option("source", arguments.source, "The source file")->required();
  command.add_option("-o,--output", arguments.image, "The image to write")
      ->type_name("FILE")
      ->required();
  command.add_flag_callback(
      "--no-check", [&arguments] { arguments.check = false; }, "Do not run the checker");
  add_source_options(command, arguments);
}

void add_arguments(CLI::App& command, CheckArguments& arguments) {
  command.add_option("source", arguments.source, "The source file")->required();
  command.add_flag("--json", arguments.json, "Print one JSON object");
  add_source_options(command, arguments);
}

void add_arguments(CLI::App& command, DisasmArguments& arguments) {
  command.add_option("image", arguments.image, "The image file")->required();
  add_file(command, "-o,--output", arguments.source,
           "Write the source here, not to standard output");
}

void add_arguments(CLI::App& command, ProgramArguments& arguments) {
  command.add_option("program", arguments.program, "A built-in program, or a source or image file")
      ->required();
  add_input_option(command, arguments.inputs);
  command.add_flag("--serial", arguments.options.serial, "Run one instruction at a time");
  add_number<std::uint32_t>(command, "--max-cycles", arguments.options.max_cycles, 0,
                            "Stop a longer run with a fault");
  add_number<std::uint64_t>(command, "--stall-seed", arguments.options.stall_seed, 0,
                            "Stall the bus at random");
  add_source_options(command, arguments);
}

void add_size_limit(CLI::App& command, RecordingArguments& arguments) {
  add_number<std::uint32_t>(
      command, "--max-file-mb", arguments.max_file_mb, 1,
      fmt::format("Stop once a log, waveform or trace is larger ({} by default)",
                  arguments.max_file_mb));
}

void add_arguments(CLI::App& command, RunArguments& arguments) {
  add_arguments(command, static_cast<ProgramArguments&>(arguments));
  add_repeated(command, "--out", arguments.outputs, "NAME=FILE", "Write an output to a file");
  command.add_option("--key-format", arguments.key_format, "How --out writes pk and sk")
      ->check(CLI::IsMember({"raw", "pem", "der"}))
      ->capture_default_str();
  command.add_option("--key-form", arguments.key_form, "What a secret key in PEM or DER holds")
      ->check(CLI::IsMember({"both", "seed", "expanded"}))
      ->capture_default_str();
  add_backend_options(command, arguments);
  add_file(command, "--log", arguments.log, "Write a line for each retired instruction");
  add_file(command, "--wave", arguments.wave, "Write the RTL's waveform, in FST");
  add_size_limit(command, arguments);
}

void add_arguments(CLI::App& command, ProfileArguments& arguments) {
  add_arguments(command, static_cast<ProgramArguments&>(arguments));
  add_build_option(command, arguments.build);
  add_file(command, "--cases", arguments.cases, "Take the inputs from this file's first case");
  command.get_option("--cases")->excludes("--in");
  add_case_options(command, arguments, "--cases");
  add_file(command, "--trace", arguments.trace, "Write a trace, in JSON, that Perfetto opens");
  add_file(command, "--svg", arguments.svg, "Draw the timeline");
  add_size_limit(command, arguments);
  add_number<std::uint32_t>(
      command, "--top", arguments.top, 0,
      fmt::format("Rows in each table ({} by default; 0 for all)", arguments.top));
  command.add_flag("--json", arguments.json, "Print one JSON object, with every row");
}

void add_arguments(CLI::App& command, DebugArguments& arguments) {
  add_arguments(command, static_cast<ProgramArguments&>(arguments));
  add_build_option(command, arguments.build);
}

void add_jobs(CLI::App& command, unsigned& jobs) {
  add_number<std::uint8_t>(command, "-j,--jobs", jobs, 1, "Threads to use (1 by default)");
}

void add_arguments(CLI::App& command, KatArguments& arguments) {
  command.add_option("file", arguments.file, "A NIST .rsp or ACVP .json file, or JSON Lines")
      ->required();
  add_file(command, "--program", arguments.program, "Run each line of the file on this program");
  command.get_option("--program")->type_name("PROGRAM");
  add_case_options(command, arguments, "--program");
  add_source_options(command, arguments);
  for (const char* name : {"-I", "-D"}) command.get_option(name)->needs("--program");
  add_jobs(command, arguments.jobs);
  add_backend_options(command, arguments);
}

void add_arguments(CLI::App& command, BenchArguments& arguments) {
  command.add_option("program", arguments.rows,
                     "Rows, or source or image files; every built-in row by default");
  add_input_option(command, arguments.inputs);
  add_file(command, "--cases", arguments.cases, "Give the median over this file's cases");
  command.get_option("--cases")->excludes("--in");
  add_case_options(command, arguments, "--cases");
  add_source_options(command, arguments);
  add_jobs(command, arguments.jobs);
  add_backend_options(command, arguments);
  add_number<std::uint32_t>(
      command, "--mean-of", arguments.mean_of, 1,
      fmt::format("Signatures in each sign-mean row ({} by default)", arguments.mean_of));
}

void add_arguments(CLI::App& command, StressArguments& arguments) {
  add_build_option(command, arguments.build);
  add_number<std::uint64_t>(command, "--seed", arguments.seed, 0,
                            "The first program's seed; each has the next one");
  add_number<std::uint32_t>(command, "--programs", arguments.programs, 1,
                            fmt::format("Programs to run ({} by default)", arguments.programs));
  command.add_option("--shard", arguments.shard, "Run only the I-th of N equal shares, from 1")
      ->type_name("I/N");
  add_file(command, "--junit", arguments.junit, "Write the results as JUnit XML");
  add_jobs(command, arguments.jobs);
  command.add_flag("--json", arguments.json, "Print one JSON object");
}

void add_arguments(CLI::App& command, InjectArguments& arguments) {
  add_arguments(command, static_cast<ProgramArguments&>(arguments));
  add_build_option(command, arguments.build);
  add_number<std::uint64_t>(command, "--seed", arguments.seed, 0,
                            "Chooses the inputs and the flips");
  add_number<std::uint32_t>(
      command, "--runs", arguments.runs, 1,
      "Runs to make (1000 by default; with --window, every bit in every cycle)");
  add_number<std::uint32_t>(command, "--window", arguments.window, 1,
                            "Flip only control bits, in the last N cycles");
  command.add_flag("--double", arguments.doubles, "Flip two bits in each run");
  command
      .add_option("--shard", arguments.shard_text, "Run only the I-th of N equal shares, from 1")
      ->type_name("I/N");
  add_repeated(command, "--flip", arguments.flips, "NAME:BIT@CYCLE",
               "Make one run, with this flip");
  for (const char* other : {"--runs", "--window", "--double", "--shard"}) {
    command.get_option("--flip")->excludes(other);
  }
  add_jobs(command, arguments.jobs);
  command.add_flag("--json", arguments.json, "Print one JSON object");
}

void add_arguments(CLI::App& command, LeakageArguments& arguments) {
  add_arguments(command, static_cast<ProgramArguments&>(arguments));
  add_build_option(command, arguments.build);
  add_number<std::uint64_t>(command, "--seed", arguments.seed, 0,
                            "Chooses the inputs and the masks");
  add_number<std::uint32_t>(command, "--runs", arguments.runs, kLeastLeakageRuns,
                            fmt::format("Traces to take ({} by default)", arguments.runs));
  add_file(command, "--tamper", arguments.tamper, "Flip the lowest bit of this input");
  command.get_option("--tamper")->type_name("NAME");
  command.add_flag("--zero-masks", arguments.zero_masks, "Make every mask zero, which must leak");
  command
      .add_option("--shard", arguments.shard_text, "Run only the I-th of N equal shares, from 1")
      ->type_name("I/N");
  add_file(command, "--save", arguments.save, "Write the traces' sums, for --merge");
  add_repeated(command, "--merge", arguments.merge, "FILE",
               "Run nothing, and judge the sums of these shards");
  for (const char* other : {"--shard", "--save"}) command.get_option("--merge")->excludes(other);
  add_file(command, "--svg", arguments.svg, "Plot t over time");
  add_number<std::uint32_t>(command, "--top", arguments.top, 0,
                            fmt::format("Leaks to show ({} by default; 0 for all)", arguments.top));
  add_jobs(command, arguments.jobs);
  command.add_flag("--json", arguments.json, "Print one JSON object, with every leak");
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version",
                          fmt::format("jali {} (instruction set {})", JALI_VERSION, isa::kVersion));
    app_.require_subcommand(1);
    add("list", "List the built-in programs and the sizes of the core's memories", "")
        .callback([this] { exit_ = list(); });
    add("asm", "Assemble a source file into an image", "examples/multiply.s -o multiply.bin",
        assemble_to_image);
    add("check", "Look for mistakes in a source file, without running it", "examples/multiply.s",
        check);
    add("disasm", "Turn an image into source that assembles to the same image",
        "multiply.bin -o multiply.s", disassemble_image);
    add("run", "Run a program",
        "dilithium3-sign --in sk=@key.sk --in msg=@README.md --out sig=readme.sig", run);
    add("profile", "Show where a program's cycles go, and why it stalls",
        "saber-decaps --svg timeline.svg", profile);
    add("debug", "Step through a program, with gdb's commands from standard input", "saber-decaps",
        debug);
    add("kat", "Run a file of known answers and compare every result",
        "PQCsignKAT_Dilithium3.rsp --backend cosim --jobs 4", kat);
    add("bench", "Count the cycles of the built-in programs, beside the published figures",
        "saber-encaps dilithium3-sign", bench);
    add("stress", "Run random programs with the model and the RTL in lockstep",
        "--seed 1 --programs 1000 --shard 2/4 --junit stress.xml", stress);
    add("inject", "Flip bits of the RTL during runs, and count the runs that do harm",
        "ml-dsa-44-verify --build secure --runs 10000", inject_faults);
    add("leakage", "Test whether the RTL's switching depends on a program's secrets",
        "ml-kem-768-decaps-masked --build secure --runs 2000 --svg t.svg", test_leakage);
    add("offload", "Estimate the end-to-end time of each split between host and core",
        "dilithium3-sign --preset zcu102 --svg offload.svg", estimate_offloading);
  }

  Exit execute(std::span<char*> words) {
    if (words.size() < 2)
      throw UsageError(fmt::format("name a command: {}", fmt::join(names_, ", ")));
    const std::string first = words[1];
    if (!first.starts_with('-') && std::ranges::count(names_, first) == 0) {
      throw UsageError(fmt::format("unknown command '{}' (there are {}){}", first,
                                   fmt::join(names_, ", "), suggestion(first, names_)));
    }
    try {
      app_.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::Success& request) {  // for help, or the version
      app_.exit(request);
    } catch (const CLI::ParseError& error) {
      throw UsageError(fmt::format("{} (--help shows the usage)", error.what()));
    }
    return exit_;
  }

 private:
  CLI::App& add(const std::string& name, const std::string& help, std::string_view example) {
    names_.push_back(name);
    return *app_.add_subcommand(name, help)
                ->footer(fmt::format("Example:\n  jali {}{}{}", name, example.empty() ? "" : " ",
                                     example));
  }

  template <typename Arguments>
  void add(const std::string& name, const std::string& help, std::string_view example,
           Exit (*action)(const Arguments&)) {
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = add(name, help, example);
    add_arguments(command, *arguments);
    command.callback([this, action, arguments] { exit_ = action(*arguments); });
  }

  CLI::App app_{"Jali, a programmable lattice cryptoprocessor", "jali"};
  std::vector<std::string> names_;
  Exit exit_ = Exit::Ok;
};

Exit fail(Exit code, std::string_view message) {
  std::cerr << "jali: error: " << printable(message) << '\n';
  return code;
}

Exit execute(std::span<char*> words) {
  try {
    const Exit code = CommandLine().execute(words);
    if (std::cout.flush()) return code;
    return fail(Exit::Usage,
                fmt::format("cannot write to standard output: {}", std::strerror(errno)));
  } catch (const SourceError& error) {
    std::cerr << error.what() << '\n';
    return Exit::Usage;
  } catch (const UsageError& error) {
    return fail(Exit::Usage, error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(Exit::Usage, error.what());
  } catch (const WorkloadFailure& failure) {
    return fail(exit_for(failure.status()), failure.what());
  } catch (const std::bad_alloc&) {
    return fail(Exit::Usage, "out of memory");
  } catch (const std::exception& error) {
    return fail(Exit::Fault, error.what());
  }
}

}  // namespace
}  // namespace jali::cli

int main(int argc, char** argv) {
  jali::cli::handle_signals();
  return static_cast<int>(jali::cli::execute({argv, argv + argc}));
}
