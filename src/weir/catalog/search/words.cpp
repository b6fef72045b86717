#include "weir/catalog/search/words.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <span>
#include <utility>

#include <libstemmer.h>
#include <utf8proc.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::search {
namespace {

/// Han and kana, which are written without spaces.
bool is_ideograph(char32_t c) {
  return (c >= 0x3041 && c <= 0x30FA) || (c >= 0x3400 && c <= 0x9FFF) || (c >= 0x20000 && c <= 0x323AF);
}

bool is_letter(utf8proc_int32_t c) {
  const utf8proc_category_t category = utf8proc_category(c);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
}

class Splitter {
public:
  void add(char32_t c) {
    if (c < 0x80) {
      add_ascii(static_cast<char>(c));
    } else if (is_ideograph(c)) {
      end_run();
      utf8::append(words_.emplace_back(Word{.is_ideograph = true, .continues = continues_}).text, c);
      continues_ = true;
    } else {
      add_folded(c);
    }
  }

  std::vector<Word> finish() && {
    end_run();
    return std::move(words_);
  }

private:
  void add_ascii(char c) {
    if (is_alnum(c)) {
      run_ += c;
      return;
    }
    end_run();
    continues_ = continues_ && contains(" _-'", std::string_view(&c, 1));
  }

  void add_folded(char32_t c) {
    constexpr auto folding = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                            UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
    std::array<utf8proc_int32_t, 18> folded{};  // The longest expansion in Unicode.
    const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(c), folded.data(), folded.size(),
                                               folding, nullptr);
    for (const auto part : std::span(folded).first(std::clamp<std::ptrdiff_t>(count, 0, folded.size()))) {
      if (part >= 0x80 && is_letter(part)) {
        utf8::append(run_, part);
      } else {
        add_ascii(part < 0x80 ? static_cast<char>(part) : '.');
      }
    }
  }

  void end_run() {
    if (std::ranges::any_of(run_, is_upper)) {
      bool is_glued = false;
      for (std::string& part : identifier_words(run_)) {
        add_word(std::move(part), std::exchange(is_glued, true));
      }
    } else if (!run_.empty()) {
      add_word(run_, false);
    }
    run_.clear();
  }

  void add_word(std::string text, bool is_glued) {
    words_.push_back({.text = std::move(text), .continues = continues_, .is_glued = is_glued});
    continues_ = true;
  }

  std::vector<Word> words_;
  std::string run_;
  bool continues_ = false;
};

}  // namespace

std::vector<Word> split_words(std::string_view text) {
  Splitter splitter;
  while (!text.empty()) {
    utf8proc_int32_t c = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &c);
    splitter.add(size > 0 ? c : '.');
    text.remove_prefix(std::max<utf8proc_ssize_t>(size, 1));
  }
  return std::move(splitter).finish();
}

std::string_view singular(std::string_view word) {
  return word.size() > 2 && word.ends_with('s') && !word.ends_with("ss") ? word.substr(0, word.size() - 1)
                                                                         : word;
}

Stemmer::Stemmer() : stemmer_(sb_stemmer_new("english", nullptr), sb_stemmer_delete) {
  if (!stemmer_) {
    throw std::bad_alloc();
  }
}

std::string_view Stemmer::operator()(std::string_view word) {
  if (word.find_first_of("aeiouy") == std::string_view::npos) {
    return singular(word);  // The stemmer leaves "PRs" and "VMs" alone.
  }
  const sb_symbol* stem = sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(word.data()),
                                          static_cast<int>(word.size()));
  if (stem == nullptr) {
    throw std::bad_alloc();
  }
  return {reinterpret_cast<const char*>(stem), static_cast<std::size_t>(sb_stemmer_length(stemmer_.get()))};
}

}  // namespace weir::search
