//! Draws the index of states against marks, and each table of `before` against `after`.

use maud::{Markup, html};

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
        table.grids.iter().flat_map(|grid| grid.cells.iter().flatten()).filter_map(|it| it.first);
    let is_idle = deciding.all(|rule| rules[rule].action == "continue" && rules[rule].next.is_empty());
    html! {
        td class=[table.trouble().or(is_idle.then_some("idle"))] style=[heat.style(cell.fired)] title=[tip] {
            a href={ "#table-" (table.number) } { (table.number) }
        }
    }
}

pub(super) fn tables(matrix: &Tables<'_>, rules: &[Rule<'_>], heat: Heat) -> Markup {
    html! {
        p {
            "Rows are what stands before the mark, and columns what stands after it. "
            "Under each is a shortest text of its sort. " b.split { "Bold" } " cells end a sentence."
        }
        div.flow {
            @for table in &matrix.tables {
                section.card id={ "table-" (table.number) } {
                    h3 { (table.number) ". " code { (table.mark) } small { " in " (table.states.join(", ")) } }
                    div.flow { @for it in &table.grids { div.scroll { (grid(it, rules, heat)) } } }
                }
            }
        }
    }
}

fn grid(grid: &Grid<'_>, rules: &[Rule<'_>], heat: Heat) -> Markup {
    html! {
        table.grid {
            tr { td.corner { "before ↓ after →" } @for after in &grid.after { (heading(after, "col")) } }
            @for (before, cells) in grid.before.iter().zip(&grid.cells) {
                tr {
                    (heading(before, "row"))
                    @for alike in cells.chunk_by(|a, b| a.rules == b.rules) { (cells_as_one(alike, rules, heat)) }
                }
            }
        }
    }
}

fn heading(heading: &Heading, scope: &str) -> Markup {
    html! {
        th scope=(scope) {
            code { (heading.words) }
            @if heading.words != "any" { samp { (heading.example) } }
        }
    }
}

fn cells_as_one(cells: &[Cell<'_>], rules: &[Rule<'_>], heat: Heat) -> Markup {
    let (Cell { rules: names, first, .. }, span) = (&cells[0], (cells.len() > 1).then_some(cells.len()));
    let fired: Option<u64> = cells.iter().map(|cell| cell.fired).sum();
    let link = |name: &str| html! { a href={ "#rule-" (name) } { (name) } };
    html! {
        @match first.map(|rule| &rules[rule]) {
            None => td.gap colspan=[span] { "GAP" small { "no rule" } },
            Some(_) if names.len() > 1 => td.overlap colspan=[span] {
                "OVERLAP" @for name in names { small { (link(name)) } }
            },
            Some(rule) => td.split[rule.action != "continue"] colspan=[span] style=[heat.style(fired)] {
                (link(rule.name))
                small { (rule.outcome()) @if let Some(fired) = fired { " ×" (grouped(fired)) } }
            },
        }
    }
}
