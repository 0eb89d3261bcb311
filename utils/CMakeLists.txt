# The programs and the runtime library.
