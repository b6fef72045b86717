#include "weir/audit/windows.hpp"

#include <algorithm>

namespace weir::audit {
namespace {

void add(Window& window, const SurveyedServer& server, const Use& use) {
  if (std::ranges::count(window.servers, &server) == 0) {
    window.servers.push_back(&server);
    window.behind_weir += use.behind_weir ? 1 : 0;
  }
}

void add_use(std::vector<Window>& windows, const hosts::Profile* profile, const SurveyedServer& server,
             const Use& use) {
  const auto is_in = [&](const Window& window) {
    return window.profile == profile && (use.is_project || window.file == use.file);
  };
  if (std::ranges::none_of(windows, is_in)) {
    windows.push_back({profile, use.file});
  }
  for (Window& window : windows) {
    if (is_in(window)) {
      add(window, server, use);
    }
  }
}

std::vector<Window> own_windows(const Survey& survey) {
  std::vector<Window> windows;
  for (const bool of_project : {false, true}) {
    for (const SurveyedServer& server : survey.servers) {
      for (const Use& use : server.target.uses) {
        if (const auto profile = survey.settings.profiles.find(use.host);
            profile && use.is_project == of_project) {
          add_use(windows, *profile, server, use);
        }
      }
    }
  }
  std::ranges::sort(windows, {},
                    [](const Window& window) { return std::tie(window.profile->name, window.file); });
  return windows;
}

}  // namespace

std::vector<Window> windows_of(const Survey& survey) {
  std::vector<Window> windows = own_windows(survey);
  if (!windows.empty()) {
    return windows;
  }
  const config::Config& settings = survey.settings;
  for (const hosts::Profile& profile : settings.profiles.all()) {
    if (settings.host.empty() ? &profile != &settings.profiles.match({}) : profile.name == settings.host) {
      Window& window = windows.emplace_back(Window{&profile});
      for (const SurveyedServer& server : survey.servers) {
        window.servers.push_back(&server);
      }
    }
  }
  return windows;
}

}  // namespace weir::audit
