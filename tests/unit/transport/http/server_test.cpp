#include "weir/transport/http/server.hpp"

#include <array>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "unit/transport/http/rig.hpp"

namespace weir::transport::http {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view get = "GET / HTTP/1.1\r\n\r\n";

/// A client that sends exactly the bytes that it is given.
class Peer {
public:
  Peer(const Server& server, std::string_view bytes) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(server.port()), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    say(bytes);
  }
  Peer(const Peer&) = delete;
  ~Peer() { close(socket_); }

  void say(std::string_view bytes) const { send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

  /// Reads what has come. True once the server has closed.
  bool is_closed() {
    std::array<char, 4096> buffer{};
    ssize_t size = 0;
    while ((size = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT)) > 0) {
      heard.append(buffer.data(), size);
    }
    return size == 0;
  }

  std::string heard;

private:
  int socket_;
};

class HttpServer : public Rig {
protected:
  std::string last_words(Peer& peer) {
    until([&] { return peer.is_closed(); });
    return peer.heard;
  }
  std::string answer(const Mock& mock, std::string_view request) {
    Peer peer(*mock.server, request);
    return last_words(peer);
  }
};

void echo(const Seen& request) {
  request.reply(200, fmt::format("{}|{}|{}", request.path(), request.query(), request.body));
}

void hold(const Seen& /*request*/) {}

void flood(const Seen& request) {
  request.stream(std::string(std::size_t{32} << 20U, 'x'));
  request.stream("more");
}

TEST_F(HttpServer, AnswersPipelinedRequestsInOrder) {
  Mock mock(loop, echo);
  EXPECT_EQ(answer(mock,
                   "POST /a?q=1 HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n"
                   "HEAD /b HTTP/1.1\r\n\r\n"
                   "POST /c HTTP/1.1\r\nContent-Length: 1\r\nConnection: close\r\n\r\nx"),
            "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n/a|q=1|hi"
            "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\n"
            "HTTP/1.1 200 OK\r\nContent-Length: 5\r\nConnection: close\r\n\r\n/c||x");
}

TEST_F(HttpServer, StreamsInChunksExceptToHttp10) {
  Mock mock(loop, [](const Seen& request) {
    request.stream("0123456789");
    request.end();
  });
  EXPECT_THAT(answer(mock, "GET / HTTP/1.1\r\nConnection: close\r\n\r\n"),
              EndsWith("\r\n\r\na\r\n0123456789\r\n0\r\n\r\n"));
  EXPECT_THAT(answer(mock, "GET / HTTP/1.0\r\n\r\n"), EndsWith("close\r\n\r\n0123456789"));
}

TEST_F(HttpServer, InvitesTheBodyOfAClientThatWaits) {
  Mock mock(loop, echo);
  Peer peer(*mock.server,
            "POST / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1\r\nConnection: close\r\n\r\n");
  until([&] { return peer.is_closed() || peer.heard == "HTTP/1.1 100 Continue\r\n\r\n"; });
  peer.say("x");
  EXPECT_THAT(last_words(peer), EndsWith("/||x"));
}

TEST_F(HttpServer, RefusesWhatIsMalformedOrTooLarge) {
  Mock mock(loop, echo, {.header_bytes = 100, .body_bytes = 10});
  const std::string post = "POST / HTTP/1.1\r\n";
  EXPECT_THAT(answer(mock, "hello\r\n\r\n"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(answer(mock, post + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n"),
              StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(answer(mock, post + "Transfer-Encoding: gzip\r\n\r\n"), StartsWith("HTTP/1.1 501"));
  EXPECT_THAT(answer(mock, post + "A: " + std::string(200, 'x')),
              AllOf(StartsWith("HTTP/1.1 431"), HasSubstr("100 bytes")));
  EXPECT_THAT(answer(mock, post + "Content-Length: 11\r\n\r\n"),
              AllOf(StartsWith("HTTP/1.1 413"), HasSubstr("10 bytes")));
  EXPECT_THAT(answer(mock, post + "Transfer-Encoding: chunked\r\n\r\n6\r\n123456\r\n6\r\n123456\r\n"),
              StartsWith("HTTP/1.1 413"));
  EXPECT_TRUE(mock.seen.empty());
}

TEST_F(HttpServer, LimitsHeadersThatArriveALineAtATime) {
  Mock mock(loop, echo, {.header_bytes = 100});
  Peer peer(*mock.server, "GET / HTTP/1.1\r\n");
  for (int i = 0; i < 20; ++i) {
    peer.say("Name: value\r\n");
    await(loop.sleep(1ms));
  }
  peer.say("Connection: close\r\n\r\n");
  EXPECT_THAT(last_words(peer), StartsWith("HTTP/1.1 431"));
}

TEST_F(HttpServer, RefusesSlowWriters) {
  Mock mock(loop, echo, {.header_time = 200ms, .stall_time = 200ms});
  EXPECT_THAT(answer(mock, "GET / HT"), StartsWith("HTTP/1.1 408"));
  EXPECT_THAT(answer(mock, "POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nx"), StartsWith("HTTP/1.1 408"));
  EXPECT_EQ(answer(mock, ""), "");
}

TEST_F(HttpServer, CutsOffSlowReaders) {
  for (const ServerLimits& limits :
       {ServerLimits{.stall_time = 20ms}, ServerLimits{.stall_time = 1h, .unsent_bytes = 1000}}) {
    Mock mock(loop, flood, limits);
    const Peer peer(*mock.server, get);
    until([&] { return !mock.seen.empty() && mock.server->connections() == 0; });
    EXPECT_TRUE(mock.seen[0].is_disconnected());
  }
}

TEST_F(HttpServer, LimitsConnectionsAndBodiesTogether) {
  Mock mock(loop, hold, {.arriving_bytes = 4, .connections = 2});
  const std::string partial = "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\nabc";
  const Peer first(*mock.server, partial);
  EXPECT_THAT(answer(mock, partial), AllOf(StartsWith("HTTP/1.1 503"), HasSubstr("large requests")));
  until([&] { return mock.server->connections() == 1; });
  const Peer second(*mock.server, get);
  EXPECT_THAT(answer(mock, get), AllOf(StartsWith("HTTP/1.1 503"), HasSubstr("limit of 2 connections")));
}

TEST_F(HttpServer, AHandlerThatThrowsGives500) {
  Mock mock(loop, [](const Seen& request) { request.reply(200, "", {{"A", "b\r\nC: d"}}); });
  EXPECT_THAT(answer(mock, get), StartsWith("HTTP/1.1 500"));
}

TEST_F(HttpServer, DrainingFinishesOpenRequestsAndDropsIdleConnections) {
  Mock mock(loop, hold);
  Peer idle(*mock.server, "");
  Peer busy(*mock.server, get);
  until([&] { return mock.seen.size() == 1; });
  const async::Timer later = loop.after(20ms, [&] { mock.seen[0].reply(200, "done"); });
  await(mock.server->drain(1min));
  EXPECT_EQ(last_words(idle), "");
  EXPECT_THAT(last_words(busy), EndsWith("Connection: close\r\n\r\ndone"));
}

TEST_F(HttpServer, DrainingHasADeadline) {
  Mock mock(loop, hold);
  const Peer busy(*mock.server, get);
  until([&] { return mock.seen.size() == 1; });
  await(mock.server->drain(10ms));
  EXPECT_TRUE(mock.seen[0].is_disconnected());
}

TEST_F(HttpServer, NamesAPortThatIsTaken) {
  Mock mock(loop, hold);
  EXPECT_THAT(error_of(Server::listen(loop, "127.0.0.1", mock.server->port(), {})),
              HasSubstr("already in use"));
}

}  // namespace
}  // namespace weir::transport::http
