// The text of operands, operators and instructions, which all the notations share.

#pragma once

#include "tac/Code.h"

#include <string>

namespace sysu::tac {

std::string spell(const llvm::Constant &C);
std::string spell(const Operand &O, const Procedure &P);
/// In textbook notation: "t1 = a + b".
std::string spell(const Instruction &I, const Procedure &P);

/// The operator or relation of \p I: "+", "<u", "(float)". A suffix `u` means unsigned.
std::string operatorOf(const Instruction &I);
/// The first field of \p I as a quadruple: "+", "=[]", "j<", "call".
std::string quadOperator(const Instruction &I);

/// "a[3][4]" or "x : float". The type `int` goes without saying.
std::string declaration(const Variable &V);
/// Whether \p V is a string literal, which is shown where it is used and not declared.
bool isStringLiteral(const Variable &V);

/// The name that the source gives \p F.
llvm::StringRef nameOf(const llvm::Function &F);

} // namespace sysu::tac
