# Both hooks need `tablewright` on PATH. For a book in a subdirectory, add `args: [--root, DIR]`.
- id: tablewright-check
  name: tablewright check
  description: Report every error in the book's data, formulas and links
  entry: tablewright check
  language: system
  pass_filenames: false
  # A commit that only deletes a page or an image can break a link too.
  always_run: true
- id: tablewright-fmt
  name: tablewright fmt
  description: Give the book's data files one layout
  entry: tablewright fmt
  language: system
  pass_filenames: false
  files: \.ya?ml$
