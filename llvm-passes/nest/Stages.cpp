#include "Stages.h"
#include "Passes.h"

using namespace llvm;

void sysu::addNestOptimisation(FunctionPassManager &FPM) {}
void sysu::extendWithNestPasses(PassBuilder &PB) {}
