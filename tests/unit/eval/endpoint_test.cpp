#include "weir/eval/endpoint.hpp"

#include <gtest/gtest.h>

namespace weir::eval {
namespace {

std::string url(std::string base, std::string key = "") {
  const auto joined = url_of({.url = std::move(base), .key = std::move(key)});
  return joined ? *joined : joined.error().message;
}

TEST(Endpoint, AddsTheApisPathOnce) {
  EXPECT_EQ(url("https://example.com"), "https://example.com/chat/completions");
  EXPECT_EQ(url("https://example.com/v1/?version=2"), "https://example.com/v1/chat/completions?version=2");
  EXPECT_EQ(url("https://example.com/v1/chat/completions"), "https://example.com/v1/chat/completions");
}

TEST(Endpoint, KeepsTheKeyOffPlainHttpExceptOnThisMachine) {
  EXPECT_EQ(url("http://example.com/v1", "k"),
            "the key is not sent to http://example.com in the clear; use https");
  EXPECT_EQ(url("http://example.com/v1"), "http://example.com/v1/chat/completions");
  EXPECT_EQ(url("http://localhost:8080", "k"), "http://localhost:8080/chat/completions");
}

}  // namespace
}  // namespace weir::eval
