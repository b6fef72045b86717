#include "weir/results/records/roles.hpp"

#include <gtest/gtest.h>

namespace weir::results::records {
namespace {

TEST(Name, IsTheSameInEveryStyle) {
  for (const std::string_view key :
       {"httpStatusCode", "HTTPStatusCode", "http_status_code", "@Http-Status code"}) {
    const Name name(key);
    EXPECT_EQ(name.whole(), "httpstatuscode") << key;
    EXPECT_EQ(name.count(), 3) << key;
  }
  EXPECT_EQ(Name("userIDs").last(), "ids");
  EXPECT_EQ(Name("").last(), "");
}

TEST(Meaning, ComesFromTheWordsOfAName) {
  const std::vector<std::pair<Role, std::vector<std::string_view>>> expected = {
      {Role::identifier, {"_id", "sys_id", "PolicyId"}},
      {Role::title, {"System.Title", "policy_name", "标题"}},
      {Role::state, {"payment_status", "isArchived", "dealstage"}},
      {Role::who, {"author_name", "assignees", "customer_id"}},
      {Role::reference, {"invoice_id", "idInvoice"}},
      {Role::measure, {"total_inc_tax", "num_members"}},
      {Role::schedule, {"due_on", "closedate"}},
      {Role::when, {"createdDateTime", "date_sent", "last_edited_time"}},
      {Role::link, {"avatar_url", "webLink"}},
      {Role::other, {"valid", "liquid"}}};
  for (const auto& [role, keys] : expected) {
    for (const std::string_view key : keys) {
      EXPECT_EQ(meaning_of(key, "policies").role, role) << key;
    }
  }
}

}  // namespace
}  // namespace weir::results::records
