// The wording by which failures are known. A line reaches these rules only if it holds one of the keywords in
// failures.cpp.
#include "weir/results/text/failures.hpp"
#include "weir/results/text/rules.hpp"

namespace weir::results::text {

Sign sign_of(std::string_view message) {
  using enum Sign;
  static const Rules<Sign> rules = {
      // Scripts and source being echoed, and the frames of a stack trace.
      {none, R"(^\s*(\++ |\$ |# [^f]|// |echo |printf |if |\[command\]|##\[(group|debug|warning)\]))"},
      {none,
       R"((^|\]|\|)\s+(raise|throw|except|catch|return|def|class|assert|with|import|from|self\.\w+)\b)"},
      {none, R"(^\s+at \S|File ".*", line \d|Traceback \(most|^\s*>? ?\d+ +\||\] {4,}\S|)"
             R"((During handling of|The) (the )?above exc)"},
      // Tests that did not fail, whatever they are called.
      {none,
       R"(^\s*([✓✔√]|ok\b|PASS\b|--- (PASS|SKIP)|=== (RUN|PAUSE|CONT|NAME)|\[ *(RUN|OK) *\]|# Subtest))"},
      {none,
       R"(\b(PASSED|SKIPPED|XFAIL|(KNOWN|EXPECTED)[- ]FAIL)\b|\.\.\. ?(ok|ignored|skipped.*)$|\. +Passed )"},
      // Warnings and chatter.
      {none,
       R"(Warning: |(^|: |\] )(warning|note|help)(\[\S+\]| \w+\d)?: |(?i:\(ignored\)|deprecat)|警告[:：])"},
      {hint,
       R"(^.{0,80}\b(WARN|WARNING)\b.*(?i:fail|error|exception|timed? ?out|refused|denied|失败|异常|超时))"},
      // A program may pass on all that its child prints at this level.
      {hint, R"(^.{0,80}\bDEBUG\b.*: +(Failed to|Error:) )"},
      {none,
       R"(^.{0,80}\b(WARN|WARNING|DEBUG|TRACE)\b|(?i:level"?[=:] ?"?(debug|trace|info|warn))|^npm warn|)"
       R"(^checking )"},

      {verdict, R"((?i)\bexit(ed)?( with)?( exit| error)?[ _-]?(code|status|value)[:=]? ?\(?-?[1-9]|)"
                R"(non-zero (exit|code)|\bexited with [1-9])"},
      {verdict,
       R"(make(\[\d+\])?: \*\*\* \[|ninja: build stopped|(?i:\b(build|job) fail(ed|ure))|Finished: FAILURE)"},
      {verdict, R"(could not compile|aborting due to|error: test failed|退出码[:： ]*[1-9]|)"
                R"((构建|编译|任务)失败[。!！]?$)"},
      // Advice that follows a failure.
      {none, R"(^\[ERROR\] *($|-> |To see|Re-run|For more|\[Help|After correcting|Please refer|See )|)"
             R"(A complete log of|^npm (ERR!|error)$)"},

      {failed_test,
       R"(\b[1-9]\d* (failed|failing|failures?|errors?)\b|(Failures|Errors|Failed): +[1-9]|^# fail [1-9])"},
      {none,
       R"((?i)\b(0|no|without) (errors?|failed|failures?)\b|)"
       R"((\b(errors?|failures?|failed)|sanitizer)\"?[:=] *(0|null|nil|<nil>|none|false|"")($|[ ,}])|失败[:： ]*0)"},

      // Exceptions, compilers' errors, crashes and exhausted resources.
      {cause,
       R"((^|[\s:\[(])[\w.$:]*[a-zA-Z](Error|Exception|Fault|Timeout|Interrupt)( \[\w+\])?(: +\S|\)$)|)"
       R"(Exception in thread)"},
      {cause, R"((^|[\s:\]])[Ee]rror(\[\w+\]| [A-Z]+\d+)?: +\S|^\s*\d+:\d+ +error |^e: |^E: |^E {2,}\S)"},
      {cause, R"((^|\s)(fatal|panic): |panicked at|Caused by:|\b(FATAL|CRITICAL|PANIC|EMERG)\b|)"
              R"((?i:level"?[=:] ?"?(fatal|crit|panic)|\[(emerg|crit|fatal)\]))"},
      {cause, R"((?i)segmentation fault|core dumped|\bSIG(SEGV|ABRT|KILL|BUS)\b|out of memory|OOMKilled|)"
              R"(no space left|^Killed$|\w+Sanitizer: )"},
      {cause, R"((?i)undefined (reference|symbol)|command not found|: not found$|assertion.* failed|)"
              R"(no rule to make|unhandled (exception|rejection))"},
      {cause, R"(^##\[error\]|^::error|^CMake Error|^\S+\.go:\d+:\d+: |\[ERROR\] \S+:\[\d|What went wrong:|)"
              R"(Failure/Error:|:\d+: Failure$)"},
      {cause, R"((错误|异常|原因)[:：] *\S|致命|段错误|内存(不足|溢出)|空间不足)"},

      {failed_test, R"(\b(FAILED|FAIL|FAILURE)\b($|[^_.=-])|^\s*(not ok \d|[✕✗✖✘×●❌])|)"
                    R"(\*\*\*(Failed|Timeout|Exception)|^\s*Failed \S+ \[)"},

      {error, R"((^|[\s\[|:<(])(ERROR|ERR!?|SEVERE|Error)($|[\s\]|:>)])|)"
              R"((?i:(level|severity|lvl)\"?[=:] ?"?err|\[error\])|^npm error|^[EF]\d{4} )"},
      {error, R"(^\s*[\w.$]+(Error|Exception)$|HTTP/[\d.]+" 5\d\d |[\[【](错误|严重)[\]】])"},

      {none, R"(^\s+[\w-]+: (error|fail)$)"},
      // Words of trouble, but not as part of a flag, a path or a name.
      {hint,
       R"((?i)(^|[\s(\["'])(errors?|fail(ed|ure|s)?|exception|cannot|can't|could ?n[o']t|unable to|)"
       R"(denied|refused|)"
       R"(timed out|not found|no such file|killed|aborted|crashed)([\s,)\]"'!]|[.:]?$|[.:] )|失败|错误|)"
       R"(异常|超时|拒绝|无法|找不到)"},
  };
  return rules.classify(message);
}

}  // namespace weir::results::text
