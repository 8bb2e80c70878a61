site_name: Tileyard
site_description: Four course games to play, to write, to write bots for and to train agents on
site_dir: build/manual

theme:
  name: material
  font: false # the site asks no other host for anything
  features: [navigation.sections, navigation.indexes, content.code.copy]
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
