SURVIVORS = {"maze": {}, "botmod": {}, "ctf": {}, "pipes": {}}
