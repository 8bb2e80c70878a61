# The arena part.
