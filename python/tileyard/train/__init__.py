"""Training an agent: `python -m tileyard.train GAME`."""
