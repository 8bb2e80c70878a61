# The web part.
