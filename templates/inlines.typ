// Tablewright template version 1
// Renders inline nodes.
#let book = json("/handout.json")
#let accent = rgb(book.accent)
#let faint = luma(80)

// The die overflows its box vertically, so that a table row with dice is no taller than the others.
#let render-die-face(face) = box(width: 1.15em, height: 0.66em, {
  place(center + horizon, rect(width: 1.1em, height: 1.1em, radius: 0.2em, stroke: 0.5pt, fill: white))
  let pip-offsets = ((), ((-1, 1), (1, -1)), ((-1, -1), (1, 1)), ((-1, 0), (1, 0))).slice(0, calc.quo(face, 2) + 1).sum()
  for (x, y) in pip-offsets + if calc.odd(face) { ((0, 0),) } else { () } {
    place(center + horizon, dx: x * 0.28em, dy: y * 0.28em, circle(radius: 0.11em, fill: black))
  }
})

#let styles = (
  emphasis: emph,
  strong: strong,
  struck: strike,
  subscript: sub,
  superscript: super,
  aside: body => text(size: 0.82em, fill: faint)[(#body)],
  code: body => text(font: ("Inconsolata", ..book.fonts), size: 0.92em, ligatures: false, hyphenate: false, body),
)

// Renders an image at its natural size, scaled down if it is wider than the container or taller than `max-height`.
#let render-image(item, max-height) = box(layout(area => {
  let (width, height) = measure(image(item.path))
  image(item.path, alt: item.description, width: calc.min(width, area.width, max-height.to-absolute() * (width / height)))
}))

// Returns the nodes in `items`, at any depth, whose kind is one of `kinds`.
#let find(items, ..kinds) = items.map(item => {
  if type(item) != dictionary { () } else if item.kind in kinds.pos() { (item,) } else { find(item.at("content", default: none) + (), ..kinds) }
}).sum(default: ())

// Returns `items` with each node whose kind is one of `kinds` replaced by `transform(node)`.
#let swap(items, transform, ..kinds) = items.map(item => {
  if type(item) != dictionary { item } else if item.kind in kinds.pos() { transform(item) } else if item.at("content", default: none) == none { item } else {
    (..item, content: swap(item.content, transform, ..kinds))
  }
})

// `tallest` is the maximum image height. The default is the eight lines that a table reserves for an image.
#let inlines(items, tallest: 9em) = for item in items {
  if type(item) != dictionary {
    [#item]
  } else if item.kind in styles {
    styles.at(item.kind)([#inlines(item.content, tallest: tallest)])
  } else if item.kind == "break" {
    linebreak()
  } else if item.kind == "gap" {
    // A line break opportunity inside a long word.
    h(0.001pt)
  } else if item.kind == "link" {
    link(if "url" in item { item.url } else { label(item.label) }, text(fill: accent, [#inlines(item.content, tallest: tallest)]))
  } else if item.kind == "image" {
    render-image(item, tallest)
  } else if item.kind == "pips" {
    render-die-face(item.face)
  } else if item.kind == "task" {
    box(width: 0.7em, height: 0.7em, stroke: 0.5pt, inset: 0.15em, if item.is_done { square(size: 0.4em, fill: black) })
    [ ]
  } else if item.content == none {
    super(str(item.number))
  } else if book.layout == "cards" {
    // A card has no footnote area, so the footnote is rendered inline.
    text(size: 0.85em)[ (#inlines(item.content))]
  } else {
    footnote(numbering: _ => str(item.number), [#inlines(item.content)])
  }
}

// Emits an invisible link target with the label `name`, unless `name` is `none`.
#let mark(name) = if name != none [#metadata(none)#label(name)]
