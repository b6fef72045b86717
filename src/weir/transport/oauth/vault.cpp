#include "weir/transport/oauth/vault.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "weir/base/system.hpp"
#include "weir/json/build.hpp"
#include "weir/transport/http/encoding.hpp"

namespace weir::transport::oauth {
namespace {

constexpr int format_version = 1;

constexpr std::array<std::pair<std::string_view, std::string Login::*>, 7> texts{{
    {"issuer", &Login::issuer},
    {"token_endpoint", &Login::token_endpoint},
    {"revocation_endpoint", &Login::revocation_endpoint},
    {"resource", &Login::resource},
    {"scope", &Login::scope},
    {"access_token", &Login::access_token},
    {"refresh_token", &Login::refresh_token},
}};

/// In the order of http::Network.
constexpr std::array<std::string_view, 4> network_names{"internet", "local", "this_machine", "link_local"};

/// The host is there for people; the digest tells URLs apart without showing a secret in one. A query
/// only tunes a server, and tokens are for the server.
std::string file_stem(const std::string& server_url) {
  const auto url = http::Url::parse(server_url).value_or(http::Url());
  std::string stem = url.host.substr(0, 100) + '-';
  for (const char byte : http::sha256(url.origin() + url.path).substr(0, 16)) {
    stem += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  }
  return stem;
}

Result<> remove_file(const std::string& path) {
  if (std::remove(path.c_str()) != 0 && errno != ENOENT) {
    return fail("cannot remove {}: {}", path, std::generic_category().message(errno));
  }
  return {};
}

Login read_login(const json::Document& file) {
  Login login{.client = {.id = file["client_id"].string(),
                         .secret = file["client_secret"].string(),
                         .auth_method = file["token_endpoint_auth_method"].string()},
              .redirect_port = static_cast<std::uint16_t>(file["redirect_port"].integer().value_or(0)),
              .renew_at = file["renew_at"].integer().value_or(0)};
  for (const auto& [key, member] : texts) {
    login.*member = file[key].string();
  }
  if (const auto* name = std::ranges::find(network_names, file["reach"].string());
      name != network_names.end()) {
    login.reach = static_cast<http::Network>(name - network_names.begin());
  }
  return login;
}

}  // namespace

Vault::Vault(const std::string& server_url)
    : folder_(state_folder() + "/logins"), stem_(folder_ + '/' + file_stem(server_url)) {}

Result<std::optional<Login>> Vault::load() const {
  const std::string path = stem_ + ".json";
  if (std::error_code missing; !std::filesystem::exists(path, missing)) {
    return std::nullopt;
  }
  auto text = read_file(path);
  if (!text) {
    return fail(text.error());
  }
  const auto file = json::Document::parse(std::move(*text)).value_or(json::Document());
  if (file["version"].integer() != format_version) {
    return fail("{} is damaged, or comes from a newer weir", path);
  }
  return read_login(file);
}

Result<> Vault::save(const Login& login) const {
  json::Object file;
  file.add("version", format_version)
      .add("client_id", login.client.id)
      .add("client_secret", login.client.secret)
      .add("token_endpoint_auth_method", login.client.auth_method)
      .add("redirect_port", login.redirect_port)
      .add("reach", network_names.at(static_cast<std::size_t>(login.reach)))
      .add("renew_at", login.renew_at);
  for (const auto& [key, member] : texts) {
    file.add(key, login.*member);
  }
  return make_private_folder(folder_).and_then([&] { return write_file(stem_ + ".json", file.text()); });
}

Result<> Vault::erase() const {
  return remove_file(stem_ + ".json").and_then([this] { return clear_pending(); });
}

async::Task<Result<FileLock>> Vault::lock(async::Loop& loop) const {
  // Longer than the holder's request to the issuer may take.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(45);
  auto lock = make_private_folder(folder_).and_then([this] { return FileLock::open(stem_ + ".lock"); });
  while (lock && !lock->try_acquire()) {
    if (std::chrono::steady_clock::now() > deadline) {
      co_return fail("another weir process keeps {}.lock locked", stem_);
    }
    co_await loop.sleep(std::chrono::milliseconds(20));
  }
  co_return lock;
}

Challenge Vault::pending() const {
  const auto file =
      json::Document::parse(read_file(stem_ + ".pending").value_or("")).value_or(json::Document());
  return {file["error"].string(), file["scope"].string(), file["resource_metadata"].string()};
}

Result<> Vault::set_pending(const Challenge& challenge) const {
  json::Object file;
  file.add("version", format_version)
      .add("error", challenge.error)
      .add("scope", challenge.scope)
      .add("resource_metadata", challenge.resource_metadata);
  return make_private_folder(folder_).and_then([&] { return write_file(stem_ + ".pending", file.text()); });
}

Result<> Vault::clear_pending() const {
  return remove_file(stem_ + ".pending");
}

}  // namespace weir::transport::oauth
