// Tablewright template version 1
// Lays out one handout. The document tree is loaded as JSON, so its text is never evaluated as Typst markup.
#import "blocks.typ": blocks
#import "inlines.typ": accent, book, faint

#let layout-name = book.layout
#let paper = (
  a4: (210mm, 297mm), letter: (8.5in, 11in), a5: (148mm, 210mm),
).at(book.paper)
#let is-a5 = book.paper == "a5"
#let (width, height) = if layout-name == "screen" { paper.rev() } else { paper }
#let side-margin = (flow: 22mm, book: 17mm, sheet: 15mm, screen: 10mm, cards: 12mm).at(layout-name) * if is-a5 { 0.75 } else { 1 }
#let margin = (x: side-margin, top: if layout-name == "book" { 21mm } else { side-margin }, bottom: calc.max(side-margin, 12mm) + 3mm)
#let column-count = if layout-name == "screen" { if is-a5 { 2 } else { 3 } } else if layout-name == "book" and not is-a5 { 2 } else { 1 }
#let gutter = 6.5mm
#let size = (flow: 10.5pt, book: 10pt, sheet: 11pt, screen: 8.5pt, cards: 10pt).at(layout-name) - if is-a5 { 0.5pt } else { 0pt }

#let area = (width: width - 2 * side-margin, height: height - margin.top - margin.bottom)
// The layout region for blocks. `width` is that of one column, and `size` is the font size.
#let room = (
  width: (area.width - (column-count - 1) * gutter) / column-count,
  height: area.height,
  // The maximum image height, which leaves space for a heading above the image.
  picture: 0.8 * area.height,
  size: size,
  // The width across all columns.
  spread: area.width,
  // The content area of a landscape page, or `none` if pages cannot be rotated.
  sideways: if width < height and layout-name != "sheet" { (width: height - 2 * side-margin, height: width - margin.top - margin.bottom) },
  // Only top-level blocks may span columns or be placed on a separate page.
  is-top: true,
)

#set document(title: book.title, author: book.author, date: none)
#set text(font: book.fonts, size: size, lang: book.language, number-type: "lining")
#set par(justify: layout-name in ("book", "flow"), leading: 0.55em, spacing: 1em, linebreaks: "simple")
#set list(marker: text(fill: accent)[•], indent: 0.2em)
#set footnote.entry(separator: line(length: 30%, stroke: 0.4pt))
#show heading: set text(fill: accent, hyphenate: false)
#show heading: set par(justify: false)
#show heading: set block(above: 1.25em, below: 0.65em)
#show heading.where(level: 1): set text(size: if layout-name == "book" { 24pt } else { 1.3em })
#show heading.where(level: 2): set text(size: 1.2em)
#show heading.where(level: 3): set text(size: 1.15em)
#show heading.where(level: 1).or(heading.where(level: 2)): it => block(
  width: 100%, sticky: true, inset: (bottom: 0.3em), stroke: (bottom: accent + if it.level == 1 { 1.2pt } else { 0.5pt }), it.body,
)

// Scales `body` down to `max-height`, preserving its line breaks. For content that cannot continue on another page.
#let scale-to-fit(max-height, body) = layout(area => {
  let height = measure(body, width: area.width).height
  if height <= max-height { body } else { scale(max-height / height * 100%, reflow: true, block(width: area.width, body)) }
})

#let running-header = context {
  let chapters = query(heading.where(level: 1)).filter(chapter => chapter.location().page() <= here().page())
  if chapters.len() > 0 and chapters.last().location().page() < here().page() {
    set text(size: 8.5pt, fill: faint)
    align(if calc.odd(here().page()) { right } else { left }, scale-to-fit(9mm, smallcaps(chapters.last().body)))
  }
}

#let page-footer = {
  set text(size: 8pt, fill: faint)
  let number = if layout-name in ("book", "flow") { context counter(page).display() }
  let name = (book.book_title, book.version).filter(part => part != none).join(" · ", default: "")
  grid(columns: (1fr, auto), column-gutter: 1em, if name.len() < 80 { name } else { scale-to-fit(7mm, name) }, number)
}

#set columns(gutter: gutter)
#set page(width: width, height: height, margin: margin, columns: column-count, footer: if layout-name != "cards" { page-footer }, header: if layout-name == "book" { running-header })

#let title-page = page(columns: 1, header: none, footer: align(center, text(size: 9pt, fill: faint, [#book.version])), {
  set align(center)
  set par(justify: false)
  let ornament = box(width: 60%, grid(
    columns: (1fr, auto, 1fr), align: horizon, column-gutter: 8pt,
    line(length: 100%, stroke: accent + 0.8pt), rotate(45deg, square(size: 6pt, fill: accent)), line(length: 100%, stroke: accent + 0.8pt),
  ))
  v(2fr)
  if book.logo != none { block(below: 12mm, image(book.logo, height: 35mm, fit: "contain")) }
  ornament
  block(above: 10mm, below: 12mm, scale-to-fit(0.25 * area.height, text(size: if is-a5 { 26pt } else { 38pt }, weight: "bold", fill: accent, book.title)))
  ornament
  if book.description != none { block(above: 10mm, width: 70%, scale-to-fit(0.13 * area.height, text(size: 14pt, style: "italic", book.description))) }
  v(3fr)
  text(size: 13pt, book.author.join(", "))
  v(1fr)
})

#let table-of-contents = {
  show outline.entry.where(level: 1): set block(above: 1.1em)
  show outline.entry.where(level: 1): set text(weight: "bold")
  place(top, float: true, scope: "parent", clearance: 8mm, text(size: 24pt, weight: "bold", fill: accent, book.words.contents))
  // Level 3 headings are omitted if they would make the outline longer than one page.
  let entry-count = book.parts.sum(default: ()).filter(block => block.at("level", default: 4) <= 3).len()
  outline(title: none, depth: if entry-count > 45 * column-count { 2 } else { 3 }, indent: 1em)
  pagebreak(weak: true)
}

// Uses the largest font size at which `part` fits. Each card has a footer, because the page footer would be trimmed off.
#let render-card(number, part, width, height) = context {
  let inset = 5mm
  let inner = (width: width - 2 * inset - 4mm)
  inner.height = height - 2 * inset - calc.max(7mm, 5mm + measure(page-footer, width: inner.width).height)
  // The maximum image height shrinks quadratically with the font size, so that the text stays readable.
  let render-at-size(size) = text(size: size, blocks(part, (..room, ..inner, size: size, picture: 0.8 * inner.height * calc.pow(size / 13pt, 2), is-top: false)))
  let size = (13pt, 12pt, 11pt, 10pt, 9pt, 8pt, 7pt, 6pt).find(size => measure(render-at-size(size), width: inner.width).height <= inner.height)
  if size == none { panic("card " + str(number) + " overflows at the minimum font size of 6 pt") }
  pad(2mm, block(width: 100%, height: height - 4mm, inset: inset, radius: 3mm, stroke: accent + 0.8pt, {
    render-at-size(size)
    place(bottom, dy: 2mm, page-footer)
  }))
}

#let card-sheets = {
  let cards-per-row = if is-a5 { 1 } else { 2 }
  let (width, height) = (area.width / cards-per-row, area.height / 2)
  for sheet in book.parts.enumerate(start: 1).chunks(2 * cards-per-row) {
    pagebreak(weak: true)
    for column in range(cards-per-row + 1) {
      for y in (-4mm, area.height + 1mm) { place(line(start: (column * width, y), length: 3mm, angle: 90deg, stroke: 0.4pt)) }
    }
    for row in range(3) {
      for x in (-4mm, area.width + 1mm) { place(line(start: (x, row * height), length: 3mm, stroke: 0.4pt)) }
    }
    grid(columns: (width,) * cards-per-row, rows: height, ..sheet.map(((number, part)) => render-card(number, part, width, height)))
  }
}

#if layout-name == "cards" {
  card-sheets
} else {
  let body = book.parts.sum(default: ())
  if layout-name == "book" {
    title-page
    if body.any(block => block.kind == "heading") { table-of-contents }
  } else if body.len() == 0 or body.first().at("level", default: 0) != 1 {
    body.insert(0, (kind: "heading", level: 1, content: (book.title,), label: none))
  }
  blocks(body, room)
}
