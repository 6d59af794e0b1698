// Tablewright template version 1
// Renders block nodes: paragraphs, headings, lists, quotes, callouts, code, rules, tables and charts.
#import "inlines.typ": accent, book, faint, find, inlines, mark, styles, swap
#import "tables.typ": caption, letters, notes, placing, tables, with-own-footnotes

#let render-heading(node) = {
  // Footnotes and images are wrapped in `metadata`, so that they are rendered here but not in the outline,
  // running headers or bookmarks.
  let is-plain = node.content.all(item => type(item) == str)
  let content = if is-plain { node.content } else { swap(node.content, metadata, "footnote", "image") }
  let element = heading(level: node.level, [#inlines(content)])
  if node.label != none { element = [#element#label(node.label)] }
  if is-plain { return element }
  show metadata: it => inlines((it.value,), tallest: 2em)
  element
}

#let render-callout-title(node) = block(sticky: true, below: 0.6em, text(fill: accent, weight: "bold", smallcaps([#inlines(node.title)])))

// Floats `body` across all columns of the page.
#let float-across-columns(alignment, body) = place(alignment, float: true, scope: "parent", clearance: 1.3em, block(width: 100%, align(left, body)))

// Turns a short bold paragraph before an uncaptioned table into its caption, so that no break separates them.
#let attach-captions(nodes) = {
  let is-caption(node) = node.kind == "paragraph" and node.content.len() == 1 and {
    let item = node.content.first()
    type(item) == dictionary and item.kind == "strong" and letters(item.content) < 100
  }
  for index in range(nodes.len() - 1, 0, step: -1) {
    if nodes.at(index).kind == "table" and nodes.at(index).caption == () and is-caption(nodes.at(index - 1)) {
      let strong-node = nodes.remove(index - 1).content.first()
      nodes.at(index - 1).caption = strong-node.content
    }
  }
  nodes
}

// Renders `nodes` in the layout region `room`, whose keys are described in `handout.typ`.
#let blocks(nodes, room) = {
  let nodes = attach-captions(nodes)
  let indent-region(indent) = (..room, width: room.width - indent * room.size, is-top: false)
  // Below a width of 13 em, nested blocks are not indented, so that the text cannot overflow its column.
  let is-narrow = room.width < 13 * room.size
  let has-columns = room.is-top and room.spread > room.width
  let plans = nodes.map(node => if node.kind == "table" { placing(node, room) })
  let is-heading-or-end(index) = index >= nodes.len() or nodes.at(index).kind == "heading"

  // Typst can lose a footnote that is referenced from a float.
  let can-float(node) = find(node.content, "footnote") == ()

  // Returns how many preceding headings move with the table at `index` when it is placed outside the column.
  // They would otherwise be orphaned.
  let count-moved-headings(index) = {
    if index == 0 or not is-heading-or-end(index - 1) { return 0 }
    let previous = nodes.at(index - 1)
    if plans.at(index).place == "span" { return int(previous.level > 1 and is-heading-or-end(index + 1) and can-float(previous)) }
    let first-index = index - 1
    while first-index > 0 and is-heading-or-end(first-index - 1) and nodes.at(first-index - 1).level < nodes.at(first-index).level { first-index -= 1 }
    index - first-index
  }
  let moved-indices = for (index, plan) in plans.enumerate() {
    if plan != none and plan.place != "here" { range(index - count-moved-headings(index), index) }
  } + ()

  for (index, node) in nodes.enumerate() {
    let kind = node.kind
    if kind == "paragraph" {
      par([#inlines(node.content, tallest: room.picture)])
    } else if kind == "heading" {
      if index in moved-indices { continue }
      if node.level == 1 and room.is-top and book.layout == "book" { pagebreak(weak: true) }
      if node.level == 1 and has-columns and (index == 0 or book.layout == "book") and can-float(node) { float-across-columns(top, render-heading(node)) } else { render-heading(node) }
    } else if kind == "table" {
      let plan = plans.at(index)
      let headings = if index - 1 in moved-indices { nodes.slice(index - count-moved-headings(index), index) } else { () }
      if plan.place == "span" {
        // An uncaptioned table floats away from the preceding heading, so it uses the heading's text as its caption.
        if headings == () and node.caption == () and index > 0 and nodes.at(index - 1).at("level", default: 0) > 1 {
          node.caption = swap(nodes.at(index - 1).content, _ => none, "footnote", "image")
        }
        node = with-own-footnotes(node)
      }
      let body = headings.map(render-heading).join() + tables(node, plan)
      if plan.place == "here" { body } else if plan.place == "span" { float-across-columns(auto, body) } else {
        page(columns: 1, flipped: plan.place == "sideways", body)
      }
    } else if is-narrow and kind == "list" {
      for (offset, item) in node.items.enumerate() {
        let marker = if node.start == none { text(fill: accent)[• ] } else [#(node.start + offset). ]
        if item == () or item.first().kind != "paragraph" { item.insert(0, (kind: "paragraph", content: ())) }
        item.first().content.insert(0, marker)
        blocks(item, indent-region(0))
      }
    } else if is-narrow and kind in ("quote", "callout") {
      if kind == "callout" { render-callout-title(node) }
      blocks(node.body, indent-region(0))
    } else if kind == "list" {
      let indent = if node.start == none { 2 } else { calc.max(2, 1 + str(node.start + node.items.len()).len() / 2) }
      let items = node.items.map(item => [#blocks(item, indent-region(indent))])
      if node.start == none { list(..items) } else { enum(start: node.start, ..items) }
    } else if kind == "quote" {
      block(inset: (left: 0.9em, y: 0.2em), stroke: (left: 1.5pt + luma(170)), blocks(node.body, indent-region(1)))
    } else if kind == "callout" {
      block(width: 100%, inset: 0.7em, fill: luma(243), stroke: (left: 2pt + accent), breakable: not node.is_short, {
        render-callout-title(node)
        blocks(node.body, indent-region(1.5))
      })
    } else if kind == "code" {
      set par(justify: false)
      block(width: 100%, inset: 0.6em, fill: luma(243), (styles.code)([#inlines(node.content)]))
    } else if kind == "rule" {
      align(center, line(length: 40%, stroke: 0.5pt + faint))
    } else if kind == "chart" {
      block(breakable: false, above: 1.2em, below: 1.2em, {
        mark(node.label)
        block(below: 0.5em, caption(node.caption))
        image(bytes(node.svg), format: "svg", width: calc.min(room.width, 12cm), alt: node.description)
        notes(node.notes)
      })
    }
  }
}
