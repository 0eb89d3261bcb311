#include "Stages.h"
#include "Passes.h"

using namespace llvm;

void sysu::addLoopSimplification(FunctionPassManager &FPM) {}
void sysu::addLoopRewrites(FunctionPassManager &FPM) {}
void sysu::addVectorisation(FunctionPassManager &FPM) {}
void sysu::extendWithLoopPasses(PassBuilder &PB) {}
