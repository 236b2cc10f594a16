/** The Typst program that sets a report. It gets the document as JSON, so no text of the user's is ever read as markup. */
export const TEMPLATE = String.raw`
#let doc = json(bytes(sys.inputs.document))
#let fonts = json(bytes(sys.inputs.fonts))
#let (navy, quiet, rule, wash) = ("#123a52", "#55616b", "#d3dae0", "#eaf3f7").map(rgb)
#let tones = (good: ("#1b7f4b", "#ecf7f0"), caution: ("#c77700", "#fdf4e3"), bad: ("#b42318", "#fdeceb"))
#let bold(body) = text(weight: 600, body)

// A word too long for its column may break anywhere, and a line in Arabic or Hebrew runs from the right.
#let long-word = regex("[^\\s\\p{Thai}\\p{Han}\\p{Hiragana}\\p{Katakana}]{26,}")
#let from-right = regex("^\\P{L}*[\\p{Arabic}\\p{Hebrew}]")
#let words(string) = {
  if string.contains(long-word) {
    show long-word: it => it.text.clusters().chunks(4).map(array.join).join(box())
    string
  } else { string }
}
#let prose(string) = if string.contains(from-right) {
  string.split("\n").map(line => block(width: 100%, spacing: 0.65em, {
    set text(dir: if line.contains(from-right) { rtl } else { ltr })
    par(words(line))
  })).join()
} else { words(string) }
#let shortened(string, most) = {
  let letters = string.replace("\n", " ").clusters()
  if letters.len() > most { letters.slice(0, most).join() + "…" } else { letters.join() }
}

#set document(title: doc.title, author: if doc.author == "" { () } else { doc.author })
#set text(font: fonts, size: 9pt, fill: rgb("#1a1a1a"), lang: "en", hyphenate: false)
#set par(leading: 0.62em, spacing: 1em)
#set block(spacing: 1.2em)
#set list(spacing: 0.8em, marker: text(fill: quiet)[•])
#set page(
  paper: "a4",
  margin: (x: 18mm, top: 21mm, bottom: 19mm),
  header: context {
    set text(size: 7.5pt, fill: quiet)
    if here().page() > 1 { shortened(doc.title, if doc.title.contains(long-word) or doc.title.len() > 1.5 * doc.title.clusters().len() { 50 } else { 90 }) } else [Storm surge report]
    h(1fr)
    bold[Highwater]
  },
  footer: context {
    set text(size: 7.5pt, fill: quiet)
    grid(columns: (1fr, auto), column-gutter: 2em, shortened(upper(doc.basis.first()) + doc.basis.slice(1), 150),
      [Page #here().page() of #counter(page).final().first()])
  },
)
#show heading: set text(fill: navy, weight: 600)
#show heading.where(level: 1): it => block(width: 100%, above: 20pt, below: 10pt, sticky: true,
  stroke: (bottom: 0.6pt + rule), inset: (bottom: 5pt), text(size: 12.5pt, it.body))
#show heading.where(level: 2): it => block(above: 13pt, below: 7pt, sticky: true, text(size: 9.5pt, it.body))

#let caption(lead, rest) = text(size: 8pt, [#bold(words(lead)) #text(fill: quiet, words(rest))])
#let alignment(it) = it.columns.map(column => if column.isFigure { right } else { left })
#let head(it) = table.header(
  ..it.columns.map(column => table.cell(align: bottom, bold(column.title))), table.hline(stroke: 0.6pt + quiet))

#let numeric = regex("^[−+≥]? ?\\d")
#let lined-up(cell) = if cell.contains(numeric) and not cell.contains("-") { text(number-width: "tabular", words(cell)) } else { words(cell) }

#let plain-table(it) = {
  let strong = it.at("strong", default: ())
  let is-wide = it.columns.len() > 6
  let widths = it.columns.map(column => if column.isFigure { auto } else { 1fr })
  if it.columns.all(column => not column.isFigure) { widths.last() = 4fr }
  let titles = it.columns.map(column => if is-wide { column.title.replace(" (", "\n(") } else { column.title })
  block(breakable: it.rows.len() > 12, spacing: 13pt, {
    block(sticky: true, below: 4pt, caption(it.label + ".", it.caption))
    set text(size: if it.columns.len() > 10 { 6.5pt } else if is-wide { 8pt } else { 8.5pt })
    table(
      columns: widths, align: alignment(it),
      inset: (x: if it.columns.len() > 9 { 3pt } else if is-wide or it.columns.len() == 2 { 5pt } else { 10pt }, y: 4pt),
      stroke: (x, y) => (bottom: 0.4pt + rule),
      fill: (x, y) => if y > 0 and y - 1 in strong { wash },
      head((columns: titles.map(title => (title: title)))),
      ..it.rows.enumerate().map(((at, row)) => row.map(cell => if at in strong { bold(lined-up(cell)) } else { lined-up(cell) })).flatten(),
    )
  })
}

// Five rows share each cell, which is several times faster to set.
#let long-table(it) = {
  block(sticky: true, below: 4pt, caption(it.label + ".", it.caption))
  set text(size: 7pt, number-width: "tabular")
  show table.cell.where(x: 1): set text(number-width: "proportional")
  set par(leading: 0.55em)
  let strong = it.strong.first()
  let body = table(
    columns: it.columns.map(_ => 1fr), align: alignment(it), inset: (x: 2pt, y: 3pt),
    stroke: (x, y) => (bottom: 0.4pt + rule),
    head((columns: it.columns.map(column => (title: column.title.replace(" (", "\n("))))),
    ..it.rows.chunks(5).enumerate().map(((group, rows)) => range(it.columns.len()).map(column => table.cell(breakable: false,
      if calc.div-euclid(strong, 5) == group {
        rows.enumerate().map(((at, row)) => if 5 * group + at == strong { bold(row.at(column)) } else { row.at(column) }).join(linebreak())
      } else { rows.map(row => row.at(column)).join("\n") }
    ))).flatten(),
  )
  if it.columns.len() <= 7 and it.rows.len() > 40 { columns(2, gutter: 22pt, body) } else { body }
}

#let shown(it, is-narrow: false) = {
  if it.kind == "heading" { heading(level: 2, words(it.text)) }
  else if it.kind == "paragraph" { block(width: 100%, prose(it.text)) }
  else if it.kind == "list" { list(..it.items.map(words)) }
  else if it.kind == "notice" {
    let (edge, fill) = tones.at(it.tone).map(rgb)
    block(width: 100%, spacing: 7pt, breakable: false, fill: fill, stroke: (left: 2.2pt + edge), inset: (x: 9pt, y: 7pt),
      [#bold(it.lead) #words(it.text)])
  } else if it.kind == "facts" {
    set text(size: 8.5pt)
    grid(columns: (if is-narrow { 50pt } else { 88pt }, 1fr), column-gutter: 8pt, row-gutter: 8.5pt,
      ..it.rows.map(((name, value)) => (text(fill: quiet, words(name)), grid.cell(breakable: value.len() > 600, prose(value)))).flatten())
  } else if it.kind == "headline" {
    block(width: 100%, below: 7pt, fill: wash, radius: 3pt, inset: (x: 12pt, y: 11pt),
      grid(columns: it.figures.map(_ => 1fr), column-gutter: 18pt, ..it.figures.map(each => stack(spacing: 7pt,
        text(fill: quiet, each.name), text(size: 25pt, weight: 600, fill: navy, each.value), words(each.remark)))))
  } else if it.kind == "beside" {
    block(breakable: false, above: 13pt, grid(columns: it.sides.map(_ => 1fr), column-gutter: 16pt,
      ..it.sides.map(side => side.map(each => shown(each, is-narrow: true)).join())))
  } else if it.kind == "command" {
    let longest = calc.max(102, ..it.lines.map(str.len))
    set text(font: ("DejaVu Sans Mono", ..fonts), size: 7.5pt * 102 / longest, ligatures: false)
    block(width: 100%, breakable: it.lines.len() > 55, fill: rgb("#f3f5f7"), inset: 8pt,
      stack(spacing: 5pt, ..it.lines.map(line => box(width: 200%, line))))
  } else if it.kind == "signatures" {
    set text(size: 8.5pt)
    table(columns: (68pt, 1.3fr, 1.3fr, 0.7fr), align: horizon, stroke: 0.5pt + rule, inset: (x, y) => (x: 6pt, y: if y == 0 { 4pt } else { 9pt }),
      ..("Role", "Name", "Signature", "Date").map(title => text(size: 7.5pt, fill: quiet, title)),
      ..it.rows.map(((role, name)) => (bold(role), prose(name), [], [])).flatten())
  } else if it.kind == "figure" {
    block(breakable: false, below: 13pt, {
      block(below: 5pt, image(bytes(it.svg), format: "svg", width: 100%, alt: it.title))
      caption(it.label + ". " + it.title + ".", it.caption)
    })
  } else if it.at("isLong", default: false) { long-table(it) } else { plain-table(it) }
}

// Page one shrinks if it must, to stay one page. Its last block, for signing, goes at the foot.
#layout(size => {
  let top = {
    block(width: 100%, below: 9pt, text(size: if doc.title.len() > 90 { 13pt } else if doc.title.len() > 48 { 15.5pt } else { 19pt }, weight: 600, fill: navy, prose(doc.title)))
    block(above: 0pt, below: 12pt, text(fill: quiet, words(doc.byline)))
    doc.summary.slice(0, -1).map(shown).join()
  }
  let foot = shown(doc.summary.last())
  let whole(width) = block(width: width, breakable: false, top + foot)
  let over = measure(whole(size.width)).height / size.height
  if over <= 1 { block(width: 100%, height: size.height, top + v(1fr) + foot) }
  else { align(center, scale(99.9% / over, reflow: true, align(left, whole(size.width)))) }
})
#pagebreak(weak: true)
#for section in doc.sections {
  heading(level: 1, section.title)
  section.blocks.map(shown).join()
}
`;
