// Grading one tool on one case of one of the course's four tasks.

#pragma once

#include "Limited.h"
#include "Scratch.h"

#include <vector>

namespace sysu::check {

enum class Task { Tokens = 1, Tree, IR, Optimisation };

struct GradingOptions {
  Task Which;
  /// May hold {in} and {out}; if it has neither, the two paths are added to it.
  std::vector<std::string> Tool;
  /// Feeds the tool Clang's output of the stage before, and not the preprocessed source.
  bool Revive;
  RunLimits Limits;
};

/// NAME.sysu.c, NAME.sy or NAME.c, with NAME.in and NAME.out beside it if it has them.
struct Case {
  /// Its path below the folder of cases.
  std::string Name;
  std::string Source;
  /// Its path without the suffix.
  std::string Stem;
};

struct Grade {
  double Mark = 0;
  /// False for a case of task 4 that has no timed region, and only passes or fails.
  bool CountsInMean = true;
  /// The first mismatch; empty if the tool's answer is right.
  std::string Problem;
};

class Grader {
public:
  Grader(const Case &C, const GradingOptions &Options) : C(C), Options(Options) {}

  /// Does all but the timing. Fails if the case itself is unusable, as when Clang refuses it.
  llvm::Error prepare();
  bool needsTiming() const { return NeedsTiming; }
  /// Call it while nothing else runs.
  llvm::Error time();

  Grade Result;

private:
  struct Run {
    Ending End;
    std::string Output;
    double Seconds;
  };

  llvm::Error clang(std::vector<std::string> Arguments, const std::string &Output,
                    bool FromErrors = false);
  llvm::Expected<std::string> clangAnswer(Task Which);
  bool runTool(const std::string &Input);
  llvm::Error link(const std::string &IR, llvm::StringRef Program);
  Run run(llvm::StringRef Program);
  llvm::Expected<bool> behavesRight(const Run &Theirs);
  llvm::Error gradeDump();
  llvm::Error gradeProgram();
  std::string answerName() const;

  const Case &C;
  const GradingOptions &Options;
  Scratch Files;
  std::string Preprocessed;
  bool NeedsTiming = false;
};

} // namespace sysu::check
