# The net part.
