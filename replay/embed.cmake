# Writes the text file ASSET to SYMBOL.c, as a string.
file(READ ${ASSET} bytes HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
file(WRITE ${SYMBOL}.c "const char ${SYMBOL}[] = {${bytes}0};\n")
