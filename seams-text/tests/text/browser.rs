//! Holds the text of generated pages to that of the tree which html5ever builds, as a browser would.

use html5ever::tendril::TendrilSink;
use markup5ever_rcdom::{Handle, NodeData, RcDom};
use proptest::prelude::*;
use seams_text::{Document, Format};

const BLOCKS: &[&str] =
    &["div", "p", "ul", "li", "dl", "dt", "dd", "h1", "h2", "blockquote", "section", "address"];
/// No formatting element is left open, since a tree builder then copies it and moves text.
const INLINE: &[&str] = &["span", "st1:address", "o:p", "cite"];
const WHOLE: &[&str] = &[
    "<script>a<b>\n\n</p></script>",
    "<style>p{}</style>",
    "<title>T<p></title>",
    "<!-- <p> -->",
    "<br>",
    "<hr>",
    "<svg><title/></svg>",
    "<svg><title>T</title><desc>D</desc></svg>",
    "<template><p>T</template>",
    "<b>&amp;</b>",
    "<i hidden>H</i>",
    "<ruby>R<rp>(<rt>r<rp>)</ruby>",
    "&notit;",
    "<img src=a>",
];
const CELLS: &[&str] =
    &["<td>", "<th>", "<td hidden>", "<tr><td>", "<tr hidden><td>", "</td><td>", "<tbody><td>"];

fn piece() -> impl Strategy<Value = String> {
    let name = || prop_oneof![3 => prop::sample::select(BLOCKS), 1 => prop::sample::select(INLINE)];
    prop_oneof![
        4 => name().prop_map(|it| format!("<{it}>")),
        2 => name().prop_map(|it| format!("<{it} hidden>")),
        4 => name().prop_map(|it| format!("</{it}>")),
        1 => prop::sample::select(WHOLE).prop_map(str::to_owned),
    ]
}

/// Each piece has a word after it. In a table, all of them are in cells.
fn page() -> impl Strategy<Value = String> {
    let cell = (prop::sample::select(CELLS), prop::collection::vec(piece(), 0..4));
    let table = prop::collection::vec(cell, 1..4).prop_map(|cells| {
        let cells: String =
            cells.iter().map(|(cell, inner)| format!("{cell}@{}@", inner.join("@"))).collect();
        format!("<table>{cells}</table>")
    });
    prop::collection::vec(prop_oneof![12 => piece(), 1 => table], 1..30).prop_map(|pieces| {
        let marked = pieces.join("@");
        marked.split('@').enumerate().map(|(n, markup)| format!("{markup}w{n}")).collect()
    })
}

/// Adds the text that shows.
fn show(node: &Handle, text: &mut String) {
    let name = match &node.data {
        NodeData::Text { contents } => return text.push_str(&contents.borrow()),
        NodeData::Element { attrs, .. } if attrs.borrow().iter().any(|it| &*it.name.local == "hidden") => {
            return;
        }
        NodeData::Element { name, .. } => &*name.local,
        _ => "",
    };
    if !["script", "style", "title", "desc", "rt", "rp"].contains(&name) {
        node.children.borrow().iter().for_each(|child| show(child, text));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: ProptestConfig::default().cases * 8, ..crate::seeded() })]

    #[test]
    fn a_page_has_the_text_that_a_browser_shows(page in page()) {
        let page = format!("<!DOCTYPE html><body>{page}");
        let (tree, mut shown) = (html5ever::parse_document(RcDom::default(), Default::default()).one(&*page), String::new());
        show(&tree.document, &mut shown);
        let document = Document::parse(&page, Format::Html).unwrap();
        let ink = |text: &str| text.split_whitespace().collect::<String>();
        prop_assert_eq!(ink(document.plain()), ink(&shown));
    }
}
