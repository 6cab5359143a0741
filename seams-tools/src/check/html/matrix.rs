//! Draws the index of states against marks, and each table of `before` against `after`.

use maud::{Markup, html};

use super::glossary::Glossary;
use super::heat::Heat;
use crate::check::machine::Rule;
use crate::check::matrix::{Cell, Grid, Heading, IndexCell, Table, Tables};
use crate::wording::{counted, grouped};

pub(super) fn index(matrix: &Tables<'_>, rules: &[Rule<'_>], heat: Heat) -> Markup {
    html! {
        p {
            "Each state against each mark. A number leads to the table that decides it, and is faint if nothing happens there. "
            span.key.gap { "gap" } " no rule matches, " span.key.overlap { "overlap" } " two do."
            @if let Some(most) = heat.most {
                " Seams in the corpus: "
                @for count in std::iter::successors(Some(1), |count| Some(count * 10)).take_while(|&it| it <= most) {
                    span.key style=[heat.style(Some(count))] { (grouped(count)) }
                }
            }
        }
        div.scroll { table.index {
            tr { td {} @for marks in &matrix.marks { th { @for mark in marks { code { (mark) } " " } } } }
            @for row in &matrix.index {
                tr { th { (row.state) } @for cell in &row.cells { (index_cell(matrix.table(cell), cell, rules, heat)) } }
            }
        } }
    }
}

fn index_cell(table: &Table<'_>, cell: &IndexCell, rules: &[Rule<'_>], heat: Heat) -> Markup {
    let tip = table.trouble().map(String::from).or(cell.fired.map(|fired| counted(fired, "seam")));
    let mut deciding =
        table.grids.iter().flat_map(|grid| grid.cells.iter().flatten()).flat_map(|it| it.places.first());
    let is_idle = deciding.all(|&rule| rules[rule].action == "continue" && rules[rule].next.is_empty());
    html! {
        td class=[table.trouble().or(is_idle.then_some("idle"))] style=[heat.style(cell.fired)] title=[tip] {
            a href={ "#table-" (table.number) } { (table.number) }
        }
    }
}

/// What the tables are drawn with.
pub(super) struct Pen<'a> {
    pub rules: &'a [Rule<'a>],
    pub glossary: &'a Glossary<'a>,
    pub heat: Heat,
}

impl Pen<'_> {
    pub(super) fn tables(&self, matrix: &Tables<'_>) -> Markup {
        html! {
            p {
                "Rows are what stands before the mark, and columns what stands after it. "
                "Under each is a shortest text of its sort. " b.split { "Bold" } " cells end a sentence."
                @if self.heat.most.is_some() { " Open a cell's count for lines of the corpus." }
            }
            div.flow { @for table in &matrix.tables { (self.table(table)) } }
        }
    }

    fn table(&self, table: &Table<'_>) -> Markup {
        let headings = table.grids.iter().flat_map(|grid| grid.before.iter().chain(&grid.after));
        html! {
            section.card id={ "table-" (table.number) } {
                h3 { (table.number) ". " (self.glossary.pattern(&table.mark)) small { " in " (table.states.join(", ")) } }
                div.flow { @for it in &table.grids { div.scroll { (self.grid(it)) } } }
                (self.glossary.of(headings.map(|it| it.words.as_str()).chain([table.mark.as_str()])))
            }
        }
    }

    fn grid(&self, grid: &Grid<'_>) -> Markup {
        let is_alike = |a: &Cell<'_>, b: &Cell<'_>| (&a.places, &a.overridden) == (&b.places, &b.overridden);
        html! {
            table.grid {
                tr { td.corner { "before ↓ after →" } @for after in &grid.after { (self.heading(after, "col")) } }
                @for (before, cells) in grid.before.iter().zip(&grid.cells) {
                    tr {
                        (self.heading(before, "row"))
                        @for alike in cells.chunk_by(is_alike) { (self.cells_as_one(alike)) }
                    }
                }
            }
        }
    }

    fn heading(&self, heading: &Heading, scope: &str) -> Markup {
        html! {
            th scope=(scope) {
                (self.glossary.pattern(&heading.words))
                @if heading.words != "any" { samp { (heading.example) } }
            }
        }
    }

    fn cells_as_one(&self, cells: &[Cell<'_>]) -> Markup {
        let (Cell { places, overridden, .. }, span) = (&cells[0], (cells.len() > 1).then_some(cells.len()));
        let fired: Option<u64> = cells.iter().map(|cell| cell.fired).sum();
        let link = |place: usize| html! { a href={ "#rule-" (place) } { (self.rules[place].name) } };
        html! {
            @match places[..] {
                [] => td.gap colspan=[span] { "GAP" small { "no rule" } },
                [place] => td.split[self.rules[place].action != "continue"] colspan=[span] style=[self.heat.style(fired)] {
                    (link(place))
                    small { (self.rules[place].outcome()) }
                    @if !overridden.is_empty() { small.over { "over " (overridden.join(", ")) } }
                    @if let Some(fired) = fired { (lines(fired, cells)) }
                },
                _ => td.overlap colspan=[span] { "OVERLAP" @for &place in places { small { (link(place)) } } },
            }
        }
    }
}

/// A count, which opens on some of the seams that were counted.
fn lines(fired: u64, cells: &[Cell<'_>]) -> Markup {
    html! {
        @if fired == 0 {
            small { "×0" }
        } @else {
            details {
                summary { "×" (grouped(fired)) }
                @for it in cells.iter().flat_map(|cell| cell.excerpts) {
                    p { span dir="auto" { (it.before) mark { (it.mark) } (it.after) } small { (it.place()) } }
                }
            }
        }
    }
}
