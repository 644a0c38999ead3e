"""The page where a signed-in person tries the interpreter, playing the part of a portal."""
