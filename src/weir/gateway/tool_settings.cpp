#include "weir/gateway/tool_settings.hpp"

namespace weir::gateway {

config::ToolSettings settings_for(const config::Config& config, const catalog::Tool& tool) {
  config::ToolSettings merged;
  for (const config::ToolSettings& settings : config.tools) {
    if (!catalog::matches(settings.tool, tool)) {
      continue;
    }
    const results::View& view = settings.view;
    merged.view.fields = view.fields.empty() ? merged.view.fields : view.fields;
    merged.view.drop.insert(merged.view.drop.end(), view.drop.begin(), view.drop.end());
    merged.view.sql = view.sql.empty() ? merged.view.sql : view.sql;
    merged.view.tail_lines = view.tail_lines ? view.tail_lines : merged.view.tail_lines;
    merged.view.max_rows = view.max_rows ? view.max_rows : merged.view.max_rows;
    merged.view.store &= view.store;
    merged.budget = settings.budget ? settings.budget : merged.budget;
    merged.follow_pages = settings.follow_pages ? settings.follow_pages : merged.follow_pages;
    merged.fetch_one_more |= settings.fetch_one_more;
  }
  return merged;
}

void apply(const config::ToolSettings& settings, const catalog::Tool& tool, results::Call& call) {
  call.input_schema = tool.definition.part(tool.definition["inputSchema"]);
  call.parameter_names = tool.parameter_names;
  call.budget.tokens = settings.budget.value_or(call.budget.tokens);
  call.view = settings.view;
  call.followable = tool.risk == catalog::Risk::read;
}

}  // namespace weir::gateway
