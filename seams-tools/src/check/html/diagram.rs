//! Draws the states in a row, with moves to later ones as arcs above it and the others below.

use maud::{Markup, html};

use crate::check::machine::{Diagram, Edge};
use crate::wording::counted;

const STEP: i64 = 170;
const HALF_WIDTH: i64 = 62;
const HALF_HEIGHT: i64 = 20;
/// How much higher an arc is for each state that it passes.
const RISE: i64 = 28;

pub(super) fn draw(diagram: &Diagram<'_>) -> Markup {
    let room = |above: bool| {
        let arcs = diagram.edges.iter().filter(|edge| (edge.from < edge.to) == above);
        HALF_HEIGHT + 20 + arcs.map(height).max().unwrap_or(0)
    };
    let (width, above, below) = (STEP * diagram.nodes.len() as i64, room(true), room(false));
    html! {
        div.scroll { svg width=(width) height=(above + below) viewBox={ "0 " (-above) " " (width) " " (above + below) } {
            title { "The states, and the rules that move between them" }
            marker #arrow viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" orient="auto" {
                polygon points="0,0 8,4 0,8" {}
            }
            @for edge in &diagram.edges { path d=(arc(edge)) marker-end="url(#arrow)" {} }
            @for edge in &diagram.edges {
                text.label x=((centre(edge.from) + centre(edge.to)) / 2) y=(side(edge) * (HALF_HEIGHT + height(edge))) {
                    title { (edge.rules.join(", ")) }
                    (if edge.rules.len() == 1 { edge.label() } else { counted(edge.rules.len(), "rule") })
                }
            }
            @for (index, node) in diagram.nodes.iter().enumerate() {
                rect x=(centre(index) - HALF_WIDTH) y=(-HALF_HEIGHT) width=(2 * HALF_WIDTH) height=(2 * HALF_HEIGHT) rx="8" {}
                text x=(centre(index)) y=(if node.pairs.is_empty() { 0 } else { -7 }) { (node.name) }
                @if !node.pairs.is_empty() {
                    text.pairs x=(centre(index)) y="9" { title { (node.pairs.join(", ")) } (counted(node.pairs.len(), "pair")) }
                }
            }
        } }
    }
}

fn centre(node: usize) -> i64 {
    STEP * node as i64 + STEP / 2
}

fn side(edge: &Edge<'_>) -> i64 {
    if edge.from < edge.to { -1 } else { 1 }
}

/// A move from one pair to another is a loop, and the lowest arc.
fn height(edge: &Edge<'_>) -> i64 {
    RISE * edge.from.abs_diff(edge.to).max(1) as i64
}

/// Longer arcs start further back, so that they clear the shorter ones.
fn arc(edge: &Edge<'_>) -> String {
    let inset = -side(edge) * (HALF_WIDTH - 18 * edge.from.abs_diff(edge.to).clamp(1, 6) as i64);
    let (from, to) = (centre(edge.from) + inset, centre(edge.to) - inset);
    let (base, pull) = (side(edge) * HALF_HEIGHT, side(edge) * (HALF_HEIGHT + height(edge) * 4 / 3));
    format!("M{from} {base}C{from} {pull} {to} {pull} {to} {base}")
}
