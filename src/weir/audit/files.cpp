#include "weir/audit/files.hpp"

#include <filesystem>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/config/file.hpp"
#include "weir/config/host_file.hpp"
#include "weir/eval/json_lines.hpp"
#include "weir/json/build.hpp"

namespace weir::audit {
namespace {

/// Anything but a CallToolResult is taken for the text of one.
json::Document as_result(const json::Document& recorded) {
  if (!recorded.root() || recorded["content"].at(0)["type"].is_string() || recorded["structuredContent"]) {
    return recorded;
  }
  const json::Value value = recorded.root();
  const auto block =
      json::Object().add("type", "text").add("text", value.is_string() ? value.string() : value.compact());
  return json::Object().add("content", json::Array().add(block)).document();
}

Result<SampleCall> to_sample(const json::Document& line, std::string place) {
  if (line["tool"].string().empty()) {
    return fail("\"tool\" must name a tool");
  }
  if (line["server"] && !line["server"].is_string()) {
    return fail("\"server\" must name a server");
  }
  if (line["arguments"] && !line["arguments"].is_object()) {
    return fail("\"arguments\" must be an object");
  }
  return SampleCall{.place = std::move(place),
                    .server = line["server"].string(),
                    .tool = line["tool"].string(),
                    .arguments = line["arguments"] ? line.part(line["arguments"]) : json::Object().document(),
                    .result = as_result(line.part(line["result"]))};
}

}  // namespace

Result<SurveyedServer> read_saved_catalog(const std::string& path) {
  if (path.starts_with("http://") || path.starts_with("https://")) {
    return fail("a remote server goes after --url");
  }
  const Result<std::string> text = read_file(path);
  if (!text) {
    return fail(text.error());
  }
  const auto saved = json::Document::parse(config::blank_comments(*text));
  if (path.ends_with(".toml") || (saved && config::server_table(saved->root()))) {
    return fail("{} is a configuration, not a saved catalog; give it with --config", path);
  }
  if (!saved) {
    return fail("{}: {}", path, saved.error().message);
  }
  const json::Value result = (*saved)["result"] ? (*saved)["result"] : saved->root();
  const json::Value tools = result.is_array() ? result : result["tools"];
  if (!tools.is_array()) {
    return fail("{} has no \"tools\" array; save one with weir tools --transparent --json", path);
  }
  SurveyedServer server{.name = path == "-" ? "stdin" : std::filesystem::path(path).stem().string(),
                        .file = path,
                        .greeting = {.info = saved->part(result["serverInfo"]),
                                     .capabilities = saved->part(result["capabilities"]),
                                     .instructions = result["instructions"].string()},
                        .tools = saved->part(tools)};
  if (!result["nextCursor"].string().empty()) {
    server.notes.emplace_back("the saved list is one page of several");
  }
  return server;
}

Result<std::vector<SampleCall>> read_samples(const std::string& path) {
  const std::vector<std::string> keys = {"server", "tool", "arguments", "result"};
  std::vector<SampleCall> samples;
  const auto keep = [&](const json::Document& line, std::size_t number) {
    return to_sample(line, fmt::format("{}:{}", path, number)).map([&](SampleCall sample) {
      samples.push_back(std::move(sample));
    });
  };
  return read_file(path)
      .and_then([&](const std::string& text) { return eval::read_json_lines(path, text, keys, keep); })
      .map([&] { return std::move(samples); });
}

Result<SampleCall> parse_sample(const std::string& text) {
  const std::size_t brace = std::min(text.find('{'), text.size());
  const std::string tool(trim(std::string_view(text).substr(0, brace)));
  const auto arguments = json::Document::parse(brace == text.size() ? "{}" : text.substr(brace));
  if (tool.empty() || !arguments) {
    return fail("--call takes a tool's name, then its arguments as a JSON object{}",
                arguments ? "" : ": " + arguments.error().message);
  }
  return SampleCall{.place = "--call", .tool = tool, .arguments = *arguments};
}

}  // namespace weir::audit
