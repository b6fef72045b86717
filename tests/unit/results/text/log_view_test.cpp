#include "weir/results/text/log_view.hpp"

#include <gtest/gtest.h>

#include "unit/results/text/samples.hpp"
#include "weir/base/text.hpp"
#include "weir/results/text/failures.hpp"

namespace weir::results::text {
namespace {

void expect_sign(Sign sign, std::initializer_list<std::string_view> lines) {
  for (const std::string_view line : lines) {
    const Failures found = find_failures(line);
    EXPECT_EQ(found.ranked.empty() ? Sign::none : found.ranked.front().sign, sign) << line;
  }
}

std::string view_of(const std::string& log) {
  return log_view(log, Room{.tokens = 900})->body;
}

TEST(Signs, KnowCauses) {
  expect_sign(Sign::cause, {
                               "KeyError: 'glaze'",
                               "Caused by: org.kiln.TooHot",
                               "TypeError [ERR_INVALID_ARG_TYPE]: wrong",
                               "a.rb:3:in `f': no method (NoMethodError)",
                               "src/a.c:3:9: error: expected ';'",
                               "error[E0308]: mismatched types",
                               "a.ts(3,9): error TS2322: wrong type",
                               "./main.go:3:9: declared and not used: x",
                               "[ERROR] /src/A.java:[3,9] cannot find symbol",
                               "e: A.kt:3:9 Unresolved reference",
                               "a.o: undefined reference to `fire'",
                               "panic: runtime error: index out of range",
                               "thread 'main' panicked at src/main.rs:3:9:",
                               "fatal: repository is gone",
                               "E       assert 1 == 2",
                               "E: Unable to locate package kiln",
                               "sh: 1: kiln: not found",
                               "write /tmp/a: no space left on device",
                               "Segmentation fault (core dumped)",
                               "##[error]The token has expired",
                               "a.c:3:9: 错误：未声明的变量",
                           });
}

TEST(Signs, KnowFailedTestsErrorsAndVerdicts) {
  expect_sign(Sign::failed_test,
              {"--- FAIL: TestKiln (0.01s)", "[  FAILED  ] Kiln.Fires", "not ok 3 - fires",
               "  ● kiln › fires", "Tests run: 9, Failures: 1", "=== 2 failed, 0 errors ==="});
  expect_sign(Sign::error,
              {"ERROR [db] pool is empty", "level=error msg=lost", "{\"level\":\"error\"}",
               "E0301 10:00:00.1 lost", "npm ERR! code E404", "\"GET / HTTP/1.1\" 502 0", "[错误] 连接中断"});
  expect_sign(Sign::verdict, {"##[error]Process completed with exit code 1.", "make: *** [all] Error 2",
                              "ERROR: Job failed: exit status 137", "[INFO] BUILD FAILURE", "构建失败"});
  expect_sign(Sign::hint, {"connection refused", "DEBUG run.py:4:  Failed to resolve kiln",
                           "WARN retry failed", "连接数据库超时"});
}

TEST(Signs, IgnoreNoise) {
  expect_sign(Sign::none, {
                              "gcc -Werror -c error.c -o error.o",
                              "  continue-on-error: false",
                              "  adding: test/failures_dict.json",
                              "set -o pipefail",
                              "+ echo 'Error: it failed'",
                              "\x1b[36;1m  die \"Error: no driver\"\x1b[0m",
                              "    raise ValueError(\"Error: bad\")",
                              "  ✓ throws TypeError: bad input",
                              "test_a.py::test_fatal_error PASSED",
                              "test handles_failure ... ok",
                              "a.c:3:9: warning: error is unused",
                              "Tests run: 9, Failures: 0, Errors: 0",
                              "12 passed, 0 failed",
                              "Process finished with exit code 0",
                              "level=info msg=\"no error\"",
                              "AddressSanitizer: false",
                              "KNOWN-FAIL kiln_cracks",
                          });
}

TEST(LogView, ShowsACauseFarFromTheEndThenTheTail) {
  const std::string log =
      "2026-03-01T10:00:00Z start\n" + repeated("2026-03-01T10:00:01Z cc -Werror e{0}.c\n", 999) +
      "2026-03-01T10:00:02Z   File \"kiln.py\", line 7, in fire\n"
      "2026-03-01T10:00:02Z     raise OSError(why)\n"
      "2026-03-01T10:00:02Z \x1b[31mOSError: the kiln is cold\x1b[0m\n"
      "2026-03-01T10:00:03Z ##[error]Process completed with exit code 1.\n" +
      repeated("2026-03-01T10:00:04Z removing layer {0}\n", 700) + "2026-03-01T10:00:05Z 5%\rdone\n";
  const std::string view = view_of(log);
  EXPECT_TRUE(
      view.starts_with("-- times left out: 2026-03-01T10:00:00Z to 2026-03-01T10:00:04Z --\n"
                       "-- failures --\n"
                       "1001:   File \"kiln.py\", line 7, in fire\n"
                       "1003: OSError: the kiln is cold\n"
                       "1004: ##[error]Process completed with exit code 1.\n"
                       "-- tail --\n"))
      << view;
  EXPECT_TRUE(view.ends_with("1704: removing layer 700 (×700 from line 1005)\n1705: done\n")) << view;
}

TEST(LogView, CountsRepeatsSoThatARareCauseStandsOut) {
  const std::string noise = repeated("ERROR request {0}f3 was dropped\nINFO next\n", 2000);
  const std::string view = view_of(noise + "FATAL the disk is gone\n" + noise);
  EXPECT_TRUE(contains(view, "4001: FATAL the disk is gone\n")) << view;
  EXPECT_TRUE(contains(view, "8000: ERROR request 2000f3 was dropped (×4000 from line 1)\n")) << view;
}

TEST(LogView, ShowsTheFirstOfManyCompilerErrors) {
  std::string log = "a.c:1:1: error: unknown type kiln_t\n";
  for (std::size_t i = 1; i < 60; ++i) {
    log += fmt::format("a.c:{}:1: error: {} is undeclared\n", i, std::string(i, 'v'));
  }
  EXPECT_TRUE(
      contains(view_of(log + "make: *** [all] Error 1\n"), "1: a.c:1:1: error: unknown type kiln_t\n"));
}

TEST(LogView, ShowsTheLastWordsWhenNoWordingIsKnown) {
  const std::string view =
      view_of("the glaze is too thin\n+ cleanup\nexit status 3\n" + repeated("a\nb\n", 200));
  EXPECT_TRUE(view.starts_with("-- failures --\n1: the glaze is too thin\n3: exit status 3\n")) << view;
}

TEST(LogView, ShowsWhatAFailureIndentsBelowItself) {
  const std::string view =
      view_of("--- FAIL: TestKiln\n    kiln_test.go:9: got 3, want 4\n" + repeated("a\nb\n", 200));
  EXPECT_TRUE(contains(view, "2:   kiln_test.go:9: got 3, want 4\n-- tail --")) << view;
}

TEST(LogView, SaysWhenNothingFailedAndClipsLongLines) {
  const auto view = log_view("INFO " + std::string(5000, 'x') + "\n", Room{.tokens = 900});
  EXPECT_EQ(view->shows, "the tail; no line looks like a failure");
  EXPECT_EQ(view->body, "-- tail --\n1: INFO " + std::string(155, 'x') + "…[+4845]\n");
}

TEST(LogView, MarksCountsAsLowerBoundsInAFlood) {
  const std::string view =
      view_of(repeated("ERROR request {0} was dropped by the busy server\n", 130'000) + "FATAL gone\n");
  EXPECT_TRUE(contains(view, "+ from line 1)\n130001: FATAL gone\n")) << view;
}

TEST(LogView, ShowsAFailedTestAmongTheExceptionsOfPassingOnes) {
  std::string log = "FAIL kiln_fires\n";
  for (std::size_t i = 1; i < 60; ++i) {
    log += fmt::format("TypeError: {} is null\n", std::string(i, 'v'));
  }
  EXPECT_TRUE(contains(view_of(log + "exit status 1\n"), "1: FAIL kiln_fires\n"));
}

TEST(LogView, ClipsALongPathRatherThanItsError) {
  const std::string view = view_of(repeated("/folder", 60) + "/kiln.c:3: error: too hot\n");
  EXPECT_TRUE(contains(view, "1: [+") && contains(view, "/kiln.c:3: error: too hot\n")) << view;
}

}  // namespace
}  // namespace weir::results::text
