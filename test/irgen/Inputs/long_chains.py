"""Prints a program made of very long chains, which returns 0 if each has the right value."""

TERMS = 50_000

ladder = "".join(f"if (n == {i}) found = {i}; else " for i in range(TERMS))
print(f"""
int sum(int x) {{ return {"x + " * TERMS} 0; }}
int all(int x) {{ return {"x && " * TERMS} x; }}
int last(int x) {{ return {"x++, " * TERMS} x; }}
int find(int n) {{ int found; {ladder} found = -1; return found; }}
int main(void) {{
  return sum(1) != {TERMS} || all(2) != 1 || last(0) != {TERMS} || find({TERMS - 1}) != {TERMS - 1};
}}""")
