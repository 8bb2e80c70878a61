# The platform part.
