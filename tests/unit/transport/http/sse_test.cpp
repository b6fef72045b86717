#include "weir/transport/http/sse.hpp"

#include <gtest/gtest.h>

namespace weir::transport::http {
namespace {

using Events = std::vector<Event>;

Events parse(std::string_view bytes) {
  return EventParser(1000).feed(bytes).value();
}

TEST(EventParser, ReadsFieldsAsTheStandardSays) {
  EXPECT_EQ(parse("data: a\n\nevent: e\ndata:b\ndata:  c\ndata\n\n"),
            (Events{{"message", "a"}, {"e", "b\n c\n"}}));
  EXPECT_EQ(parse(": comment\nother: x\n\nevent: forgotten\n\ndata: a:b\n\n"), (Events{{"message", "a:b"}}));
  EXPECT_EQ(parse("data: unfinished\n"), Events());
}

TEST(EventParser, GivesTheSameEventsWhereverTheBytesAreCut) {
  const std::string bytes = "\uFEFFdata: a\r\ndata: b\r\n\r\ndata: c\r\rid: 7\ndata: d\n\n";
  for (std::size_t cut = 0; cut <= bytes.size(); ++cut) {
    EventParser parser(1000);
    Events events = parser.feed(bytes.substr(0, cut)).value();
    const Events rest = parser.feed(bytes.substr(cut)).value();
    events.insert(events.end(), rest.begin(), rest.end());
    EXPECT_EQ(events, (Events{{"message", "a\nb"}, {"message", "c"}, {"message", "d"}})) << cut;
    EXPECT_EQ(parser.position().last_id, "7");
  }
}

TEST(EventParser, AnIdCountsOnlyOnceItsEventIsWhole) {
  EventParser parser(1000, {.last_id = "0"});
  ASSERT_TRUE(parser.feed("data: x\n\n"));
  EXPECT_EQ(parser.position().last_id, "0");
  ASSERT_TRUE(parser.feed("id: 1\nretry: 250\n\nretry: -1\nretry: 1x\nid: 2\ndata: cut"));
  EXPECT_EQ(parser.position(), (StreamPosition{"1", std::chrono::milliseconds(250)}));
}

TEST(EventParser, LimitsAnEventButNotTheStream) {
  EventParser parser(20);
  for (int i = 0; i < 10; ++i) {
    EXPECT_EQ(parser.feed("data: 0123456789\n\n").value().size(), 1);
  }
  EXPECT_FALSE(parser.feed("data: 0123456789\ndata: 0123456789\n"));
  EXPECT_EQ(EventParser(20).feed(std::string(21, 'x')).error().message,
            "an event is larger than the limit of 20 bytes");
}

}  // namespace
}  // namespace weir::transport::http
