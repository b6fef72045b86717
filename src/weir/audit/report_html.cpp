#include <algorithm>

#include "weir/audit/html.hpp"
#include "weir/audit/words.hpp"
#include "weir/base/table.hpp"
#include "weir/base/text.hpp"

namespace weir::audit {
namespace {

constexpr std::string_view style =
#include "page.css.inc"
    ;

constexpr std::string_view page = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>weir audit</title>
<style>{}</style>
</head>
<body>{}</body>
</html>
)";

Html tag(Html::Literal opening, std::initializer_list<Html> children) {
  return Html::tag(opening, children);
}

template <class Items, class Write>
Html each(const Items& items, Write write) {
  Html html;
  for (const auto& item : items) {
    html += write(item);
  }
  return html;
}

/// One with no content is left out.
Html section(const Html& title, const Html& lead, const Html& content) {
  return content.markup().empty()
             ? Html()
             : tag("section", {tag("h2", {title}), tag("p class=lead", {lead}), content});
}

/// One line of a bar chart.
Html row(const Html& name, const Html& remark, std::initializer_list<Html> bars, std::size_t tokens,
         const Html& beside) {
  return tag("div class=row",
             {tag("span class=label", {tag("bdi", {name}), " ", tag("small", {tag("bdi", {remark})})}),
              tag("span class=track aria-hidden=true", bars), tag("b", {number(tokens)}),
              tag("small class=beside", {beside})});
}

Html key(Html::Literal style_name, const Html& meaning) {
  return tag("span class=key", {tag("span", {Html::bar(style_name, 1, 1)}), meaning});
}

Html cost_bars(const Costs& costs, std::size_t whole) {
  Html bars = Html::bar("schemas", costs.definitions - costs.descriptions, whole);
  return (bars += Html::bar("descriptions", costs.descriptions, whole)) +=
         Html::bar("instructions", costs.instructions, whole);
}

Html numbers(std::initializer_list<std::string> cells) {
  return each(cells, [](const std::string& cell) { return tag("td", {cell}); });
}

Html header(const Report& report) {
  const std::size_t window = report.measure.window;
  const Focus focus(report);
  const std::size_t before = focus.costs.up_front();
  const std::size_t after = focus.chosen.tokens;
  const std::size_t whole = std::max(window, before);
  const Html gauges =
      tag("div class=gauges",
          {row("Without weir", "", {cost_bars(focus.costs, whole)}, before, share(before, window)),
           row("With weir", "", {Html::bar("after", after, whole)}, after, share(after, window)),
           tag("p class=keys", {key("schemas", "Names and schemas"), key("descriptions", "Descriptions"),
                                key("instructions", "Instructions"), key("after", "With weir")})});
  const Html cards = each(cost_lines(report), [](const CostLine& line) {
    return tag("div",
               {tag("dt", {line.name}), tag("dd", {tag("b", {line.figure}), tag("small", {line.detail})})});
  });
  const Html notes = each(all_notes(report), [](const std::string& note) { return tag("li", {note}); });
  return tag("header", {tag("p class=brand", {"weir audit"}), tag("h1", {headline(report)}),
                        tag("p class=outlook", {outlook(report)}), gauges, tag("dl class=cards", {cards}),
                        notes.markup().empty() ? notes : tag("ul class=notes", {notes})});
}

Html mode_rows(const Saving& saving, const Costs& costs, std::optional<catalog::Mode> chosen) {
  const std::size_t before = costs.up_front();
  const std::size_t whole = std::max(before, std::ranges::max(saving.modes, {}, &Mode::tokens).tokens);
  Html rows = row("Without weir", counted(costs.tools, "tool"), {cost_bars(costs, whole)}, before, "");
  return rows += each(saving.modes, [&](const Mode& mode) {
           const bool is_chosen = mode.mode == chosen;
           return row(is_chosen ? tag("mark", {to_string(mode.mode)}) : to_string(mode.mode),
                      fmt::format("{}, {}", counted(mode.tools, "tool"), meaning_of(mode.mode)),
                      {Html::bar("after", mode.tokens, whole)}, mode.tokens, change(before, mode.tokens));
         });
}

Html tool_line(const ToolCost& tool) {
  constexpr std::size_t description_columns = 120;
  std::string description = tool.description;
  std::ranges::replace_if(description, is_space, ' ');
  const Costs& costs = tool.costs;
  return tag("tr",
             {tag("th scope=row", {tag("bdi", {tool.name}),
                                   tag("small", {tag("bdi", {fit(description, description_columns)})})}),
              numbers({number(costs.definitions), number(tool.lean),
                       costs.calls == 0 ? "-" : number(costs.results), number(costs.metadata())})});
}

Html server_details(const ServerCost& server, const Report& report) {
  if (!server.failure.empty()) {
    return {};
  }
  const Costs& costs = server.costs;
  const Html line = row(server.name, counted(costs.tools, "tool"),
                        {cost_bars(costs, report.servers.front().costs.up_front())}, costs.up_front(),
                        share(costs.up_front(), report.measure.window));
  const Html head =
      each(std::initializer_list<const char*>{"Tool", "Definition", "Lean", "Results", "Metadata"},
           [](const char* name) { return tag("th scope=col", {name}); });
  const Html foot =
      tag("tr", {tag("th scope=row", {"All"}),
                 numbers({number(costs.definitions), "", costs.calls == 0 ? "-" : number(costs.results),
                          number(costs.metadata())})});
  const Html tools = tag("table", {tag("thead", {tag("tr", {head})}),
                                   tag("tbody", {each(server.tools, tool_line)}), tag("tfoot", {foot})});
  return tag(
      "details",
      {tag("summary", {line}),
       tag("div class=inside",
           {report.servers.size() > 1 ? mode_rows(server.saving, costs, server.saving.chosen.mode) : "",
            tools})});
}

Html call_details(const CallCost& call, std::size_t whole) {
  constexpr std::size_t argument_columns = 200;
  if (!call.failure.empty()) {
    return {};
  }
  const Costs& costs = call.costs;
  const Html fields = each(call.fields, [&](const Field& field) {
    return row(field.name, field.count > 1 ? "×" + number(field.count) : "",
               {Html::bar("field", field.tokens, whole)}, field.tokens, share(field.tokens, costs.results));
  });
  return tag(
      "article",
      {tag("h3", {tag("bdi", {call.tool}), " ", tag("code", {fit(call.arguments, argument_columns)})}),
       row("Without weir", call.is_error ? "an error" : "", {Html::bar("results", costs.results, whole)},
           costs.results, ""),
       tag("div class=parts", {fields}),
       row("With weir", "", {Html::bar("after", costs.shaped, whole)}, costs.shaped,
           change(costs.results, costs.shaped)),
       call.overflows.empty() ? "" : tag("p class=over", {"Overflows on ", join(call.overflows, ", ")})});
}

Html calls(const Report& report) {
  std::size_t whole = 0;
  for (const CallCost& call : report.calls) {
    whole = std::max(whole, call.costs.results);
  }
  return each(report.calls, [&](const CallCost& call) { return call_details(call, whole); });
}

Html own_host(const HostCost& host, std::size_t window) {
  if (!host.chosen) {
    return {};
  }
  const std::size_t before = host.costs.up_front();
  const std::size_t after = host.chosen->tokens;
  return tag("article", {tag("h3", {host.name, " ", tag("small", {join(host.servers, ", ")})}),
                         row("Without weir", counted(host.costs.tools, "tool"),
                             {cost_bars(host.costs, window)}, before, share(before, window)),
                         row("With weir", fmt::format("{} mode", to_string(host.chosen->mode)),
                             {Html::bar("after", after, window)}, after, share(after, window)),
                         tag("small class=remarks", {remarks_on(host)})});
}

Html host_verdict(const HostCost& host) {
  return tag("div", {tag("dt", {host.name}), host.overflows.empty()
                                                 ? tag("dd class=fits", {"within its known limits"})
                                                 : tag("dd class=over", {join(host.overflows, "; ")})});
}

Html sections(const Report& report, std::size_t top) {
  const Costs& total = report.total;
  const auto host = [&](const HostCost& cost) { return own_host(cost, report.measure.window); };
  const auto server = [&](const ServerCost& cost) { return server_details(cost, report); };
  const auto tool = [&](const ToolCost& cost) {
    return row(cost.name, cost.server, {cost_bars(cost.costs, report.tools.front().costs.definitions)},
               cost.costs.definitions, share(cost.costs.definitions, total.definitions));
  };
  const auto field = [&](const Field& cost) {
    return row(cost.name, fmt::format("{}, in {}", cost.server, owner_of(cost)),
               {Html::bar("field", cost.tokens, report.fields.front().tokens)}, cost.tokens,
               share(cost.tokens, total.definitions));
  };
  return tag(
      "main",
      {section("Your hosts", "Each has its own servers, and its own window.", each(report.hosts, host)),
       section("Servers",
               "Tokens before the first question, and their share of the window. Open one for its tools.",
               each(report.servers, server)),
       section("The saving in each mode",
               choice_of(report)
                   ? "What the model is given at the start. weir takes the marked mode."
                   : "What the model would be given at the start, with all the servers behind one weir.",
               mode_rows(report.saving, total, choice_of(report))),
       section("Results",
               "Each sample call, its heaviest fields, and the first page that weir sends instead.",
               calls(report)),
       section("Heaviest tools", "With their share of all definitions.",
               each(first(report.tools, top), tool)),
       section("Heaviest fields", "Summed over the tools of a server that have them.",
               each(first(report.fields, top), field)),
       section("Hosts' limits",
               total.calls == 0
                   ? "What each host would lose of the definitions without weir. No result was tried."
                   : "What each host would lose without weir. To spill a result is to move it to a file.",
               tag("dl class=hosts", {each(report.hosts, host_verdict)}))});
}

}  // namespace

std::string to_html(const Report& report, std::size_t top) {
  Html body = header(report);
  body += sections(report, top);
  body += tag("footer", {"Sizes are in o200k_base tokens. Other models count differently: see --scale."});
  return fmt::format(page, style, body.markup());
}

}  // namespace weir::audit
