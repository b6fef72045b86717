#include "weir/catalog/listing.hpp"

#include <algorithm>
#include <future>
#include <optional>
#include <thread>
#include <unordered_set>

#include "weir/catalog/instructions.hpp"
#include "weir/catalog/lean/repeats.hpp"
#include "weir/catalog/search/select.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::catalog {
namespace {

/// In tokens: all of a `search` list, however many tools there are.
constexpr std::size_t search_budget = 1500;
/// In tokens: `find_tools` beside listed tools, and the least that it gets beside pinned ones.
constexpr std::size_t small_index = 300;

using ToolSet = std::unordered_set<const Tool*>;

/// A list in the making. It counts only while there is a limit to stay within.
class List {
public:
  explicit List(std::optional<std::size_t> limit) : limit_(limit) {}

  void add(const Definition& definition) {
    is_shortened_ |= definition.is_shortened;
    tools_.add(json::Raw{definition.text()});
    if (limit_) {
      charge(definition.model_text());
    }
  }

  void add_as_it_is(const std::string& definition) { tools_.add(json::Document::of(definition)); }

  void charge(std::string_view text) {
    if (limit_ && !is_over_) {
      is_over_ = !tokens::fits(text, left());
      used_ += is_over_ ? 0 : tokens::count(text);
    }
  }

  std::size_t left() const { return is_over_ ? 0 : *limit_ - used_; }
  bool is_over() const { return is_over_; }
  bool is_shortened() const { return is_shortened_; }
  std::string text() const { return tools_.text(); }

private:
  std::optional<std::size_t> limit_;
  std::size_t used_ = 0;
  bool is_over_ = false;
  bool is_shortened_ = false;
  json::Array tools_;
};

class Lister {
public:
  Lister(const Inventory& inventory, const Lean& lean, const OwnTools& own_tools)
      : inventory_(inventory),
        options_(inventory.options()),
        lean_(lean),
        own_tools_(own_tools),
        selected_(selection()) {}

  /// The modes to try, in order. The last is taken whether it fits or not.
  std::vector<Mode> modes() const {
    if (options_.mode != Mode::automatic) {
      return {options_.mode};
    }
    if (options_.host_searches) {
      return {Mode::full};
    }
    if (options_.single_server) {
      return {Mode::full, Mode::lean};
    }
    if (is_narrowed()) {
      return {Mode::full, Mode::lean, Mode::merged};
    }
    if (is_beyond_any_list()) {
      return {Mode::search};
    }
    return {Mode::full, Mode::lean, Mode::merged, Mode::search};
  }

  std::optional<Listing> attempt(Mode mode, bool must_fit) const {
    Listing listing{.mode = mode, .has_call_tools = mode == Mode::search || is_narrowed()};
    const std::jthread helper = must_fit ? std::jthread() : helper_for(mode);
    if (mode == Mode::merged) {
      listing.merger = std::make_unique<Merger>(inventory_, lean_, own_tools_.names());
    }
    const std::size_t budget =
        mode == Mode::search ? std::min(options_.budget, search_budget) : options_.budget;
    const Instructions instructions = instructions_for(mode, budget);
    listing.instructions = instructions.text;
    for (std::size_t phase = 0; phase < std::max<std::size_t>(options_.phases.size(), 1); ++phase) {
      List list(must_fit || mode == Mode::search ? std::optional(budget) : std::nullopt);
      list.charge(instructions.text);
      std::ranges::for_each(options_.extra_definitions,
                            [&list](const std::string& extra) { list.charge(extra); });
      const ToolSet shown = shown_in(phase, mode);
      for (const Server& server : inventory_.servers()) {
        if (!add_tools(list, server, shown, listing, must_fit)) {
          return std::nullopt;
        }
      }
      if (listing.has_call_tools) {
        add_dispatch(list, shown, mode);
      } else if (list.is_shortened() || instructions.is_shortened) {
        list.add(own_tools_.lookup_definition(mode));
      }
      if (must_fit && list.is_over()) {
        return std::nullopt;
      }
      std::ranges::for_each(options_.extra_definitions,
                            [&list](const std::string& extra) { list.add_as_it_is(extra); });
      listing.lists.push_back(list.text());
    }
    return listing;
  }

private:
  bool is_narrowed() const { return !selected_.empty() || !options_.phases.empty(); }

  /// Shortening takes most of a long list's time, so a second thread starts from the other end.
  std::jthread helper_for(Mode mode) const {
    constexpr std::size_t long_list = 64;
    if (mode == Mode::full || mode == Mode::search || is_narrowed() ||
        inventory_.tools().size() < long_list) {
      return {};
    }
    // As a task, it keeps an exception to itself, and this thread meets the same one in turn.
    return std::jthread(std::packaged_task<void(std::stop_token)>([this, mode](const std::stop_token& stop) {
      lean_.prepare(mode == Mode::lean ? Cut::lean : Cut::terse, stop);
    }));
  }

  /// Whether the bare names of tools and parameters are over the budget, so that shortening is wasted work.
  bool is_beyond_any_list() const {
    constexpr std::size_t least_per_name = 5;
    std::size_t names = 0;
    for (const Server& server : inventory_.servers()) {
      std::unordered_set<std::string_view> parameters;
      for (const Tool& tool : server.tools) {
        std::ranges::transform(schema_of(tool)["properties"], std::inserter(parameters, parameters.end()),
                               &json::Value::escaped_key);
      }
      names += server.tools.size() + parameters.size();
    }
    return names * least_per_name > options_.budget;
  }

  ToolSet selection() const {
    ToolSet selected;
    const auto findable = inventory_.findable();
    std::ranges::copy_if(findable, std::inserter(selected, selected.end()),
                         [this](const Tool* tool) { return matches(options_.selected, *tool); });
    if (!options_.select_message.empty()) {
      const auto selection =
          search::select_tools(inventory_.index(), options_.select_message, options_.keyword_rules);
      for (const std::size_t position :
           selection.is_fallback ? std::vector<std::size_t>() : selection.tools) {
        selected.insert(findable[position]);
      }
    }
    return selected.size() == findable.size() ? ToolSet() : selected;
  }

  ToolSet shown_in(std::size_t phase, Mode mode) const {
    ToolSet shown;
    for (const Server& server : inventory_.servers()) {
      bool shows_app = false;
      for (const Tool& tool : server.tools) {
        const bool is_in_phase = !options_.phases.empty() && matches(options_.phases[phase].tools, tool);
        if (tool.pinned || is_in_phase || selected_.contains(&tool) ||
            (!is_narrowed() && mode != Mode::search)) {
          shown.insert(&tool);
          shows_app |= tool.app;
        }
      }
      for (const Tool& tool : server.tools) {
        if (tool.app_only && shows_app) {
          shown.insert(&tool);
        }
      }
    }
    return shown;
  }

  Instructions instructions_for(Mode mode, std::size_t budget) const {
    const auto servers = inventory_.servers();
    // Wrapping a server changes nothing that fitted the host before.
    if (options_.single_server && servers.size() == 1 && servers[0].failure.empty() &&
        (mode != Mode::search || tokens::fits(servers[0].instructions, budget / 4))) {
      return {servers[0].instructions};
    }
    return merge_instructions(servers, budget / (mode == Mode::search ? 6 : 4), own_tools_.find_name());
  }

  /// False once the list is over a budget that it must fit.
  bool add_tools(List& list, const Server& server, const ToolSet& shown, Listing& listing,
                 bool must_fit) const {
    std::optional<Repeats> repeats;
    for (const Tool& tool : server.tools) {
      if (must_fit && list.is_over()) {
        return false;
      }
      if (!shown.contains(&tool)) {
        continue;
      }
      if (listing.mode == Mode::full || tool.app_only) {
        list.add(full_definition(tool));
        continue;
      }
      if (listing.merger) {
        listing.merger->merge(server);
      }
      if (auto definition = shortened(tool, listing.merger.get(), shown)) {
        if (!repeats) {
          repeats.emplace(lean_.refrains(server));
        }
        repeats->remove_from(*definition);
        list.add(*definition);
      }
    }
    return true;
  }

  /// A family stands where its first shown member would.
  std::optional<Definition> shortened(const Tool& tool, const Merger* merger, const ToolSet& shown) const {
    const Merged* family = merger != nullptr ? merger->family_of(tool) : nullptr;
    std::vector<Action> actions = family != nullptr ? family->actions : std::vector<Action>();
    std::erase_if(actions, [&shown](const Action& action) { return !shown.contains(action.tool); });
    if (actions.size() < 2) {
      return merger != nullptr ? merger->alone(tool) : lean_.definition(tool);
    }
    if (actions.front().tool != &tool) {
      return std::nullopt;
    }
    Definition joint = joint_definition(actions, family->introduction);
    joint.name = family->name;
    return joint;
  }

  void add_dispatch(List& list, const ToolSet& shown, Mode mode) const {
    if (!options_.phases.empty()) {
      list.add(own_tools_.phase_definition());
    }
    for (const Risk risk : all_risks) {
      list.add(own_tools_.call_definition(risk));
    }
    std::vector<const Tool*> unlisted;
    std::ranges::copy_if(inventory_.findable(), std::back_inserter(unlisted),
                         [&shown](const Tool* tool) { return !shown.contains(tool); });
    const bool has_rest = mode == Mode::search && (shown.empty() || list.left() > small_index);
    list.add(own_tools_.search_definition(unlisted, has_rest ? list.left() : small_index));
  }

  const Inventory& inventory_;
  const Options& options_;
  const Lean& lean_;
  const OwnTools& own_tools_;
  /// Empty if the list is not narrowed by a selection.
  ToolSet selected_;
};

}  // namespace

Listing make_listing(const Inventory& inventory, const Lean& lean, const OwnTools& own_tools) {
  const Lister lister(inventory, lean, own_tools);
  const std::vector<Mode> modes = lister.modes();
  for (const Mode mode : std::span(modes).first(modes.size() - 1)) {
    if (auto listing = lister.attempt(mode, true)) {
      return std::move(*listing);
    }
  }
  return std::move(*lister.attempt(modes.back(), false));
}

}  // namespace weir::catalog
