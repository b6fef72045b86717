// Run by the build: generate_token_tables VOCABULARY KINDS OUTPUT writes the bytes of a Tables.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <openssl/evp.h>

#include "weir/tokens/tables.hpp"

namespace weir::tokens {
namespace {

std::ifstream open_input(const char* path) {
  std::ifstream input(path);
  if (!input) {
    throw std::runtime_error(std::string("cannot read ") + path);
  }
  return input;
}

std::string from_base64(const std::string& text) {
  std::string bytes(text.size() / 4 * 3, '\0');
  EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                  reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
  bytes.resize(bytes.size() - std::ranges::count(text, '='));
  return bytes;
}

void insert(Tables& built, std::string_view token, Tables::Slot slot) {
  auto [bucket, tag] = Tables::place(token);
  while (built.tags[bucket] >> 63U != 0) {
    bucket = (bucket + 1) % Tables::bucket_count;
  }
  const std::size_t used = std::bit_width(built.tags[bucket]) / 8;
  built.tags[bucket] |= std::uint64_t{tag} << used * 8;
  built.slots[bucket][used] = slot;
}

void add_joints(Tables& built, const std::string& token) {
  // The token may start or end one byte from a joint, and any continuation byte may lie beyond.
  std::string padded = '\x80' + token + '\x80';
  for (std::size_t at = 0; at + 4 <= padded.size(); ++at) {
    const unsigned variants = at == 0 || at + 4 == padded.size() ? 64 * 64 : 1;
    for (unsigned beyond = 0; beyond < variants && Tables::is_joint(&padded[at]); ++beyond) {
      padded.front() = static_cast<char>(0x80 + beyond / 64);
      padded.back() = static_cast<char>(0x80 + beyond % 64);
      built.bridged_joints.set(Tables::joint_bit(&padded[at]));
    }
  }
}

// Ranks come in order, so the common tokens get their first choice of bucket and lie together.
void add_vocabulary(Tables& built, std::ifstream input) {
  built.pairs.fill(no_rank);
  std::uint32_t long_bytes = 0;
  std::string encoded;
  for (Rank rank = 0; input >> encoded >> rank;) {
    const std::string token = from_base64(encoded);
    const auto size = static_cast<std::uint8_t>(token.size());
    add_joints(built, token);
    if (size == 2) {
      built.pairs[load<std::uint16_t>(token.data())] = rank;
    } else if (size > Tables::longest_inline) {
      insert(built, token, {.bytes = long_bytes, .rank = rank, .size = size});
      for (const char byte : token) {
        built.long_tokens.at(long_bytes++) = byte;
      }
    } else if (size > 2) {
      insert(built, token,
             {.bytes = static_cast<std::uint32_t>(pack(token.data(), size)), .rank = rank, .size = size});
    }
  }
}

std::vector<std::uint8_t> read_kinds(std::ifstream input) {
  constexpr std::string_view letters_by_bit = "Ulomnsr.";
  std::vector<std::uint8_t> kinds;
  std::uint8_t run_kind = 0;
  for (std::string word; input >> word;) {
    if (word == "#") {
      std::getline(input, word);
      continue;
    }
    kinds.resize(std::stoul(word.substr(1), nullptr, 16), run_kind);
    run_kind = static_cast<std::uint8_t>(1U << letters_by_bit.find(word[0]));
  }
  kinds.resize(0x110000, run_kind);
  return kinds;
}

void add_kinds(Tables& built, const std::vector<std::uint8_t>& kinds) {
  std::size_t distinct = 0;
  for (std::size_t index = 0; index < built.block_of.size(); ++index) {
    auto& block = built.kind_blocks.at(distinct);
    std::copy_n(&kinds[index * Tables::block_size], block.size(), block.begin());
    const std::size_t first = std::ranges::find(built.kind_blocks, block) - built.kind_blocks.begin();
    built.block_of[index] = static_cast<std::uint8_t>(first);
    distinct += first == distinct ? 1 : 0;
  }
}

void generate(const char* vocabulary, const char* kinds, const char* path) {
  const auto built = std::make_unique<Tables>();
  add_vocabulary(*built, open_input(vocabulary));
  add_kinds(*built, read_kinds(open_input(kinds)));
  std::ofstream output(path, std::ios::binary);
  if (!output.write(reinterpret_cast<const char*>(built.get()), sizeof(Tables)).flush()) {
    throw std::runtime_error(std::string("cannot write ") + path);
  }
}

}  // namespace
}  // namespace weir::tokens

int main(int argc, char** argv) {
  try {
    if (argc != 4) {
      throw std::runtime_error("usage: generate_token_tables VOCABULARY KINDS OUTPUT");
    }
    weir::tokens::generate(argv[1], argv[2], argv[3]);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
