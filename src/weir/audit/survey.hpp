// What `weir audit`, `weir lint` and `weir doctor` look at: servers as they are without weir, as plain data.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/catalog/options.hpp"
#include "weir/config/config.hpp"
#include "weir/json/value.hpp"
#include "weir/protocol/client.hpp"

namespace weir::audit {

struct SampleCall {
  /// `FILE:LINE`, for messages.
  std::string place;
  /// Empty for whichever server has the tool.
  std::string server;
  /// In a survey, the name that its server knows.
  std::string tool;
  json::Document arguments;
  /// The server's own CallToolResult; absent if there is a `failure`. One that is given is not called for.
  json::Document result;
  std::string failure;
};

/// One host's entry for a server.
struct Use {
  std::string host;
  std::string file;
  std::string name;
  bool behind_weir = false;
  bool is_project = false;
};

struct Target {
  config::Server server;
  /// Empty unless it was found among the user's hosts.
  std::vector<Use> uses;
};

struct SurveyedServer {
  /// Unique in the survey.
  std::string name;
  /// The saved catalog that it was read from; empty for a live server.
  std::string file;
  /// How a live server is reached.
  Target target;
  /// Its `serverInfo`, capabilities and instructions.
  protocol::Greeting greeting;
  /// The array of its own Tool objects, before any filter; absent if there is a `failure`.
  json::Document tools;
  /// Why it gave no list. Like all of a server's text, it may hold control characters.
  std::string failure;
  bool timed_out = false;
  /// The end of what it wrote beside its messages.
  std::string noise;
  /// What else went wrong, such as a list that may be incomplete.
  std::vector<std::string> notes;
  std::chrono::milliseconds time_to_list{};
  std::vector<SampleCall> samples;

  /// The failure, without the stderr that it may quote.
  std::string_view cause() const {
    return std::string_view(failure).substr(0, failure.find(". Its last output"));
  }
  catalog::Source source() const { return {name, tools, greeting.instructions, failure}; }
};

struct Inputs {
  /// Budgets, profiles and filters. Its servers are not asked; the targets are.
  config::Config settings;
  std::vector<Target> targets;
  std::vector<std::string> saved_files;
  std::vector<SampleCall> samples;
  /// For the user: what was left out, such as a host's file that cannot be read.
  std::vector<std::string> notes;
};

struct Survey {
  /// Its servers are those of the survey that are live.
  config::Config settings;
  /// The saved catalogs, then the targets, each in the order given.
  std::vector<SurveyedServer> servers;
  std::vector<std::string> notes;
};

/// How many steps of a stage are done, and what is being waited for.
using Progress = std::function<void(std::string_view stage, std::size_t done, std::size_t total,
                                    const std::vector<std::string>& waiting)>;

/// Starts the servers, lists their tools, makes the sample calls in order, and ends the servers. Nothing is
/// stored. A server that fails is part of the survey; a bad file, or a sample that names no tool or a denied
/// one, is an error, and then no call is made.
Result<Survey> take_survey(Inputs inputs, const Progress& progress = {});

}  // namespace weir::audit
