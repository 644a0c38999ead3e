// The layout of an offer. Every figure and sentence comes ready from pdf.py.
#let offer = json("offer.json")

// A pale brand colour is darkened until it can be read on white, and white on it.
#let brand = {
  let (lightness, chroma, hue, ..) = oklch(rgb(offer.color)).components()
  rgb(oklch(calc.min(lightness, 52%), chroma, hue))
}
#let tint = brand.lighten(92%)
#let muted = luma(95)
#let hairline = 0.4pt + luma(205)

#let caption(body) = text(7.5pt, weight: "semibold", tracking: 0.06em, fill: muted, upper(body))
#let aside(body) = text(8.5pt, fill: muted, body)

#set document(title: "Presupuesto: " + offer.title, author: offer.firm.name)
#set text(font: "Source Sans Pro", size: 9.5pt, lang: "es", fill: luma(25), number-width: "tabular")
#set par(leading: 0.45em, spacing: 0.7em)
#set table(stroke: none, inset: (x: 5pt, y: 5pt))
#set page(
  paper: "a4",
  margin: (x: 18mm, top: 16mm, bottom: 18mm),
  background: place(top, rect(width: 100%, height: 4mm, fill: brand)),
  footer: context aside[
    #offer.footer
    #h(1fr) Página #counter(page).display() de #counter(page).final().first()
  ],
)
#show heading: it => block(above: 16pt, below: 7pt, sticky: true, text(12.5pt, weight: "semibold", fill: brand, it.body))
// A word wider than its column may break anywhere.
#show regex("\S{30,}"): it => it.text.clusters().chunks(5).map(part => part.join()).join(box())

#let party(who) = {
  text(11pt, weight: "semibold", who.name)
  for detail in who.details { linebreak(); text(9pt, detail) }
}

#let band(body, ..more) = table.cell(fill: tint, inset: (y: 4.5pt), ..more, text(weight: "semibold", fill: brand, body))
// A file's own codes can be far longer than our numbers.
#let code-width = {
  let sections = (..offer.chapters, offer.optional)
  let codes = sections.map(section => (section.number, ..section.lines.map(line => line.number))).flatten()
  calc.clamp(calc.max(..codes.map(code => code.clusters().len())), 5, 12) * 1.9mm + 3mm
}
#let code(number, fill: muted) = text(8.5pt, fill: fill, if number.len() > 12 { number.clusters().chunks(4).map(part => part.join()).join(box()) } else { number })

// One table for all the chapters, so that its heading is printed once a page.
#let lines-table(sections, priced, banded: true) = {
  let names = if priced { ([Cantidad], [Precio], [Importe]) } else { ([Cantidad],) }
  let widths = if priced { (20mm, 21mm, 23mm) } else { (26mm,) }
  let figures(cells) = grid(columns: widths, align: right, ..cells)
  let row(line) = (
    code(line.number),
    // A line stays on one page, unless it might not fit on any.
    table.cell(breakable: (line.label + line.description).len() > 900 or line.description.split("\n").len() > 12, {
      line.label
      if line.description != "" { linebreak(); aside(line.description) }
    }),
    {
      figures(line.figures)
      if line.split != "" { block(above: 5pt, text(7.5pt, fill: muted, line.split)) }
    },
  )
  table(
    columns: (code-width, 1fr, widths.sum() + 10pt), align: (left, left, right), inset: (x: 5pt, y: 4pt),
    stroke: (_, y) => if y > 0 { (bottom: hairline) },
    table.header([], caption[Concepto], figures(names.map(caption))),
    ..sections.map(section => (
      ..if banded { (table.header(level: 2, band(code(section.number, fill: brand)), band(section.title), band(section.amount)),) },
      ..section.lines.map(row),
    )).flatten(),
  )
}

#let amounts-table(rows, ..more) = table(
  columns: (1fr, auto), align: (left, right), inset: (x: 5pt, y: 4pt), ..rows.flatten(), ..more,
)

#grid(
  columns: (1fr, 62mm), gutter: 10mm,
  {
    if offer.logo {
      context {
        let wide = measure(image("logo", height: 18mm)).width > 60mm
        block(below: 10pt, image("logo", alt: "Logotipo", ..if wide { (width: 60mm) } else { (height: 18mm) }))
      }
    }
    party(offer.firm)
  },
  align(right, {
    text(24pt, weight: "light", fill: brand)[Presupuesto]
    parbreak()
    text(weight: "semibold", offer.reference)
    linebreak()
    text(9pt)[#offer.issued #if offer.stamp == none [\ Válido hasta el #offer.valid_until]]
  }),
)

#block(above: 20pt, below: 10pt, text(16pt, weight: "semibold", offer.title))
#grid(
  columns: (1fr, 1fr, 54mm), inset: (x, _) => (y: 9pt, left: if x == 0 { 0pt } else { 9pt }, right: 9pt),
  stroke: (x, _) => if x < 2 { (y: hairline) },
  [#caption[Cliente] #parbreak() #party(offer.client)],
  [#caption[Lugar de la obra] #parbreak() #if offer.site == "" { aside[Por indicar] } else { offer.site }],
  grid.cell(fill: brand, align: right + horizon, text(fill: white)[
    #text(9pt, offer.total_caption) #parbreak() #text(18pt, weight: "semibold", offer.total)
  ]),
)

#if offer.stamp != none {
  block(above: 12pt, width: 100%, fill: tint, stroke: (left: 2pt + brand), inset: 9pt, {
    text(11pt, weight: "semibold", fill: brand, offer.stamp.heading)
    for fact in offer.stamp.facts { parbreak(); text(9pt, fact) }
  })
}

#if offer.summary != "" { block(above: 12pt, text(10pt, offer.summary)) }

#if offer.chapters.len() > 0 { block(above: 12pt, lines-table(offer.chapters, offer.priced)) }

#block(breakable: offer.chapters.len() > 25, above: 14pt, grid(
  columns: (1fr, 74mm), gutter: 10mm,
  // A few chapters are in sight just above.
  if offer.chapters.len() > 3 {
    block(below: 4pt, inset: (x: 5pt, top: 4pt), caption[Resumen por capítulos])
    amounts-table(
      offer.chapters.map(chapter => ([#aside(chapter.number) #h(4pt) #chapter.title], chapter.amount)),
      inset: (x: 5pt, y: 3pt),
    )
  },
  {
    amounts-table(
      offer.totals,
      ..(offer.total_label, offer.total).map(cell => {
        table.cell(fill: brand, inset: (y: 8pt), text(13pt, fill: white, weight: "semibold", cell))
      }),
    )
    if offer.split != "" { block(above: 6pt, width: 100%, inset: (x: 5pt), align(right, text(7.5pt, fill: muted, offer.split))) }
  },
))

#if offer.stamp == none and offer.optional.lines.len() > 0 [
  = Opcionales
  #block(sticky: true, below: 4pt, aside[No están en el total: solo se cobran los que usted elija. Precios sin impuestos.])
  #lines-table((offer.optional,), true, banded: false)
]

#if offer.payments.len() > 0 or offer.account != "" {
  block(above: 16pt, breakable: offer.payments.len() > 8, {
    heading[Forma de pago]
    table(
      columns: (1fr, 25mm, 28mm), align: (left, right, right), stroke: (bottom: hairline), inset: (left: 0pt, y: 4pt),
      ..offer.payments.flatten(),
    )
    offer.account
  })
}

#let signature(title, hint) = rect(width: 100%, height: 22mm, stroke: 0.6pt + muted, inset: 7pt, radius: 2pt)[
  #text(8.5pt, weight: "semibold", title) #v(1fr) #aside(hint)
]
#let terms-table(terms) = grid(
  columns: (28mm, 1fr), row-gutter: 7pt,
  ..terms.map(((name, words)) => (text(9pt, weight: "semibold", name), text(9pt, words))).flatten(),
)
#let early-start = if offer.withdrawal != none {
  grid.cell(colspan: 2, grid(
    columns: (7mm, 1fr), square(size: 4mm, stroke: 0.6pt + muted), text(9pt, offer.withdrawal.early_start),
  ))
}
#let closing = [
  = Condiciones
  #terms-table(offer.terms)
  #if offer.stamp == none { block(breakable: false, above: 14pt, grid(
    columns: (1fr, 1fr), gutter: 4mm,
    ..if early-start != none { (early-start,) },
    signature[POR LA EMPRESA][Fecha, firma y sello],
    signature[PRESUPUESTO RECIBIDO ANTES DE LA REALIZACIÓN DE LOS TRABAJOS][Fecha y firma del cliente],
    signature[ACEPTO EL PRESUPUESTO][Fecha y firma del cliente],
    signature[RECHAZO EL PRESUPUESTO][Fecha y firma del cliente],
  )) }
]
// The client signs on the page that holds the conditions, whenever they fit on one.
#context block(above: 16pt, breakable: measure(closing, width: 174mm).height > 240mm, closing)

#if offer.annex.len() + offer.room_sizes.len() + offer.photos.len() > 0 { pagebreak() }
#if offer.annex.len() + offer.room_sizes.len() > 0 [= Anexo de mediciones]
#if offer.room_sizes.len() > 0 { block(below: 10pt, offer.room_sizes.join(linebreak())) }
#if offer.annex.len() > 0 {
  let has-sides = offer.annex.any(line => line.rows.any(row => row.slice(1, 5).any(cell => cell != "")))
  let sides = if has-sides { ([Uds.], [Largo], [Ancho], [Alto]) } else { ([],) * 4 }
  table(
    stroke: (_, y) => if y > 0 { (bottom: hairline) },
    columns: (code-width, 1fr, 15mm, 15mm, 15mm, 15mm, 26mm), inset: (x: 5pt, y: 3pt),
    align: (x, _) => if x < 2 { left } else { right },
    table.header([], ..([Concepto], ..sides, [Cantidad]).map(caption)),
    ..offer.annex.map(line => (
      table.header(level: 2, band(code(line.number, fill: brand)), band(line.label, colspan: 5), band(line.quantity)),
      ..line.rows.map(row => ([], ..row.map(cell => text(8.5pt, cell)))),
    )).flatten(),
  )
}

#if offer.photos.len() > 0 {
  heading[Fotos de la obra]
  grid(
    columns: (1fr, 1fr), gutter: 4mm,
    ..offer.photos.map(name => image(name, alt: "Foto de la obra", width: 100%, height: 64mm, fit: "contain")),
  )
}

#if offer.withdrawal != none {
  let (title, terms, form, ..) = offer.withdrawal
  // The form is to be sent off, so it shares no page with the contract.
  pagebreak()
  heading(title)
  terms-table(terms.pairs())
  block(above: 20pt, width: 100%, breakable: false, inset: 12pt, stroke: (paint: muted, thickness: 0.6pt, dash: "dashed"), {
    set par(spacing: 1.1em)
    text(11pt, weight: "semibold", form.title)
    for part in (aside(form.hint), form.addressee, form.statement) { parbreak(); part }
    for blank in form.blanks { block(width: 100%, inset: (bottom: 22pt), stroke: (bottom: hairline), text(9pt, blank)) }
    aside(form.footnote)
  })
}
