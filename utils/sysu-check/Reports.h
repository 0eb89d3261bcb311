// The results of grading, for people and for other programs.

#pragma once

#include "Grader.h"

namespace sysu::check {

struct GradedCase {
  Case Which;
  Grade Result = {};
  /// The case itself is at fault, so it counts neither way. Result.Problem says why.
  bool IsUnusable = false;
};

struct Gradebook {
  Task Which;
  std::vector<GradedCase> Cases;

  size_t failures() const;
  size_t unusable() const;
  /// Empty if no case counts in it.
  std::optional<double> mean() const;

  /// A line for each case short of full marks, and a last line with the counts and the mean.
  void print(llvm::raw_ostream &OS) const;
  void printJson(llvm::raw_ostream &OS) const;
  void printJUnit(llvm::raw_ostream &OS) const;
};

} // namespace sysu::check
