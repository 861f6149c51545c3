// The paper kit's pages. Every sentence comes in translated, as data: see kit.py.
#let kit = json(bytes(sys.inputs.kit))
#let say = kit.say
#let margin = (x: 17mm, y: 16mm)

#set document(title: "Kwikslag", date: none, keywords: kit.at("stamp", default: ()))
#set page(paper: kit.paper, margin: margin)
#set text(lang: kit.language, size: 11pt, hyphenate: false, ligatures: false)
#set table(stroke: 0.4pt, inset: 0.42em)
#set heading(bookmarked: false)
#show heading: set block(above: 1.1em, below: 0.6em)
// In black and white only its shape tells a suit.
#show regex("[♣♠♦♥]"): set text(size: 1.3em, top-edge: 0.5em)

// The largest type, in quarter points, in which each of these fits a page in this language.
#let largest(pages, space, most) = {
  let fits(size) = pages.all(body => (
    measure(text(size: size, body), width: space.width).height <= space.height
  ))
  range(4 * most, 0, step: -1).map(quarters => quarters * 0.25pt).find(fits)
}

#let warning = rect(width: 100%, fill: black, inset: 2mm, align(center, {
  text(fill: white, size: 11pt, weight: "bold", say.private)
}))

#let trainers-page = {
  text(size: 1.9em, weight: "bold", say.trainer)
  par(say.about)
  heading(level: 2, say.needs)
  list(..kit.trainer.needs)
  heading(level: 2, say.key)
  table(
    columns: (auto, auto, 1fr),
    ..kit.trainer.key.map(row => ([*#row.title* (#row.mark)], row.rules, row.tables)).flatten(),
  )
  par((say.key_note, ..kit.trainer.definitions).join(" "))
  heading(level: 2, say.plan)
  table(
    columns: (auto, 1fr, 1.2fr),
    ..(say.minute, say.do, say.speak).map(strong),
    ..kit.trainer.plan.map(((minute, deed, words)) => (str(minute), deed, emph(words))).flatten(),
  )
  par(kit.trainer.advice)
  par(emph(say.credit))
}

// A sheet's words mark emphasis with asterisks.
#let emphasised(words) = {
  words.split("*").enumerate().map(((n, run)) => if calc.odd(n) { emph(run) } else { run }).join()
}

// With a `gap` that stretches, every sheet ends on the same line, whatever parts it has.
#let sheet(title, gap) = {
  set block(spacing: 0pt)
  block(width: 100%, align(center, text(size: 24pt, title)))
  v(4mm)
  for (name, words) in kit.sheets.at(title) {
    v(gap)
    grid(columns: (38mm, 1fr), gutter: 3mm, strong(name), emphasised(words))
  }
}

#let sign(at) = align(center, {
  v(1fr)
  text(size: 84pt, weight: "bold", at.name)
  v(1fr)
  text(size: 22pt, say.after)
  for (who, where) in at.moves {
    rect(width: 100%, inset: 8mm, stroke: 2pt, stack(
      spacing: 7mm,
      text(size: 26pt, who),
      text(size: 46pt, weight: "bold", where),
    ))
  }
  text(size: 22pt, say.stay)
  v(1fr)
  set text(size: 15pt)
  par(say.ranking)
  par(strong(say.silence))
})

#let slip(at, game) = grid(
  rows: (auto, 1fr),
  gutter: 3mm,
  text(size: 14pt, weight: "bold", [#at.name · #game]),
  table(
    columns: (1.2fr, 0.8fr, 1.3fr),
    rows: (auto, ..(1fr,) * at.seats),
    ..(say.name, say.sets, say.rounds).map(strong),
    ..([],) * 3 * at.seats,
  ),
)

#page(header: warning, margin: (top: 24mm), layout(space => {
  text(size: largest((trainers-page,), space, 11), trainers-page)
}))

#page(header: warning, margin: (top: 24mm), {
  set text(size: 12pt)
  // A word as wide as the page, such as a web address, would run off it.
  show regex("[!-~¡-ӿ]{40,}"): word => word.text.clusters().join(sym.zws)
  text(size: 1.75em, weight: "bold", say.discussion)
  for (n, (title, questions)) in kit.topics.enumerate(start: 1) {
    heading(level: 2, [#n. #title])
    list(..questions)
  }
})

// The survey and the reflection, which the trainer copies for every player.
#for (title, questions) in kit.forms {
  page({
    set text(size: 12pt)
    show regex("[!-~¡-ӿ]{40,}"): word => word.text.clusters().join(sym.zws)
    text(size: 1.75em, weight: "bold", title)
    par(say.no_name)
    for (n, (question, choices)) in questions.enumerate(start: 1) {
      block(breakable: false, above: 2em, {
        strong[#n. #question]
        let tick = box(square(size: 0.9em, stroke: 0.6pt), baseline: 0.12em)
        grid(columns: (1fr, 1fr), gutter: 0.9em, ..choices.map(choice => [#tick #h(0.3em) #choice]))
        if choices == () { (v(5mm) + line(length: 100%, stroke: 0.4pt)) * 4 }
      })
    }
  })
}

// No page is numbered, since a number on a sheet would be a second mark.
#context {
  let space = (width: page.width - 2 * margin.x, height: page.height - 2 * margin.y)
  let size = largest(kit.sheets.keys().map(title => sheet(title, 1.1em)), space, 13)
  for at in kit.tables {
    page(sign(at))
    page(text(size: size, sheet(at.sheet, 1fr))) * at.copies
    page(margin: 8mm, grid(
      columns: (1fr, 1fr),
      rows: (1fr, 1fr),
      inset: 6mm,
      stroke: (dash: "dashed", thickness: 0.4pt),
      ..kit.games.map(game => slip(at, game)),
    ))
  }
}
