#include "weir/audit/report.hpp"

#include <algorithm>
#include <map>

#include "weir/audit/host_limits.hpp"
#include "weir/audit/weigh.hpp"
#include "weir/audit/windows.hpp"
#include "weir/base/table.hpp"
#include "weir/catalog/catalog.hpp"
#include "weir/gateway/fleet.hpp"
#include "weir/gateway/tool_settings.hpp"
#include "weir/store/memory_store.hpp"

namespace weir::audit {
namespace {

using catalog::Catalog;
using Servers = std::vector<const SurveyedServer*>;

std::vector<catalog::Source> sources_of(const Servers& servers) {
  std::vector<catalog::Source> sources;
  for (const SurveyedServer* server : servers) {
    if (server->failure.empty()) {
      sources.push_back(server->source());
    }
  }
  return sources;
}

/// What a host offers without weir: all but the tools that the server's own entry leaves out.
Catalog without_weir(const SurveyedServer& server) {
  return {{server.source()},
          {.mode = catalog::Mode::full,
           .single_server = true,
           .server_filters = {{server.name, server.target.server.filter}}}};
}

std::size_t weight_of(const ToolCost& tool) {
  return tool.costs.definitions;
}

class Auditor {
public:
  Auditor(const Survey& survey, const Measure& measure)
      : survey_(survey), scales_(measure.scale), windows_(windows_of(survey)), report_{.measure = measure} {
    report_.notes = survey.notes;
    for (const Window& window : windows_) {
      report_.hosts.push_back({.name = window.profile->name,
                               .file = window.file,
                               .behind_weir = window.behind_weir,
                               .searches = window.profile->has_tool_search});
    }
    lost_results_.resize(windows_.size());
  }

  void add(const SurveyedServer& server) {
    ServerCost cost{.name = server.name,
                    .version = server.greeting.info["version"].string(),
                    .failure = std::string(server.cause())};
    for (const std::string& note : server.notes) {
      report_.notes.push_back(fmt::format("{}: {}", server.name, note));
    }
    const Catalog& plain = plain_.emplace(&server, without_weir(server)).first->second;
    std::ranges::copy(plain.warnings(), std::back_inserter(report_.notes));
    const Catalog lean = with_weir({&server}, catalog::Mode::lean);
    add_tools(plain, lean, cost);
    for (const SampleCall& sample : server.samples) {
      const CallCost& call = report_.calls.emplace_back(weigh_call(server, sample, lean));
      const auto tool = std::ranges::find(cost.tools, call.tool, &ToolCost::name);
      (tool != cost.tools.end() ? tool->costs : cost.costs) += call.costs;
    }
    for (const ToolCost& tool : cost.tools) {
      cost.costs += tool.costs;
      report_.tools.push_back(tool);
    }
    if (server.failure.empty()) {
      cost.costs.instructions = scales_.text(server.greeting.instructions);
      cost.saving = saving_of({&server});
    }
    report_.total += cost.costs;
    report_.servers.push_back(std::move(cost));
    all_.push_back(&server);
  }

  Report finish() && {
    report_.saving = all_.size() == 1 ? report_.servers.front().saving : saving_of(all_);
    for (std::size_t i = 0; i < windows_.size(); ++i) {
      fill_in(report_.hosts[i], windows_[i], lost_results_[i]);
    }
    sort_heaviest_first(report_.servers, [](const ServerCost& server) { return server.costs.up_front(); });
    sort_heaviest_first(report_.tools, weight_of);
    sort_heaviest_first(report_.fields, &Field::tokens);
    return std::move(report_);
  }

private:
  Catalog with_weir(const Servers& servers, std::optional<catalog::Mode> mode,
                    bool host_searches = false) const {
    catalog::Options options =
        gateway::catalog_options(survey_.settings, {survey_.settings.toolset, host_searches});
    options.mode = mode.value_or(options.mode);
    options.single_server = servers.size() == 1;
    return {sources_of(servers), std::move(options)};
  }

  Mode weigh(const Catalog& catalog) const {
    Mode mode{.mode = catalog.mode(), .tokens = scales_.text(catalog.instructions())};
    const auto list = json::Document::of(catalog.list());
    for (const json::Value tool : list.root()) {
      ++mode.tools;
      mode.tokens += scales_.definition(tool).definitions;
    }
    return mode;
  }

  Saving saving_of(const Servers& servers) const {
    using enum catalog::Mode;
    Saving saving;
    for (const catalog::Mode mode : {full, lean, merged, search}) {
      saving.modes.push_back(weigh(with_weir(servers, mode)));
    }
    const bool host_searches = gateway::configured_key(survey_.settings).host_searches;
    const catalog::Mode chosen = with_weir(servers, std::nullopt, host_searches).mode();
    saving.chosen = *std::ranges::find(saving.modes, chosen, &Mode::mode);
    return saving;
  }

  /// By the tools' own names.
  std::map<std::string, std::size_t> listed_tokens(const Catalog& catalog) const {
    std::map<std::string, std::size_t> by_listed_name;
    const auto list = json::Document::of(catalog.list());
    for (const json::Value tool : list.root()) {
      by_listed_name[tool["name"].string()] = scales_.definition(tool).definitions;
    }
    std::map<std::string, std::size_t> tokens;
    for (const catalog::Tool& tool : catalog.tools()) {
      tokens[tool.original_name] = by_listed_name[tool.name];
    }
    return tokens;
  }

  void add_tools(const Catalog& plain, const Catalog& lean, ServerCost& server) {
    auto lean_tokens = listed_tokens(lean);
    std::map<std::string, Field> fields;
    for (const catalog::Tool& tool : plain.tools()) {
      if (tool.app_only) {
        continue;
      }
      const json::Value definition = tool.definition.root();
      server.tools.push_back({server.name, tool.original_name, definition["description"].string(),
                              scales_.definition(definition), lean_tokens[tool.original_name]});
      for (const Field& field : scales_.definition_fields(definition)) {
        const Field first{.server = server.name, .name = field.name, .tool = tool.original_name};
        Field& sum = fields.emplace(field.name, first).first->second;
        sum.tokens += field.tokens;
        ++sum.count;
      }
    }
    sort_heaviest_first(server.tools, weight_of);
    for (auto& [name, field] : fields) {
      report_.fields.push_back(std::move(field));
    }
  }

  CallCost weigh_call(const SurveyedServer& server, const SampleCall& sample, const Catalog& catalog) {
    CallCost call{server.name, sample.tool, sample.arguments.root().compact(), sample.failure};
    if (!sample.failure.empty()) {
      return call;
    }
    const ResultText text(sample.result.root());
    call.is_error = text.is_error;
    call.costs = scales_.result(text);
    call.fields = scales_.result_fields(text);
    const auto shaped = shape(sample, catalog);
    call.costs.shaped =
        shaped ? scales_.result(ResultText(json::Document::of(*shaped).root())).results : call.costs.results;
    for (std::size_t i = 0; i < windows_.size(); ++i) {
      const Window& window = windows_[i];
      if (std::ranges::count(window.servers, &server) > 0 &&
          overflows(HostLimits::of(*window.profile), text)) {
        call.overflows.push_back(window.profile->name);
        ++lost_results_[i];
      }
    }
    return call;
  }

  /// As the gateway would, but into a store that is forgotten.
  std::optional<std::string> shape(const SampleCall& sample, const Catalog& catalog) const {
    const config::Config& settings = survey_.settings;
    const auto tool = std::ranges::find(catalog.tools(), sample.tool, &catalog::Tool::original_name);
    if (tool == catalog.tools().end() || catalog::Forward{.tool = &*tool}.stays_whole()) {
      return std::nullopt;
    }
    const hosts::Profile* profile =
        settings.profiles.find(settings.host).value_or(&settings.profiles.match({}));
    results::Call call{.tool = tool->name,
                       .arguments = sample.arguments,
                       .budget = config::budget_for(settings.budget, *profile)};
    gateway::apply(gateway::settings_for(settings, *tool), *tool, call);
    store::MemoryStore store;
    return results::Shaper(store).shape(call, sample.result);
  }

  void fill_in(HostCost& host, const Window& window, std::size_t lost_results) const {
    std::vector<json::Value> tools;
    std::vector<std::string> instructions;
    for (const SurveyedServer* server : window.servers) {
      host.servers.push_back(server->name);
      host.costs += std::ranges::find(report_.servers, server->name, &ServerCost::name)->costs;
      instructions.push_back(server->greeting.instructions);
      for (const catalog::Tool& tool : plain_.at(server).tools()) {
        if (!tool.app_only) {
          tools.push_back(tool.definition.root());
        }
      }
    }
    const HostLimits limits = HostLimits::of(*window.profile);
    host.overflows = catalog_overflows(limits, tools, instructions);
    if (!host.searches && host.costs.up_front() > report_.measure.window) {
      host.overflows.emplace_back("has no room for the definitions in the window");
    }
    if (lost_results > 0) {
      host.overflows.push_back(fmt::format("{} {} of {} (past {})", limits.treatment, lost_results,
                                           counted(host.costs.calls, "result"), result_cap(limits)));
    }
    if (!window.file.empty()) {
      host.chosen = after_setup(window);
    }
  }

  /// A host with a tool search gets a weir for each server, and any other one weir for all.
  Mode after_setup(const Window& window) const {
    if (!window.profile->has_tool_search) {
      return weigh(with_weir(window.servers, std::nullopt));
    }
    Mode sum;
    for (const SurveyedServer* server : window.servers) {
      const Mode own = server->failure.empty() ? weigh(with_weir({server}, std::nullopt, true)) : Mode();
      sum = {std::max(sum.mode, own.mode), sum.tools + own.tools, sum.tokens + own.tokens};
    }
    return sum;
  }

  const Survey& survey_;
  Scales scales_;
  std::vector<Window> windows_;
  /// For each window, how many sample results overflow.
  std::vector<std::size_t> lost_results_;
  Servers all_;
  std::map<const SurveyedServer*, Catalog> plain_;
  Report report_;
};

}  // namespace

Costs& Costs::operator+=(const Costs& other) {
  for (const auto member : {&Costs::tools, &Costs::definitions, &Costs::descriptions, &Costs::instructions,
                            &Costs::extras, &Costs::calls, &Costs::results, &Costs::shaped}) {
    this->*member += other.*member;
  }
  return *this;
}

bool Report::is_complete() const {
  const auto worked = [](const auto& item) { return item.failure.empty(); };
  return std::ranges::all_of(servers, worked) && std::ranges::all_of(calls, worked);
}

Report make_report(const Survey& survey, const Measure& measure, const Progress& progress) {
  Auditor auditor(survey, measure);
  for (std::size_t done = 0; const SurveyedServer& server : survey.servers) {
    if (progress) {
      progress("Measuring", done++, survey.servers.size(), {server.name});
    }
    auditor.add(server);
  }
  return std::move(auditor).finish();
}

}  // namespace weir::audit
