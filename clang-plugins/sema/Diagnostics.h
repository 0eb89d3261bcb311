// The messages of semantic analysis, and types as their arguments.

#pragma once

#include "asg/Context.h"
#include "basic/LangOptions.h"

#define SYSU_DIAGNOSTICS "sema/Diagnostics.def"
#include "basic/DeclareDiagnostics.h"

namespace sysu {

/// A message being built, which also takes types, declarations, and expressions to underline.
class Report {
public:
  Report(const asg::Context &Ctx, DiagnosticBuilder Builder)
      : Ctx(Ctx), Builder(std::move(Builder)) {}

  /// `'size_t' (aka 'unsigned long')`.
  const Report &operator<<(asg::QualType T) const;
  template <typename T> const Report &operator<<(const T &Argument) const {
    if constexpr (std::is_convertible_v<T, const asg::Stmt *>)
      Builder << Argument->Range;
    else
      Builder << Argument;
    return *this;
  }

  /// So that a function can report and fail in one statement.
  template <typename T> operator T *() const { return nullptr; }
  operator asg::QualType() const { return {}; }

private:
  const asg::Context &Ctx;
  DiagnosticBuilder Builder;
};

} // namespace sysu
