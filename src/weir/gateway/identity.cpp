#include "weir/gateway/identity.hpp"

#include <algorithm>
#include <filesystem>

#include "weir/base/text.hpp"
#include "weir/json/build.hpp"
#include "weir/protocol/modern.hpp"
#include "weir/transport/http/encoding.hpp"

namespace weir::gateway {
namespace {

std::string digest(std::string_view text) {
  std::string hex;
  for (const char byte : transport::http::sha256(text).substr(0, 16)) {
    hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  }
  return hex;
}

std::string describe(const config::Server& server) {
  json::Array parts;
  const auto add_pairs = [&](const auto& pairs) {
    for (const auto& [name, value] : pairs) {
      parts.add(name).add(value);
    }
  };
  if (const auto* command = std::get_if<transport::Command>(&server.endpoint)) {
    parts.add(command->arguments).add(command->folder);
    add_pairs(command->environment);
  } else {
    const auto& remote = std::get<transport::Remote>(server.endpoint);
    parts.add(remote.url);
    add_pairs(remote.headers);
  }
  return parts.text();
}

}  // namespace

std::string local_caller(const config::Config& config) {
  std::vector<std::string> servers;
  std::ranges::transform(config.servers, std::back_inserter(servers), describe);
  std::ranges::sort(servers);
  return digest(join(servers, "\n"));
}

std::string listing_id(const config::Server& server) {
  // `node server.js` is another server in another folder.
  const auto* command = std::get_if<transport::Command>(&server.endpoint);
  const bool depends_on_folder =
      command != nullptr && std::ranges::any_of(command->arguments, [](const std::string& argument) {
        std::error_code missing;
        return !argument.starts_with('/') && std::filesystem::exists(argument, missing);
      });
  return digest(describe(server) + (depends_on_folder ? std::filesystem::current_path().string() : ""));
}

std::string abilities_of(const protocol::Client& client) {
  const json::Value can = client.capabilities.root();
  std::string abilities;
  for (const json::Value ability :
       {can["roots"], can["sampling"], can["sampling"]["tools"], can["elicitation"],
        can["elicitation"]["url"], can["extensions"][protocol::modern::apps_extension]}) {
    abilities += ability ? '1' : '0';
  }
  return abilities;
}

}  // namespace weir::gateway
