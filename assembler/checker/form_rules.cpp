#include "assembler/checker/rules.hpp"

namespace jali::checker {
namespace {

using isa::Opcode;
namespace field = isa::field;

std::string_view describe(Domain domain) {
  return domain == Domain::Ntt ? "in the NTT domain" : "not in the NTT domain";
}

bool rounds(Opcode opcode) {
  return opcode == Opcode::Scale || opcode == Opcode::ScaleAdd || opcode == Opcode::Highbits ||
         opcode == Opcode::Usehint || opcode == Opcode::Makehint;
}

// Whether the fields of a `sample`, `unpack` or `pack` may stand for negative numbers.
bool has_signs(const Step& step) {
  return step.has(isa::Flag::Signed) || step.has(isa::Flag::Flip) || step.constant(field::kY) != 0;
}

class FormRules {
 public:
  FormRules(const Step& step, State& state, Findings& findings)
      : step_(step), state_(state), findings_(findings) {
    for (const Operand& operand : step.operands) {
      if (operand.is_slot() && operand.is_read() && operand.value.known()) {
        sources_.push_back(operand.value.low);
      }
    }
  }

  Form result() {
    switch (step_.opcode) {
      case Opcode::Sample:
      case Opcode::Unpack:
        return {.q = has_signs(step_) ? state_.q : 0};
      case Opcode::UnpackRice:
        return {.q = state_.q};
      case Opcode::SampleSmall:
      case Opcode::SampleBinomial:
      case Opcode::SampleBall:
        return {.domain = Domain::Coefficients, .q = state_.q};
      case Opcode::Pack:
        if (has_signs(step_)) check_moduli();
        return {};
      case Opcode::Ntt:
        return transform(Domain::Coefficients, Domain::Ntt);
      case Opcode::Intt:
        return transform(Domain::Ntt, Domain::Coefficients);
      default:
        return step_.engine == isa::Engine::Arith ? pointwise() : Form{};
    }
  }

 private:
  // Returns whether any source belongs to a modulus.
  bool check_moduli() {
    bool any = false;
    for (const std::int64_t slot : sources_) {
      const Form& form = state_.forms[slot];
      any |= form.q != 0;
      if (form.q == 0 || form.q == state_.q) continue;
      findings_.add(form.domain == Domain::Ntt && form.certain, "modulus", step_.pc, [&] {
        return fmt::format("{} was computed modulo {}, and the modulus is now {}",
                           findings_.slot_name(slot), form.q, state_.q);
      });
    }
    return any;
  }

  Form transform(Domain from, Domain to) {
    check_moduli();
    const auto root = static_cast<std::uint8_t>(step_.constant(field::kWidth));
    for (const std::int64_t slot : sources_) {
      Form& form = state_.forms[slot];
      if (form.domain == to) {
        findings_.add(form.certain, "domain", step_.pc, [&] {
          return fmt::format("'{}' of {}, which is {}", step_.spec->mnemonic,
                             findings_.slot_name(slot),
                             to == Domain::Ntt ? "already in the NTT domain" : describe(to));
        });
      } else if (form.root != 0 && form.root != root) {
        findings_.error("domain", step_.pc, [&] {
          return fmt::format("{} was transformed with root {}, not {}", findings_.slot_name(slot),
                             form.root, root);
        });
      }
      if (form.domain == Domain::Unknown) form.domain = from;
    }
    return {to, true, to == Domain::Ntt ? root : std::uint8_t{0}, state_.q};
  }

  // The form that the sources share; an unknown one if they clash.
  Form common_form() {
    Form common;
    std::int64_t witness = 0;
    for (const std::int64_t slot : sources_) {
      const Form& form = state_.forms[slot];
      if (form.domain == Domain::Unknown) continue;
      const bool roots_differ = form.root != 0 && common.root != 0 && form.root != common.root;
      if (common.domain != Domain::Unknown && (form.domain != common.domain || roots_differ)) {
        findings_.add(form.certain && common.certain, "domain", step_.pc, [&] {
          const std::string first = findings_.slot_name(witness);
          const std::string second = findings_.slot_name(slot);
          return roots_differ ? fmt::format("{} was transformed with root {}, and {} with root {}",
                                            first, common.root, second, form.root)
                              : fmt::format("{} is {}, but {} is {}", first,
                                            describe(common.domain), second, describe(form.domain));
        });
        return {};
      }
      if (common.certain) continue;
      common = form;
      witness = slot;
    }
    return common;
  }

  Form pointwise() {
    const bool modular = check_moduli();
    const Opcode opcode = step_.opcode;
    Form common = common_form();
    if (common.domain == Domain::Ntt && (rounds(opcode) || opcode == Opcode::Check)) {
      findings_.warning("domain", step_.pc, [&] {
        return fmt::format("'{}' looks at the size of values that are in the NTT domain",
                           step_.spec->mnemonic);
      });
    } else if (common.domain == Domain::Coefficients &&
               (opcode == Opcode::Mul || opcode == Opcode::Mac)) {
      findings_.warning("domain", step_.pc, [&] {
        return fmt::format("outside the NTT domain, '{}' is not a product of polynomials",
                           step_.spec->mnemonic);
      });
    }
    for (const std::int64_t slot : sources_) {
      Form& form = state_.forms[slot];
      if (form.domain == Domain::Unknown) form.domain = common.domain;
    }
    const bool gives_field = rounds(opcode) && opcode != Opcode::ScaleAdd;
    common.q = (modular && !gives_field) || step_.has(isa::Flag::Signed) ? state_.q : 0;
    return common;
  }

  const Step& step_;
  State& state_;
  Findings& findings_;
  std::vector<std::int64_t> sources_;  // the slots that it is known to read
};

}  // namespace

void follow_forms(const Step& step, State& state, Findings& findings) {
  const Form result = FormRules(step, state, findings).result();
  const Operand& destination = step[field::kD];
  if (destination.spec == nullptr) return;
  const Interval slots = destination.value.within({0, isa::kSlots - 1});
  for (std::int64_t slot = slots.low; slot <= slots.high; ++slot) {
    state.forms[slot] = slots.known() ? result : Form{};
  }
}

}  // namespace jali::checker
