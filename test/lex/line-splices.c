// A backslash and a newline vanish anywhere, and the dump shows the tokens that held one.
// RUN: %python %root/test/pp/Inputs/same_tokens.py %s
// RUN: %python %root/test/pp/Inputs/same_tokens.py -std=c11 %s

in\
t a\
\
b = 1\
2 +\
= "x\
y" '\
\
n' L\
"wide";
\
starts_with_one ends_with_one\
 next \
  spaced
/\
* comment *\
/ x /\
/ comment \
still the comment
tri??/
graph
#def\
ine SUM(a, \
            b) a +\
b
SU\
M(1, 2)
