// weir setup: puts weir into the hosts on this machine, or takes it out.
#include <array>
#include <cstdio>

#include "weir/base/log.hpp"
#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/cli/commands.hpp"
#include "weir/setup/plan.hpp"

namespace weir::cli {
namespace {

Result<bool> user_agrees(std::size_t files) {
  fmt::print("Change {} {}? [y/N] ", files, files == 1 ? "file" : "files");
  std::fflush(stdout);
  std::array<char, 16> answer{};
  if (std::fgets(answer.data(), answer.size(), stdin) == nullptr) {
    fmt::print("\n");
    return fail("no answer, so nothing was changed; --yes goes ahead without asking");
  }
  const std::string word = to_lower(trim(answer.data()));
  return word == "y" || word == "yes";
}

class Setup final : public Command {
public:
  std::string name() const override { return "setup"; }
  std::string summary() const override { return "Put weir in front of the servers of this machine's hosts"; }

  std::vector<Option> options() override {
    return {
        {.name = "--undo", .target = &undo_, .help = "Take weir out again"},
        {.name = "--host",
         .target = &hosts_,
         .help = "Only this host; may be repeated",
         .value_name = "NAME",
         .choices = setup::host_names()},
        {.name = "--in-place",
         .target = &in_place_,
         .help = "Give each server a weir of its own, so that tools keep their names"},
        {.name = "--dry-run", .target = &dry_run_, .help = "Show the change, and write nothing"},
        {.name = "--yes", .target = &yes_, .help = "Do not ask"},
    };
  }

  Result<int> run() override {
    const setup::Options options = {
        .places = setup::Places::current(), .program = executable_path(), .in_place = in_place_};
    const auto files = undo_ ? setup::find_files_to_undo(options.places, hosts_)
                             : setup::find_host_files(options.places, hosts_);
    if (files.empty()) {
      return fail("found no configuration of {}", join(hosts_.empty() ? setup::host_names() : hosts_, ", "));
    }
    const std::vector<setup::Plan> plans = show_plans(files, options);
    if (plans.empty() || dry_run_) {
      fmt::print("{}\n", plans.empty() ? "Nothing to change." : "Nothing was changed.");
      return status_;
    }
    if (const auto agrees = yes_ ? true : user_agrees(plans.size()); !agrees || !*agrees) {
      return agrees.map([](bool) {
        fmt::print("Nothing was changed.\n");
        return 1;
      });
    }
    apply(plans, options.places);
    return status_;
  }

private:
  /// A file that cannot be handled does not stop the others.
  void report(const Error& error) {
    std::fflush(stdout);
    log_line(error.message);
    status_ = 1;
  }

  std::vector<setup::Plan> show_plans(const std::vector<setup::HostFile>& files,
                                      const setup::Options& options) {
    std::vector<setup::Plan> plans;
    for (const setup::HostFile& file : files) {
      auto plan = undo_ ? setup::Plan::to_undo(file, options.places) : setup::Plan::to_set_up(file, options);
      if (!plan) {
        report(plan.error());
        continue;
      }
      if (!plan->lines().empty()) {
        fmt::print("{}: {}\n  {}\n\n", file.host, utf8::printable(file.path), join(plan->lines(), "\n  "));
      }
      if (plan->changes_anything()) {
        plans.push_back(*std::move(plan));
      }
    }
    return plans;
  }

  void apply(const std::vector<setup::Plan>& plans, const setup::Places& places) {
    std::size_t changed = 0;
    for (const setup::Plan& plan : plans) {
      plan.apply().map([&] { ++changed; }).map_error([&](const Error& error) { report(error); });
    }
    if (changed > 0) {
      fmt::print("Changed {} {}. Restart the hosts to take it up.\nBackups are in {}.{}\n", changed,
                 changed == 1 ? "file" : "files", setup::backups_folder(places),
                 undo_ ? "" : " To go back: weir setup --undo");
    }
  }

  std::vector<std::string> hosts_;
  bool undo_ = false;
  bool in_place_ = false;
  bool dry_run_ = false;
  bool yes_ = false;
  int status_ = 0;
};

}  // namespace

std::unique_ptr<Command> setup_command() {
  return std::make_unique<Setup>();
}

}  // namespace weir::cli
