// Tablewright template version 1
// Lays out tables: placement, column widths and page breaks.
// Each column has three widths in ems: `word` (widest word), `cell` (widest body cell) and `all` (widest cell, header included).
#import "inlines.typ": accent, book, faint, find, inlines, mark, swap

#let font-scale = 0.9
#let row-height = 1.45

#let caption(content) = text(weight: "bold", [#inlines(content)])

#let notes(lines) = for line in lines {
  block(above: 0.55em, text(size: 0.85em, fill: faint, [#inlines(line)]))
}

// Moves the footnotes of a table into its `notes`, because Typst can lose a footnote that is referenced from a float.
#let with-own-footnotes(node) = {
  let lines = (node.caption, ..(node.head + node.rows).flatten().map(cell => cell.content), ..node.notes)
  let footnotes = find(lines.flatten(), "footnote").filter(note => note.content != none)
  if footnotes == () { return node }
  let strip-footnotes(line) = swap(line, note => (..note, content: none), "footnote")
  let strip-row-footnotes(rows) = rows.map(row => row.map(cell => (..cell, content: strip-footnotes(cell.content))))
  let footnote-lines = footnotes.map(note => ((..note, content: none), " ", ..note.content))
  with-own-footnotes((..node, caption: strip-footnotes(node.caption), head: strip-row-footnotes(node.head), rows: strip-row-footnotes(node.rows), notes: node.notes.map(strip-footnotes) + footnote-lines))
}

// Estimates the character count of `items`. A line break counts as 100 characters and an image as 900.
#let letters(items) = {
  let count = 0
  for item in items {
    count += if type(item) == str { item.len() } else if item.kind == "break" { 100 } else if item.kind == "image" { 900 } else {
      letters(item.at("content", default: none) + ())
    }
  }
  count
}

// Returns a column's widths in ems, including `padding`: `least` (minimum), `easy` (preferred) and `full` (no wrapping).
#let compute-column-widths(column, padding) = (
  least: column.word + padding,
  easy: calc.max(column.word, calc.min(column.cell, calc.max(7, calc.min(13, column.cell / 5)))) + padding,
  full: column.all + padding,
)

#let sum-widths(columns, width-key) = columns.map(column => column.at(width-key)).sum()

// Distributes `ems` among `columns`, interpolating between the two width keys whose totals enclose it.
// Outside that range, the nearest widths are scaled.
#let distribute-width(columns, ems) = {
  let (lower-key, upper-key) = if sum-widths(columns, "easy") > ems { ("least", "easy") } else { ("easy", "full") }
  if sum-widths(columns, upper-key) <= ems or sum-widths(columns, lower-key) >= ems {
    let width-key = if sum-widths(columns, upper-key) <= ems { upper-key } else { lower-key }
    return columns.map(column => column.at(width-key) * ems / sum-widths(columns, width-key))
  }
  let ratio = (ems - sum-widths(columns, lower-key)) / (sum-widths(columns, upper-key) - sum-widths(columns, lower-key))
  columns.map(column => column.at(lower-key) + ratio * (column.at(upper-key) - column.at(lower-key)))
}

// Returns upper estimates, in ems, of the heights of the table, its tallest row or header, and its header.
#let estimate-heights(node, widths, padding) = {
  let count-lines(row) = calc.max(1, ..row.zip(widths).map(((cell, width)) => {
    cell.breaks + if cell.width <= width - padding { 1 } else { calc.ceil(1.2 * cell.width / calc.max(width - padding, 1)) }
  }))
  let heights = (node.head + node.rows).map(row => row-height + 1.2 * (count-lines(row) - 1))
  let header-height = heights.slice(0, node.head.len()).sum(default: 0)
  let notes-height = node.notes.map(note => calc.max(2.5, 1.5 + letters(note) / 2 / widths.sum())).sum(default: 0)
  (
    table: heights.sum(default: 0) + calc.max(5 - header-height, 0) + notes-height,
    max-row: calc.max(header-height, ..heights),
    header: header-height,
  )
}

// Returns the layout plan for a table. Its `place` is the first of these that fits: "here" (the current column),
// "span" (a float across all columns), "page" (a separate page) or "sideways" (a separate landscape page).
// `ems` is the available width, `fill` is the table's height as a fraction of the available height, `is-tall`
// allows page breaks inside rows, and `repeats` repeats the header on each page.
#let placing(node, room) = {
  let try-plan(placement, area, scale, padding, width-key) = {
    let node = if placement == "span" { with-own-footnotes(node) } else { node }
    let (size, columns) = (room.size * scale, node.columns.map(column => compute-column-widths(column, padding)))
    let ems = area.width / size
    if width-key == none or sum-widths(columns, width-key) <= ems {
      let height = estimate-heights(node, distribute-width(columns, ems), padding)
      let to-height-fraction(ems) = ems * size / area.height
      (
        place: placement, size: size, padding: padding, columns: columns, ems: ems, fill: to-height-fraction(height.table),
        is-tall: to-height-fraction(height.max-row) > 0.5,
        // A taller header, if repeated, would leave no space for body rows.
        repeats: to-height-fraction(height.header) < 0.45,
      )
    }
  }
  let find-plan(placement, area, fallbacks) = {
    for (scale, padding, width-key) in ((font-scale, 0.9, "easy"), (font-scale * 0.92, 0.55, "easy"), ..fallbacks) {
      let plan = try-plan(placement, area, scale, padding, width-key)
      if plan != none { return plan }
    }
  }
  let compact-settings = ((font-scale * 0.85, 0.5, "least"),)
  let can-span = room.is-top and room.spread > room.width
  let plan = find-plan("here", room, if can-span { () } else { compact-settings })
  if plan == none and can-span {
    plan = find-plan("span", (width: room.spread, height: room.height), compact-settings)
    if plan != none and plan.fill > 0.8 { plan.place = "page" }
  }
  if plan != none { return plan }
  let (placement, area) = if room.is-top and room.sideways != none { ("sideways", room.sideways) } else if can-span {
    ("page", (width: room.spread, height: room.height))
  } else { ("here", room) }
  find-plan(placement, area, compact-settings + ((font-scale * 0.85, 0.5, none),))
}

// Calls `render-cell(cell, span)` for each cell of `row` that overlaps the columns in `column-indices`.
#let render-cells(row, column-indices, render-cell) = {
  let start = 0
  for cell in row {
    let span = if cell.span == 1 { int(start in column-indices) } else { column-indices.filter(column => start <= column and column < start + cell.span).len() }
    start += cell.span
    if span > 0 { (render-cell(cell, span),) }
  }
}

#let render-body-cell(cell, span) = {
  let body = [#inlines(cell.content)]
  if span > 1 { table.cell(colspan: span, align: left, body) } else if cell.shade > 0 {
    table.cell(fill: accent.lighten(103% - cell.shade * 7%), body)
  } else { body }
}

#let render-header-cell(cell, span) = table.cell(
  colspan: span, align: bottom + if span > 1 { center } else { none },
  stroke: if span > 1 and cell.content != () { (bottom: 0.4pt + accent) } else { (:) },
  text(weight: "bold", fill: accent, [#inlines(cell.content)]),
)

#let render-table-part(node, plan, rows, column-indices, ems, has-caption) = {
  let caption-cells = if has-caption and node.caption != () {
    (table.cell(colspan: column-indices.len(), align: left, inset: (x: 0pt, top: 0pt), text(size: 1.1em, caption(node.caption))),)
  } else { () }
  let head = caption-cells + node.head.map(row => render-cells(row, column-indices, render-header-cell)).sum(default: ())
  head.push(table.hline(stroke: 0.9pt + accent))
  let header-row-count = caption-cells.len() + node.head.len()
  let alignments = column-indices.map(column => (left: left, center: center, right: right).at(node.columns.at(column).align))
  set table.cell(breakable: plan.is-tall)
  table(
    columns: distribute-width(column-indices.map(column => plan.columns.at(column)), ems).map(width => width * plan.size),
    inset: (x: plan.padding / 2 * plan.size, y: 0.38 * plan.size),
    stroke: none,
    align: alignments,
    fill: (_, y) => if y >= header-row-count and calc.odd(y - header-row-count) { luma(241) },
    ..if header-row-count > 0 and plan.repeats { (table.header(..head),) } else { head },
    ..rows.map(row => render-cells(row, column-indices, render-body-cell)).flatten(),
    table.hline(stroke: 0.5pt + faint),
  )
}

// Splits the column indices into groups that each fit in `plan.ems`. Every group starts with column 0.
#let split-columns(plan) = {
  let (groups, used-width) = (((0,),), plan.columns.first().least)
  for (index, column) in plan.columns.enumerate().slice(1) {
    if used-width + column.least > plan.ems + 0.01 and groups.last().len() > 1 {
      groups.push((0,))
      used-width = plan.columns.first().least
    }
    groups.last().push(index)
    used-width += column.least
  }
  groups
}

#let tables(node, plan) = {
  set text(size: plan.size, hyphenate: false, overhang: false)
  set par(justify: false, leading: 0.5em)
  let (full-width, all-columns) = (sum-widths(plan.columns, "full"), range(plan.columns.len()))
  // A long, narrow roll table is split into up to four parts, side by side.
  let parts-across = if node.is_roll { calc.min(calc.floor((plan.ems + 1) / (full-width + 1)), calc.quo(node.rows.len(), 10), 4) } else { 1 }
  let parts = if parts-across > 1 {
    // Each group of side-by-side parts is unbreakable, so that the rows read down one part and then down the next.
    let max-rows = calc.max(5, calc.floor(0.45 * node.rows.len() / plan.fill))
    let rows-per-part = calc.ceil(node.rows.len() / parts-across / calc.ceil(node.rows.len() / parts-across / max-rows))
    node.rows.chunks(rows-per-part).chunks(parts-across).enumerate().map(((index, row-chunks)) => block(breakable: false, {
      if index == 0 and node.caption != () { block(below: 0.5em, text(size: 1.1em, caption(node.caption))) }
      let ems = (plan.ems + 1) / parts-across - 1
      grid(columns: parts-across, column-gutter: 1em, ..row-chunks.map(rows => render-table-part(node, plan, rows, all-columns, ems, false)))
    }))
  } else {
    // A narrow table is not stretched across a wide page.
    let ems = if book.layout != "sheet" and plan.ems > 36 and full-width * 1.5 < plan.ems { calc.max(full-width * 1.3, 24) } else { plan.ems }
    split-columns(plan).map(column-indices => block(breakable: plan.fill > 0.4, render-table-part(node, plan, node.rows, column-indices, ems, true)))
  }
  block(above: 1.4em, below: 1.4em, breakable: plan.fill > 0.4 or parts.len() > 1, {
    mark(node.label)
    parts.join()
    notes(node.notes)
  })
}
