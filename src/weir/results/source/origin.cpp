#include "weir/results/source/origin.hpp"

#include <algorithm>
#include <array>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/build.hpp"
#include "weir/results/page/marker.hpp"

namespace weir::results {
namespace {

constexpr std::array<std::string_view, 5> role_names = {"result", "file", "error", "instructions", "report"};

/// Arguments beyond this are content being written, and nothing that pages a list.
constexpr std::size_t most_stored_bytes = 65536;

json::Value unless_huge(const json::Document& document) {
  return document.root().raw().size() <= most_stored_bytes ? document.root() : json::Value();
}

std::string call_in_words(const Call& call) {
  constexpr std::size_t most_bytes = 200;
  const json::Value arguments = call.arguments.root();
  return std::string(utf8::prefix(call.tool, most_bytes)) +
         (arguments.empty() ? "" : ' ' + clip_value(arguments, most_bytes));
}

}  // namespace

store::Label Origin::label() const {
  json::Object header;
  header.add("role", role_names.at(static_cast<std::size_t>(role)))
      .add("tool", call.tool)
      .add("arguments", unless_huge(call.arguments))
      .add("schema", unless_huge(call.input_schema))
      .add("followable", call.followable);
  if (layout != nullptr) {
    header.add("layout", layout->blocks);
  }
  if (call.parameter_names) {
    header.add("parameters", *call.parameter_names);
  }
  if (call.view.probed_limit) {
    header.add("probed_limit", *call.view.probed_limit);
  }
  if (followed) {
    header.add("followed", json::Object()

                               .add("complete", followed->complete)
                               .add("next", json::Raw{followed->next_arguments}));
  }
  return {.call = call_in_words(call), .header = header.text()};
}

Result<Origin> Origin::from(const store::Label& label) {
  const json::Document header = json::Document::parse(label.header).value_or(json::Document());
  const auto* const role = std::ranges::find(role_names, header["role"].escaped());
  Origin origin{.call = {.tool = header["tool"].string(),
                         .arguments = header.part(header["arguments"]),
                         .input_schema = header.part(header["schema"]),
                         .view = {.probed_limit = header["probed_limit"].integer()},
                         .followable = header["followable"].is_true()},
                .role = static_cast<Role>(role - role_names.begin()),
                .layout = find_layout(header["layout"].escaped())};
  if (role == role_names.end() || (header["layout"] && origin.layout == nullptr)) {
    return fail("it was stored in a form that this version of weir cannot read");
  }
  std::vector<std::string> names;
  for (const json::Value name : header["parameters"]) {
    names.push_back(name.string());
  }
  origin.call.parameter_names = std::make_shared<const std::vector<std::string>>(std::move(names));
  if (const json::Value followed = header["followed"]) {
    origin.followed = {.complete = followed["complete"].is_true(),
                       .next_arguments = std::string(followed["next"].raw())};
  }
  return origin;
}

bool names_a_file(json::Value arguments) {
  static constexpr std::array<std::string_view, 11> words = {
      "path", "paths", "pathname", "file", "files", "filename", "filepath", "uri", "uris", "url", "urls"};
  return std::ranges::any_of(arguments, [](json::Value argument) {
    const auto name = identifier_words(argument.key());
    const bool is_named =
        !name.empty() && (std::ranges::count(words, name.back()) > 0 ||
                          (name.size() > 1 && name.back() == "name" && name[name.size() - 2] == "file"));
    return is_named && (argument.is_string() || argument.at(0).is_string());
  });
}

}  // namespace weir::results
