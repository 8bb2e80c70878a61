site_name: Tileyard
site_description: Four course games to play, to write, to write bots for and to train agents on
site_dir: build/manual

theme:
  name: material
  font: false # the site asks no other host for anything
  features: [navigation.tabs, content.code.copy]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: teal}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal}

plugins: [search]
markdown_extensions: [tables, pymdownx.superfences, {toc: {permalink: true}}]

# Strict mode turns each of these warnings into a failure.
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - index.md
  - installing.md
  - Players:
      - players/index.md
      - players/controls.md
      - players/campaigns.md
      - players/saves.md
      - players/opponents.md
      - players/browser.md
      - players/front-ends.md
      - players/rooms.md
      - players/server.md
      - players/editor.md
      - players/solvers.md
      - players/importing.md
      - players/tiled.md
  - Students:
      - students/index.md
      - students/debugging.md
      - students/comparing.md
      - students/searching.md
      - students/projects.md
      - students/exercises.md
  - Teachers:
      - teachers/index.md
      - teachers/exercises.md
      - teachers/submissions.md
      - teachers/marks.md
      - teachers/gradebooks.md
      - teachers/season.md
      - teachers/report.md
      - teachers/copies.md
      - teachers/sandbox.md
      - teachers/cluster.md
  - Agent trainers:
      - trainers/index.md
      - trainers/training.md
      - trainers/environments.md
      - trainers/opponents.md
      - trainers/observations.md
      - trainers/exporting.md
      - trainers/search.md
  - Contributors:
      - contributors/index.md
      - contributors/building.md
      - contributors/ports.md
      - contributors/architecture.md
      - contributors/approach.md
      - contributors/new-game.md
      - contributors/art.md
      - contributors/batches.md
      - contributors/champions.md
      - contributors/library.md
  - The rules:
      - rules/maze.md
      - rules/botmod.md
      - rules/ctf.md
      - rules/pipes.md
      - rules/settled.md
  - Reference:
      - glossary.md
      - reference/formats.md
      - reference/protocol.md
      - reference/weights.md
      - reference/exercises.md
      - reference/tournaments.md
      - reference/distributed.md
      - reference/room-protocol.md
      - figures.md
