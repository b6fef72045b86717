// A small catalog of invented tools, in English and Chinese.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "weir/catalog/search/index.hpp"

namespace weir::search {

/// Each element is a Tool; one with a `server` member is exposed as SERVER_NAME.
inline Index index_of(std::string tools) {
  const auto document = json::Document::of(std::move(tools));
  std::vector<Entry> entries;
  for (const json::Value tool : document.root()) {
    const std::string server = tool["server"].string();
    entries.push_back({(server.empty() ? "" : server + '_') + tool["name"].string(), server, tool});
  }
  return Index(entries);
}

inline Index sample_index() {
  return index_of(R"([
    {"name":"delete_invoice","description":"Delete an invoice."},
    {"name":"get_invoice","description":"Get one invoice."},
    {"name":"list_invoices","description":"List the invoices of a customer."},
    {"name":"sendEmail","description":"Send an email to anyone you like."},
    {"name":"read_file","description":"Read a file."},
    {"name":"read_webpage","description":"Read the page at a URL."},
    {"name":"weather","description":"The weather in a city."},
    {"name":"keyvault_rotate","description":"Rotates."},
    {"name":"t1","description":"查询两地之间的火车票。"},
    {"name":"t2","description":"预订酒店房间。"},
    {"name":"t3","description":"Adjusts.","inputSchema":{"properties":{"mode":{"anyOf":[{"enum":["sepia"]}]}}}}
  ])");
}

}  // namespace weir::search
