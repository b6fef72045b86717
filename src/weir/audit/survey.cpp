#include "weir/audit/survey.hpp"

#include <algorithm>
#include <list>
#include <set>

#include "weir/async/wait.hpp"
#include "weir/audit/files.hpp"
#include "weir/audit/visit.hpp"
#include "weir/base/log_capture.hpp"
#include "weir/base/text.hpp"
#include "weir/catalog/catalog.hpp"
#include "weir/gateway/fleet.hpp"

namespace weir::audit {
namespace {

/// More would slow each other's start into a false timeout.
constexpr std::size_t starts_at_once = 8;
constexpr std::size_t max_notes = 5;

void make_names_unique(std::vector<SurveyedServer>& servers) {
  std::set<std::string> taken;
  for (SurveyedServer& server : servers) {
    const std::string base = server.name;
    for (int number = 2; !taken.insert(server.name).second; ++number) {
      server.name = fmt::format("{}-{}", base, number);
    }
    server.target.server.name = server.name;
  }
}

/// The tool that a sample names, by its own name or as `SERVER_TOOL`.
Result<const catalog::Tool*> find_tool(const SampleCall& sample, const catalog::Catalog& catalog) {
  std::vector<const catalog::Tool*> found;
  std::vector<std::string> names;
  for (const catalog::Tool& tool : catalog.tools()) {
    if (sample.server.empty() || sample.server == tool.server) {
      names.push_back(tool.original_name);
      if (is_one_of(sample.tool, {tool.original_name, tool.name, tool.server + '_' + tool.original_name})) {
        found.push_back(&tool);
      }
    }
  }
  if (found.size() > 1) {
    return fail("{}: several servers have {}; name one, as in {}_{}", sample.place, sample.tool,
                found.front()->server, found.front()->original_name);
  }
  if (found.empty()) {
    const auto meant = nearest(sample.tool, names);
    return fail("{}: no tool named '{}' is offered{}{}", sample.place, sample.tool,
                sample.server.empty() ? "" : " by a server named " + sample.server,
                meant.empty() ? "" : "; try " + join(meant, ", "));
  }
  return found.front();
}

class Surveyor {
public:
  Surveyor(Survey& survey, const Progress& progress) : survey_(survey), progress_(progress) {
    for (SurveyedServer& server : survey.servers) {
      if (server.file.empty()) {
        visits_.emplace_back(loop_, server);
      }
    }
  }

  Result<> run(std::vector<SampleCall> samples) {
    const LogCapture capture([this](std::string_view line) { keep_note(line); });
    return loop_.run(visit_all(std::move(samples)));
  }

private:
  async::Task<Result<>> visit_all(std::vector<SampleCall> samples) {
    std::vector<async::Task<>> listing;
    listing.reserve(starts_at_once);
    next_ = visits_.begin();
    for (std::size_t lane = 0; lane < starts_at_once; ++lane) {
      listing.push_back(list_in_turn());
    }
    co_await async::start_all(loop_, std::move(listing));
    const Result<> assigned = assign(samples);
    if (assigned) {
      co_await call_in_order(std::move(samples));
    }
    std::vector<async::Task<>> closing;
    std::ranges::transform(visits_, std::back_inserter(closing), &Visit::close);
    co_await async::start_all(loop_, std::move(closing));
    co_return assigned;
  }

  async::Task<> list_in_turn() {
    while (next_ != visits_.end()) {
      Visit& visit = *next_++;
      waiting_.push_back(visit.name());
      report("Listing tools", listed_, visits_.size());
      co_await visit.list();
      std::erase(waiting_, visit.name());
      report("Listing tools", ++listed_, visits_.size());
    }
  }

  /// Gives each sample its server and its tool's own name.
  Result<> assign(std::vector<SampleCall>& samples) {
    if (samples.empty()) {
      return {};
    }
    std::vector<catalog::Source> sources;
    std::ranges::transform(survey_.servers, std::back_inserter(sources), &SurveyedServer::source);
    catalog::Options options =
        gateway::catalog_options(survey_.settings, {.toolset = survey_.settings.toolset});
    options.mode = catalog::Mode::full;
    const catalog::Catalog catalog(std::move(sources), std::move(options));
    for (SampleCall& sample : samples) {
      const auto tool = find_tool(sample, catalog);
      if (tool) {
        sample.server = (*tool)->server;
        sample.tool = (*tool)->original_name;
      } else if (const SurveyedServer* down = failed_server_for(sample)) {
        sample.server = down->name;
        sample.failure = fmt::format("no working server offers it, and {} is unavailable", down->name);
      } else {
        return fail(tool.error());
      }
    }
    return {};
  }

  const SurveyedServer* failed_server_for(const SampleCall& sample) const {
    const auto found = std::ranges::find_if(survey_.servers, [&](const SurveyedServer& server) {
      return !server.failure.empty() && (sample.server.empty() || sample.server == server.name);
    });
    return found != survey_.servers.end() ? &*found : nullptr;
  }

  async::Task<> call_in_order(std::vector<SampleCall> samples) {
    for (std::size_t done = 0; SampleCall & sample : samples) {
      waiting_.assign(1, sample.tool);
      report("Calling", done++, samples.size());
      const auto visit = std::ranges::find(visits_, sample.server, &Visit::name);
      if (!sample.failure.empty()) {
        sample.result = {};
      } else if (!sample.result.root() && visit == visits_.end()) {
        sample.failure = "a saved catalog cannot be called; give the sample a \"result\"";
      } else if (!sample.result.root()) {
        co_await visit->call(sample);
      }
      std::ranges::find(survey_.servers, sample.server, &SurveyedServer::name)->samples.push_back(sample);
    }
  }

  void report(std::string_view stage, std::size_t done, std::size_t total) const {
    if (progress_) {
      progress_(stage, done, total, waiting_);
    }
  }

  void keep_note(std::string_view line) {
    for (SurveyedServer& server : survey_.servers) {
      if (line.starts_with(server.name + ": ") && server.notes.size() < max_notes) {
        server.notes.emplace_back(line.substr(server.name.size() + 2));
      }
    }
  }

  Survey& survey_;
  const Progress& progress_;
  async::Loop loop_;
  std::list<Visit> visits_;
  std::list<Visit>::iterator next_;
  std::size_t listed_ = 0;
  std::vector<std::string> waiting_;
};

}  // namespace

Result<Survey> take_survey(Inputs inputs, const Progress& progress) {
  Survey survey{.settings = std::move(inputs.settings), .notes = std::move(inputs.notes)};
  for (const std::string& path : inputs.saved_files) {
    auto saved = read_saved_catalog(path);
    if (!saved) {
      return fail(saved.error());
    }
    survey.servers.push_back(*std::move(saved));
  }
  for (Target& target : inputs.targets) {
    survey.servers.push_back({.name = target.server.name, .target = std::move(target)});
  }
  make_names_unique(survey.servers);
  survey.settings.catalog.single_server = survey.servers.size() == 1;
  survey.settings.servers.clear();
  for (const SurveyedServer& server : survey.servers) {
    if (server.file.empty()) {
      survey.settings.servers.push_back(server.target.server);
    }
  }
  if (const Result<> visited = Surveyor(survey, progress).run(std::move(inputs.samples)); !visited) {
    return fail(visited.error());
  }
  for (SurveyedServer& server : survey.servers) {
    std::erase(server.notes, server.failure);
  }
  return survey;
}

}  // namespace weir::audit
