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
#set text(font: "Source Sans Pro", size: 10pt, lang: "es", fill: luma(25), number-width: "tabular")
#set par(leading: 0.5em, spacing: 0.7em)
#set table(stroke: none, inset: (x: 5pt, y: 5pt))
#set page(
  paper: "a4",
  margin: (x: 18mm, top: 18mm, bottom: 20mm),
  background: place(top, rect(width: 100%, height: 4mm, fill: brand)),
  footer: context aside[
    #offer.footer
    #h(1fr) Página #counter(page).display() de #counter(page).final().first()
  ],
)
#show heading: it => block(above: 20pt, below: 8pt, sticky: true, text(12.5pt, weight: "semibold", fill: brand, it.body))
// A word wider than its column may break anywhere.
#show regex("\S{30,}"): it => it.text.clusters().chunks(5).map(part => part.join()).join(box())

#let party(who) = {
  text(11pt, weight: "semibold", who.name)
  for detail in who.details { linebreak(); text(9pt, detail) }
}

#let lines-table(section, priced, amount: none) = {
  let figures = if priced { ([Cantidad], [Precio], [Importe]) } else { ([Cantidad],) }
  let count = 2 + figures.len()
  let band(body, ..more) = table.cell(fill: tint, ..more, text(weight: "semibold", fill: brand, body))
  let rows = section.lines.map(line => (
    aside(line.number),
    // A line stays on one page, unless it might not fit on any.
    table.cell(breakable: (line.label + line.remarks).len() > 900, {
      line.label
      for note in (line.remarks, line.split).filter(note => note != "") { linebreak(); aside(note) }
    }),
    line.quantity,
    ..line.amounts,
  ))
  // A short chapter stays whole; a long one repeats its heading on each page.
  let letters = section.lines.map(line => line.label.len() + line.remarks.len()).sum()
  block(above: 10pt, breakable: rows.len() > 3 or letters > 900, table(
    columns: (12mm, 1fr) + if priced { (22mm, 25mm, 28mm) } else { (30mm,) },
    align: (x, _) => if x < 2 { left } else { right },
    stroke: (_, y) => if y > 1 { (bottom: hairline) },
    table.header(
      band(section.number), band(section.title, colspan: count - 2), band(amount),
      ..([], [Concepto], ..figures).map(name => table.cell(inset: (top: 5pt, bottom: 1pt), caption(name))),
    ),
    ..rows.flatten(),
  ))
}

#let amounts-table(rows, ..more) = table(
  columns: (1fr, auto), align: (left, right), inset: (x: 6pt, y: 4.5pt), ..rows.flatten(), ..more,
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

#if offer.chapters.len() > 0 [= Trabajos]
#for chapter in offer.chapters { lines-table(chapter, offer.priced, amount: chapter.amount) }

#block(breakable: false, above: 20pt)[
  = Resumen
  #grid(
    columns: (1fr, 74mm), gutter: 10mm,
    amounts-table(offer.chapters.map(chapter => ([#aside(chapter.number) #h(4pt) #chapter.title], chapter.amount))),
    {
      amounts-table(
        offer.totals,
        table.hline(y: 0, stroke: hairline),
        ..([Total], offer.total).map(cell => {
          table.cell(fill: brand, inset: (y: 8pt), text(13pt, fill: white, weight: "semibold", cell))
        }),
      )
      aside(amounts-table(offer.split, inset: (x: 6pt, y: 2.5pt)))
    },
  )
]

#if offer.stamp == none and offer.optional.lines.len() > 0 [
  = Opcionales
  #block(sticky: true, aside[Precios sin impuestos. Solo se cobran los que usted elija.])
  #lines-table(offer.optional, true)
]

#if offer.payments.len() > 0 [
  = Forma de pago
  #block(breakable: offer.payments.len() > 8, table(
    columns: (1fr, 25mm, 28mm), align: (left, right, right), stroke: (bottom: hairline), inset: (left: 0pt),
    ..offer.payments.flatten(),
  ))
]

#let signature(title, hint) = rect(width: 100%, height: 27mm, stroke: 0.6pt + muted, inset: 7pt, radius: 2pt)[
  #text(8.5pt, weight: "semibold", title) #v(1fr) #aside(hint)
]
#let terms-table(terms) = grid(
  columns: (28mm, 1fr), row-gutter: 8pt,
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
  #if offer.stamp == none { block(breakable: false, above: 18pt, grid(
    columns: (1fr, 1fr), gutter: 4mm,
    ..if early-start != none { (early-start,) },
    signature[POR LA EMPRESA][Fecha, firma y sello],
    signature[PRESUPUESTO RECIBIDO ANTES DE LA REALIZACIÓN DE LOS TRABAJOS][Fecha y firma del cliente],
    signature[ACEPTO EL PRESUPUESTO][Fecha y firma del cliente],
    signature[RECHAZO EL PRESUPUESTO][Fecha y firma del cliente],
  )) }
]
// The client signs on the page that holds the conditions, whenever they fit on one.
#context block(above: 20pt, breakable: measure(closing, width: 174mm).height > 240mm, closing)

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
