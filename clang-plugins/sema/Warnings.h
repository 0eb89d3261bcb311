// Warnings about code that is valid and probably wrong. None changes the tree.

#pragma once

#include "asg/Expr.h"

namespace sysu {

class Sema;

/// For a declaration whose scope ends.
void warnIfUnused(Sema &S, const asg::Decl &D);
/// For an expression whose value is thrown away.
void warnIfValueUnused(Sema &S, const asg::Expr &E);
/// `if (x = 0)`.
void warnIfAssignmentAsCondition(Sema &S, const asg::Expr &Condition);
/// For an `if`, `for` or `while` whose body may be a stray semicolon after \p RightParen.
void warnIfEmptyBody(Sema &S, SourceLocation RightParen, const asg::Stmt &Body);
/// Division by zero, shifts out of range, comparing strings by address, `a < b < c`.
void warnOnOperands(Sema &S, asg::BinaryOp Op, SourceLocation Loc, const asg::Expr &Left,
                    const asg::Expr &Right);
void warnIfOutOfBounds(Sema &S, const asg::ArraySubscriptExpr &E);
void warnIfReturnsLocalAddress(Sema &S, const asg::Expr &Value);
/// `sizeof a`, where `a` is a parameter written as an array.
void warnIfSizeOfArrayParameter(Sema &S, const asg::Expr &Operand);

} // namespace sysu
