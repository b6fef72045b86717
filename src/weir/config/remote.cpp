#include "weir/config/remote.hpp"

#include <filesystem>

#include "weir/base/text.hpp"
#include "weir/config/variables.hpp"

namespace weir::config {

Result<Server> remote_server(const std::string& url, const std::vector<std::string>& headers) {
  transport::Remote remote{.name = "remote", .url = url};
  for (const std::string_view header : headers) {
    const auto colon = header.find(':');
    if (colon == std::string_view::npos) {
      return fail("--header takes 'NAME: VALUE'");
    }
    remote.headers.emplace_back(trim(header.substr(0, colon)), trim(header.substr(colon + 1)));
  }
  Server server{.name = remote.name, .endpoint = remote, .is_named = false};
  expand(server, Spelling::common, {});
  return server;
}

void name_login_command(Server& server, const std::string& file) {
  if (auto* remote = std::get_if<transport::Remote>(&server.endpoint)) {
    remote->login_command =
        "weir login " + shell_word(server.name) +
        (file.empty() ? "" : " --config " + shell_word(std::filesystem::absolute(file).string()));
  }
}

}  // namespace weir::config
