// Sets the blocks of chatbio.report.blocks. They arrive as JSON, so that nothing in them is ever read as markup.
#let report = json(bytes(sys.inputs.report))

#let accent = rgb("#17365d")
#let muted = luma(85)
#let rule = luma(190)
#let emoji = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji").map(name => (
  name: name,
  covers: regex("[\p{Emoji_Presentation}\x{FE0F}]"),
))
#let serif = (..emoji, "Libertinus Serif", "DejaVu Sans", ..report.fonts)
#let sans = (..emoji, "DejaVu Sans", ..report.fonts)

// A zero-width space marks where a long word may break. An empty box allows that and adds nothing to copied text.
#let parted(string) = string.split("\u{200B}").map(part => [#part]).join(box())
// What stands between two U+0001 goes on one line if it can.
#let words(string) = string.split("\u{1}").enumerate().map(((at, part)) => {
  if calc.even(at) { parted(part) } else { box(parted(part)) }
}).join()

#let marks = (
  plain: it => it,
  strong: strong,
  italic: it => text(font: serif, style: "italic", it),
  muted: it => text(font: serif, fill: muted, size: 8.5pt, it),
  code: it => text(font: "DejaVu Sans Mono", size: 7.2pt, it),
  supporting: it => highlight(fill: rgb("#d6e6f7"), underline(stroke: 0.7pt + accent, offset: 2pt, evade: false, it)),
  opposing: it => highlight(fill: rgb("#fbe5cf"), underline(
    stroke: (thickness: 0.9pt, paint: rgb("#7a3300"), dash: "densely-dotted"), offset: 2pt, evade: false, it,
  )),
)

#let rich(value) = if type(value) == str { words(value) } else if type(value) == array {
  value.map(line => block(spacing: 0.55em, width: 100%, rich(line))).join()
} else {
  let pieces = value.pieces.map(piece => marks.at(piece.mark)(words(piece.text))).join()
  if value.verbatim {
    set text(font: sans, size: 7.8pt, dir: if value.rtl { rtl } else { ltr })
    align(start, par(leading: 4.8pt, pieces))
  } else { pieces }
}

#set document(title: report.title, author: report.author, date: datetime(..report.date))
#set text(font: serif, size: 11pt, lang: "en", region: "gb", ligatures: false, hyphenate: false)
#set par(leading: 0.6em, spacing: 0.95em)
#set page(
  paper: (a4: "a4", letter: "us-letter").at(report.paper),
  margin: (x: 2.3cm, top: 2.6cm, bottom: 2.4cm),
  header: text(size: 9pt, fill: muted, grid(columns: (1fr, auto), gutter: 1em, report.reference, report.status)),
  footer: context align(center, text(size: 9pt, fill: muted)[
    Page #counter(page).display() of #counter(page).final().first()
  ]),
)
#show heading: set text(fill: accent)
#show heading.where(level: 1): set text(size: 15pt)
#show heading.where(level: 1): set block(above: 1.9em, below: 0.9em)
#show heading.where(level: 2): set text(size: 12pt)
#show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 3): set text(size: 11pt)
#show heading.where(level: 3): set block(above: 1.2em, below: 0.7em)

#let tagged(body) = if report.tagged { body } else { pdf.artifact(body) }
#let gutter = 1.15cm
#let caption(string) = text(size: 9.5pt, weight: "bold", fill: accent, words(string))
#let note(string) = if string != "" { block(above: 0.7em, text(size: 9pt, fill: muted, words(string))) }

#let setters = (
  Letterhead: it => block(below: 2em, grid(
    columns: (auto, 1fr),
    column-gutter: 1cm,
    if it.logo != () { image(bytes(it.logo), format: "png", height: 1.5cm, alt: "Logo") },
    align(right, text(size: 9.5pt, fill: muted, rich(it.lines))),
  )),
  Title: it => {
    text(size: 24pt, fill: accent, words(it.text))
    block(above: 1em, text(size: 14pt, words(it.subtitle)))
    block(above: 1em, below: 1em, line(length: 100%, stroke: 1pt + accent))
  },
  Contents: it => {
    set text(size: 9pt)
    set par(leading: 0.5em)
    block(below: 0.8em, caption("Contents"))
    context {
      let entries = query(heading.where(level: 1)).map(part => link(part.location(), {
        part.body
        box(width: 1fr, inset: (x: 3pt), text(fill: rule, repeat(gap: 2pt)[.]))
        str(counter(page).at(part.location()).first())
      }))
      let halves = entries.chunks(calc.ceil(entries.len() / 2))
      grid(columns: (1fr, 1fr), gutter: 1cm, ..halves.map(half => half.join(linebreak())))
    }
  },
  Heading: it => {
    if it.new_page { pagebreak(weak: true) }
    heading(level: it.level, words(it.text))
  },
  Paragraph: it => block(sticky: it.leads, grid(
    columns: (gutter, 1fr),
    text(fill: muted, it.number), rich(it.text),
  )),
  ListItem: it => block(spacing: 0.8em, inset: (left: gutter + if it.inner { 0.75cm } else { 0cm }), grid(
    columns: (0.75cm, 1fr),
    it.label, rich(it.text),
  )),
  Fields: it => block(above: 1.1em, below: 1.3em, grid(
    columns: (3.8cm, 1fr),
    row-gutter: 0.65em,
    ..it.rows.map(((name, value)) => (text(fill: muted, name), rich(value))).flatten(),
  )),
  Callout: it => block(
    width: 100%, inset: (x: 11pt, y: 10pt), fill: luma(245), stroke: (left: 2.5pt + accent), breakable: false,
    {
      set par(spacing: 0.75em)
      par(text(weight: "bold", fill: accent, words(it.title)))
      for line in it.lines { par(rich(line)) }
      for line in it.notes { par(text(size: 9.5pt, words(line))) }
    },
  ),
  Grid: it => block(above: 1.5em, below: 1.5em, breakable: it.rows.len() > 8 or it.tall, {
    set text(size: 9.5pt, top-edge: 6.2pt) // one top edge, so that cells in different typefaces share a baseline
    set par(leading: 0.5em)
    // A row stays on one page unless it might not fit on one.
    set table.cell(breakable: it.splits_rows)
    let titles = it.columns.map(column => strong(words(column.title)))
    if it.columns.all(column => column.title == "") { titles = () }
    let headed = if titles == () { 2 } else { 3 }
    tagged(table(
      columns: it.widths.map(width => width * 1fr),
      align: it.columns.map(column => if column.numeric { right } else { left }),
      inset: (x, y) => (
        left: if x > 0 and it.columns.at(x - 1).numeric and not it.columns.at(x).numeric { 10pt } else { 3pt },
        right: 3pt,
        y: if it.rows.len() > 14 { 3.2pt } else { 4.5pt },
      ),
      stroke: (x, y) => if y > 0 { (top: if y < headed { 0.7pt + accent } else { 0.3pt + rule }, bottom: 0.3pt + rule) },
      // The caption is part of the header, so that a table is named on every page that it runs over.
      table.header(
        table.cell(colspan: it.columns.len(), align: left, inset: (x: 0pt, top: 0pt), caption(it.caption)),
        ..titles,
      ),
      ..it.rows.map(row => if row.len() == it.columns.len() { row.map(rich) } else {
        table.header(level: 2, repeat: false, table.cell(colspan: it.columns.len(), fill: luma(243), rich(row.first())))
      }).flatten(),
    ))
    note(it.note)
  }),
  Picture: it => block(above: 1.5em, below: 1.5em, breakable: false, {
    block(below: 0.6em, caption(it.caption))
    image(bytes(it.draw), format: "svg", width: 100%, alt: it.caption)
    note(it.note)
  }),
  Signature: it => block(above: 1.2cm, breakable: false, grid(
    columns: (2fr, 1fr),
    column-gutter: 1cm,
    inset: (top: 5pt),
    stroke: (top: 0.5pt),
    ..it.labels.map(label => text(size: 9.5pt, fill: muted, words(label))),
  )),
)

#pdf.attach(
  "results.json",
  bytes(sys.inputs.results),
  relationship: "data",
  mime-type: "application/json",
  description: "The results of the run",
)
#for it in report.blocks { setters.at(it.kind)(it) }
