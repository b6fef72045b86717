#include "weir/results/source/source.hpp"

#include <algorithm>

#include "weir/json/build.hpp"
#include "weir/results/records/field.hpp"
#include "weir/results/records/upstream.hpp"

namespace weir::results {
namespace {

/// Parts of this size together fit in an envelope, whole.
constexpr std::size_t small_bytes = 600;

struct Part {
  records::Member member;
  json::Value label;

  std::size_t size() const { return member.value.raw().size(); }
};

std::size_t size_of(const std::vector<Part>& parts) {
  std::size_t size = 0;
  for (const Part& part : parts) {
    size += part.size();
  }
  return size;
}

/// Chooses the main part of a message, and sets the others aside.
class Arranger {
public:
  explicit Arranger(Source& source) : source_(source), layout_(*source.origin.layout) {
    const json::Value root = source.message.root();
    const bool is_listed = root[layout_.blocks].is_array();
    std::size_t index = 0;
    for (const Block& block : blocks_of(layout_, root)) {
      const std::string path =
          is_listed ? fmt::format("{}[{}]", layout_.blocks, index++) : std::string(layout_.blocks);
      if (block.kind == Block::Kind::text) {
        texts_.push_back({{path + std::string(block.text_path), block.text}, block.label});
      } else {
        others_.push_back({{path, block.whole}});
      }
    }
  }

  void arrange() {
    const json::Value structured =
        layout_.structured.empty() ? json::Value() : source_.message[layout_.structured];
    const std::size_t texts_size = size_of(texts_);
    const std::size_t others_size = size_of(others_);
    // Data can be queried, so it leads unless it is much the smaller.
    const bool data_leads = structured && (structured.raw().size() > small_bytes || texts_.empty()) &&
                            structured.raw().size() * 4 >= std::max(texts_size, others_size);
    if (data_leads) {
      source_.main = Subject::of(source_.message.part(structured));
    } else if (others_size > texts_size) {
      lead_with_others();
    } else {
      lead_with_texts();
    }
    for (const json::Value member : source_.message.root()) {
      const std::string key = member.key();
      const bool is_structured = structured && key == layout_.structured;
      if (is_structured ? !data_leads : key != layout_.blocks && !is_status(member)) {
        source_.asides.push_back({records::member_path("", key), member});
      }
    }
    set_aside(texts_);
    set_aside(others_);
  }

private:
  void set_aside(const std::vector<Part>& parts) {
    for (const Part& part : parts) {
      source_.asides.push_back(part.member);
    }
  }

  void lead_with_others() {
    json::Array list;
    for (const Part& part : others_) {
      list.add(part.member.value);
    }
    others_.clear();
    // A block that is nested to the limit cannot go into a list.
    source_.main = std::make_shared<const Subject>(std::make_shared<const std::string>(list.text()));
  }

  void lead_with_texts() {
    std::vector<Subject::Text> decoded;
    decoded.reserve(texts_.size());
    for (const Part& part : texts_) {
      decoded.push_back(std::make_shared<const std::string>(part.member.value.string()));
    }
    auto list = decoded.size() > 1 ? formats::read_blocks(decoded) : std::nullopt;
    const auto longest = std::ranges::max_element(texts_, {}, &Part::size);
    if (!list && longest != texts_.end()) {
      auto subject = std::make_shared<const Subject>(decoded[longest - texts_.begin()]);
      const std::size_t rest = size_of(texts_) - longest->size();
      const bool has_labels = std::ranges::any_of(texts_, [](const Part& part) { return !!part.label; });
      if (texts_.size() == 1 ||
          (!has_labels && rest < longest->size() && (rest <= small_bytes || subject->data()))) {
        source_.main = std::move(subject);
        texts_.erase(longest);
        return;
      }
    }
    const bool is_list = list.has_value();
    source_.main = std::make_shared<const Subject>(join(decoded), std::move(list));
    if (is_list) {
      source_.blocks.clear();
    }
    texts_.clear();
  }

  Subject::Text join(const std::vector<Subject::Text>& decoded) {
    constexpr std::size_t most_starts = 20;
    std::string joined;
    joined.reserve(size_of(texts_) + json::padding);
    std::string starts;
    std::size_t line = 1;
    for (std::size_t i = 0; i < decoded.size(); ++i) {
      const std::size_t begin = joined.size();
      joined += texts_[i].label ? fmt::format("[{}]\n", texts_[i].label.escaped()) : "";
      joined += *decoded[i];
      joined += i + 1 == decoded.size() || decoded[i]->ends_with('\n') ? "" : "\n";
      starts += i < most_starts ? fmt::format(" {}", line) : i == most_starts ? " …" : "";
      line += std::ranges::count(std::string_view(joined).substr(begin), '\n');
    }
    source_.blocks =
        decoded.empty() ? "" : fmt::format("{} texts joined, starting at lines{}", decoded.size(), starts);
    return std::make_shared<const std::string>(std::move(joined));
  }

  Source& source_;
  const Layout& layout_;
  std::vector<Part> texts_;
  std::vector<Part> others_;
};

Source without_probed_record(Source source) {
  const std::optional<std::size_t> limit = source.origin.call.view.probed_limit;
  const Subject& main = *source.main;
  if (limit && main.is_list() && main.list()->records.size() <= *limit + 1 &&
      records::read_upstream(*main.list(), {}, {}).extent == records::Extent::unknown) {
    source.probe_found_more = main.list()->records.size() > *limit;
    source.main = std::make_shared<const Subject>(main.text(), *main.data(), *limit);
  }
  return source;
}

}  // namespace

Source Source::of(Origin origin, const json::Document& original, const Layout& layout) {
  if (original.root().is_string()) {
    return of_text(std::move(origin), original.root().string());
  }
  origin.layout = &layout;
  Source source{.origin = std::move(origin),
                .bytes = {.view = original.root().raw(), .owner = std::make_shared<json::Document>(original)},
                .message = original};
  Arranger(source).arrange();
  return without_probed_record(std::move(source));
}

Source Source::of_text(Origin origin, std::string text) {
  const auto shared = std::make_shared<const std::string>(std::move(text));
  return without_probed_record({.origin = std::move(origin),
                                .bytes = SharedText::of(shared),
                                .main = std::make_shared<const Subject>(shared)});
}

Result<Source> Source::from(store::Original original) {
  auto origin = Origin::from(original.label);
  if (!origin) {
    return fail(origin.error());
  }
  const Layout* const layout = origin->layout;
  if (layout == nullptr) {
    return of_text(*std::move(origin), std::move(original.bytes));
  }
  return json::Document::parse(std::move(original.bytes)).map([&](const json::Document& message) {
    return of(*std::move(origin), message, *layout);
  });
}

}  // namespace weir::results
