#include "tb/checker/random_source.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>
#include <vector>

namespace jali::test {
namespace {

// The key comes straight after `work`, so that an overrun reaches it.
constexpr std::string_view kDeclarations = R"(.layout Key
k, 16, secret
open, 16
.endlayout
.buffer text_length, 4
.input data, 64
.input text, 24, length=text_length
.buffer big, 1024
.buffer work, 32
{}
.slot s, 3
fill big, 1
copy work, data, 32
unpack s[0], data, 2
unpack s[1], data, 1
unpack s[2], data, 2
)";

constexpr std::size_t kDirectKeys = 2;
constexpr std::array<std::string_view, 6> kKeys{
    ".input key, 16, secret",
    ".buffer sk, Key\n.input key = sk.k",
    ".buffer sk, Key\n.input key, 16, at=sk.k",
    ".buffer sk, Key\n.input key, 16, at=work + 32",
    ".buffer sk, Key\n.buffer part, 16, at=sk\n.input key = part",
    ".input key, 16\n.buffer sk, Key, at=key"};

constexpr unsigned kGeneral = 4;  // r1 to r4; the loops count in those that follow
constexpr unsigned kRoutines = 2;
constexpr unsigned kMostRounds = 2000;  // of any statement

class Writer {
 public:
  explicit Writer(Dice& dice) : dice_(dice), secret_odds_(2 + dice.below(8)) {}

  RandomSource write() {
    const std::size_t key = dice_.below(kKeys.size());
    result_.key_is_alias = key >= kDirectKeys;
    result_.text = fmt::format(kDeclarations, kKeys[key]);
    statements_left_ = 4 + dice_.below(24);
    while (statements_left_ > 0) statement();
    for (unsigned i = dice_.below(3); i > 0; --i) probe();
    line("done: halt ok");
    rounds_ = 40;
    first_counter_ = 9;
    for (unsigned routine = 0; routine < kRoutines; ++routine) {
      if (!called_[routine]) continue;
      in_routine_ = true;
      statements_left_ = 4;
      line("routine{}:", routine);
      block();
      line("ret r15");
    }
    if (result_.has_stream) {
      result_.stream_is_secret = dice_.one_in(2);
      line(".input msg, stream{}", result_.stream_is_secret ? ", secret" : "");
    }
    return result_;
  }

 private:
  template <typename... Args>
  void line(std::string_view format, const Args&... args) {
    result_.text += fmt::format(fmt::runtime(format), args...) + '\n';
  }

  // The order in which a call's arguments are evaluated is the compiler's choice, so a line's
  // random parts are drawn here, from left to right.
  void draw(std::string_view pattern) {
    std::string text;
    for (const char each : pattern)
      text += each >= 'A' && each <= 'Z' ? part(each) : std::string{each};
    line("{}", text);
  }

  std::string part(char letter) {
    switch (letter) {
      case 'G':  // a general register
        return fmt::format("r{}", 1 + dice_.below(kGeneral));
      case 'R':  // that, or a counter
        return depth_ > 0 && dice_.one_in(2) ? counter(dice_.below(depth_)) : part('G');
      case 'N':
        return std::to_string(dice_.one_in(5) ? dice_.edgy(0, 255) : dice_.below(5));
      case 'V':
        return dice_.one_in(3) ? part('R') + (dice_.one_in(2) ? "" : " - 2") : part('N');
      case 'L':  // a length
        return dice_.one_in(8) ? part('R') : std::to_string(1 << dice_.below(4));
      case 'T':  // bytes to write
        return dice_.one_in(5) ? place("big", 4) : place("work", 4);
      case 'F':  // bytes to read
        if (dice_.one_in(secret_odds_)) return place("key", 2);
        if (dice_.one_in(12)) return "text_length";
        return dice_.one_in(4) ? place("data", 2) : part('T');
      case 'S':
        return dice_.one_in(12) ? "s + " + part('R') : fmt::format("s[{}]", dice_.below(3));
      case 'B':
        return std::to_string(dice_.one_in(3) ? 0 : 1 + dice_.below(100));
      default:
        return one_of({"beq", "bne", "blt", "bge"});
    }
  }

  std::string place(std::string_view buffer, unsigned words) {
    const std::string start = fmt::format("{} + {}", buffer, 8 * dice_.below(words));
    return dice_.one_in(5) ? start + " + " + part('R') : start;
  }

  std::string one_of(const std::vector<std::string>& choices) {
    return choices[dice_.below(choices.size())];
  }
  std::string label() { return fmt::format("l{}", labels_++); }
  [[nodiscard]] std::string counter(unsigned depth) const {
    return fmt::format("r{}", first_counter_ + depth);
  }

  void block() {
    for (unsigned i = 1 + dice_.below(4); i > 0 && statements_left_ > 0; --i) statement();
  }

  void statement() {
    --statements_left_;
    const unsigned kind = dice_.below(20);
    if (kind < 5) {
      registers();
    } else if (kind < 9) {
      bytes();
    } else if (kind < 12) {
      choice();
    } else if (kind < 15) {
      loop();
    } else if (kind < 16) {
      jump();
    } else if (kind < 18 && rounds_ <= 300) {
      hash();
    } else if (rounds_ <= 40) {
      slots();
    } else {
      probe();
    }
  }

  // Lets a value show, whether or not it is secret.
  void probe() {
    const std::string reg = part('G');
    const std::string skip = label();
    if (!dice_.one_in(3)) draw("load " + reg + ", T");
    draw(one_of({"blt " + reg + ", 128, " + skip, "load r0, big + " + reg, "bfail " + skip}));
    line("set r14, 0\n{}:", skip);
  }

  void registers() {
    const std::string reg = part('G');
    if (dice_.one_in(2)) draw("load " + reg + ", F");
    if (dice_.one_in(8)) draw(one_of({"load_int ", "load_int.big "}) + reg + ", F, 2");
    draw(one_of({"set ", "inc ", "inc ", "inc ", "dec ", "mask ", "mask ", "xor ", "or ", "shl ",
                 "shr "}) +
         reg + ", V");
    if (dice_.one_in(2)) line("mask {}, {}", reg, one_of({"1", "3", "7", "8", "31", "256"}));
  }

  void bytes() {
    draw(
        one_of({"copy T, F, L", "copy T, F, 8", "copy work, key, 16", "fill T, V, L",
                "fill work, N, 32", "cmov T, F, L", "compare F, data, L", "clear",
                "copy work + 24, work + 16, 8\ncopy work + 16, work + 8, 8\ncopy work + 8, work, 8",
                "fill text_length, V, 1", "store T, V, 3", "minmax work, 32, V"}));
  }

  void branch_to(const std::string& target) {
    if (dice_.one_in(5)) {
      line("{} {}", one_of({"bfail", "bpass"}), target);
    } else if (depth_ > 0 && dice_.one_in(3)) {  // all rounds but one
      line("bne {}, {}, {}", counter(depth_ - 1), dice_.edgy(0, last_count_), target);
    } else {
      const std::string reg = part('G');
      if (dice_.one_in(2)) draw("load " + reg + ", F");
      draw(dice_.one_in(5) ? "C R, " + reg + ", " + target : "C " + reg + ", V, " + target);
    }
  }

  void choice() {
    const std::string other = label();
    const std::string end = label();
    branch_to(other);
    block();
    const bool has_else = dice_.one_in(2);
    if (has_else) line("jump {}", end);
    line("{}:", other);
    if (has_else) block();
    line("{}:", end);
  }

  void loop() {
    const unsigned count = dice_.one_in(3) ? 129 + dice_.below(500) : 2 + dice_.below(7);
    if (depth_ == 3 || rounds_ * count > kMostRounds) {
      probe();
      return;
    }
    const std::string i = counter(depth_);
    const std::string top = label();
    const std::string end = label();
    const unsigned style = dice_.below(5);
    line("set {}, {}\n{}:", i, style == 0 ? count : 0, top);
    if (style == 1) line("bge {}, {}, {}", i, count, end);
    ++depth_;
    rounds_ *= count;
    last_count_ = count;
    block();
    if (dice_.one_in(4)) branch_to(end);
    rounds_ /= count;
    --depth_;
    if (style == 0) {
      line("dec {0}, 1\nbne {0}, 0, {1}", i, top);
    } else if (style == 1) {
      line("inc {}, 1\njump {}", i, top);
    } else if (style == 2) {  // the data decides
      draw("load r14, F");
      line("mask r14, {}\nloop {}, r14, {}", count, i, top);
    } else {
      line("loop {}, {}, {}", i, count, top);
    }
    line("{}:", end);
  }

  void jump() {
    const unsigned kind = dice_.below(5);
    if (kind == 0) {
      branch_to("done");
    } else if (kind == 1) {  // one of two places, by a computed address
      const std::string table = label();
      const std::string end = label();
      line("jump {0}_go\n{0}:\ninc r13, r14\nret r13\n{0}_go:", table);
      draw("load r14, F\nmask r14, 1");
      line("call r13, {}\njump {}", table, end);
      block();
      line("{}:", end);
    } else if (in_routine_ || rounds_ > 40) {
      bytes();
    } else {
      const unsigned routine = dice_.below(kRoutines);
      called_[routine] = true;
      line("call r15, routine{}", routine);
    }
  }

  void hash() {
    if (!hashed_ || !dice_.one_in(4)) {  // or else go on squeezing
      draw(one_of({"shake128", "shake256", "sha3_256", "sha3_512", "sponge 104, 6"}));
      draw(one_of({"absorb F, L", "absorb F, 8\nabsorb_int V, 1"}));
      if (dice_.one_in(6)) {
        result_.has_stream = true;
        line("absorb_stream");
      }
    }
    hashed_ |= depth_ == 0;
    if (rounds_ > 40 || dice_.one_in(2)) {
      draw("squeeze T, L");
      return;
    }
    draw(one_of({"sample S, 4", "sample_binomial S, 2", "sample_small S, 2", "sample_ball S, 39",
                 "sample_below S, 12, 3329", "sample_below S, 8, 3329", "sample_below S, 9, 256",
                 "sample_below.big S, 8, 3329", "sample_below.big S, 11, 3329"}));
  }

  void slots() {
    draw(one_of({"unpack S, F, 8, bound=B, count=8", "unpack S, F, 8, count=8",
                 "pack T, S, 8, count=8", "add S, S, S, bound=B", "check S, 100", "ntt S, S",
                 "muli S, S, V", "modulus kyber\nmuli S, S, R + 3200", "muli S, S, R - 128",
                 "makehint S, S, S, 1 << 23, 0, 16, bound=B", "pack_hints work, S, 8, V",
                 "unpack_hints S, F, L", "unpack_rice S, F, L, 3, 100",
                 "unpack_rice.resume S, big, 1024, 1, 3329", "unpack_rice S, big, 1024, 1, 3329",
                 "modulus saber"}));
  }

  Dice& dice_;
  unsigned secret_odds_;
  RandomSource result_;
  unsigned statements_left_ = 0;
  unsigned labels_ = 0;
  unsigned first_counter_ = kGeneral + 1;
  unsigned depth_ = 0;       // of loops
  unsigned rounds_ = 1;      // of them all
  unsigned last_count_ = 0;  // of the latest
  bool hashed_ = false;
  bool in_routine_ = false;
  std::array<bool, kRoutines> called_{};
};

}  // namespace

RandomSource random_source(Dice& dice) { return Writer(dice).write(); }

}  // namespace jali::test
