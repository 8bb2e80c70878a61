"""Each model adds to an exercise's solution a random level, random play and a count of rules."""

from collections import Counter


class Model:
    def begin(self, level, defaults=()):
        """Start the solution on the lines of a level, with the options that the program gets."""
        self.level, self.seen = level, Counter()
        options = [f"{key}: {value}" for key, value in self.options.items()]
        super().__init__([*defaults, *options, *level])

    @property
    def outcome(self):
        return None if self.result == "playing" else self.result

    def is_valid(self):
        return True

    def start(self, shown):
        """Adopt what the program drew at random before the first step."""


def written(squares):
    return " ".join(f"{x},{y}" for x, y in squares)
