//! Gives a builder the text of one file of a Word document, as it reads with all changes accepted.

use std::mem;
use std::ops::Range;

use super::styles::{Properties, Purpose, Styles, is_on};
use crate::document::{Builder, Claim, Kind, Raised, Span, Spot, Style};
use crate::xml::{self, Element, Malformed, Node};

/// Tables and text boxes that lie deeper than this are not written by Word.
const DEEPEST: usize = 1000;

pub(super) fn read(
    xml: &str,
    origin: usize,
    styles: &Styles,
    builder: &mut Builder,
) -> Result<(), Malformed> {
    let (paragraph, run, row, outer, raised) = Default::default();
    let mut story = Story {
        xml,
        origin,
        styles,
        builder,
        open: Vec::new(),
        skipped: 0,
        paragraph,
        run,
        row,
        outer,
        raised,
    };
    for node in xml::nodes(xml) {
        match node? {
            Node::Start(_) if story.skipped > 0 => story.skipped += 1,
            Node::End(_) if story.skipped > 0 => story.skipped -= 1,
            _ if story.skipped > 0 => {}
            Node::Start(element) if story.open.len() == DEEPEST => {
                return Err(Malformed(element.range.start));
            }
            Node::Start(element) => story.start(&element),
            Node::End(name) => story.end(name),
            Node::Text(text, range) if story.parent() == "t" => story.text(&text, range),
            Node::Text(..) => {}
        }
    }
    story.builder.begin(Style::default());
    // A file that is cut short has lost text.
    if story.open.is_empty() && story.skipped == 0 { Ok(()) } else { Err(Malformed(xml.len())) }
}

struct Story<'a> {
    xml: &'a str,
    origin: usize,
    styles: &'a Styles,
    builder: &'a mut Builder,
    /// The names of the open elements, and how many more are open inside one that is left out.
    open: Vec<&'a str>,
    skipped: usize,
    paragraph: Paragraph,
    run: Properties,
    row: Row,
    /// The style of the note, the cell or the paragraph around each that is open inside another.
    outer: Vec<(Style, Paragraph)>,
    /// Where the superscript in progress starts. Word cuts one into runs anywhere.
    raised: Option<(Spot, Raised)>,
}

#[derive(Clone, Copy, Default)]
struct Paragraph {
    properties: Properties,
    /// Whether its end is deleted, so that the next one goes on with it.
    is_joined: bool,
}

#[derive(Default)]
struct Row {
    is_header: bool,
    /// Whether the table's look makes a header of its first row, which is yet to come.
    is_header_next: bool,
    /// How many columns the cell in progress covers.
    columns: usize,
    is_cell_begun: bool,
}

impl<'a> Story<'a> {
    fn parent(&self) -> &'a str {
        self.open.last().copied().unwrap_or_default()
    }

    fn is_in(&self, names: &[&str]) -> bool {
        self.open.ends_with(names)
    }

    fn around(&self) -> Style {
        self.outer.last().map_or_else(Style::default, |&(style, _)| style)
    }

    fn start(&mut self, element: &Element<'a>) {
        match element.name() {
            "del" | "moveFrom" if self.is_in(&["pPr", "rPr"]) => self.paragraph.is_joined = true,
            // Old text, old properties, a second copy for older programs, readings, and the rules above notes.
            "del" | "moveFrom" | "pPrChange" | "rPrChange" | "trPrChange" | "tcPrChange" | "tblPrChange"
            | "Fallback" | "rt" => {
                return self.skipped = 1;
            }
            "footnote" | "endnote" if element.attribute("type").is_some_and(|it| it != "normal") => {
                return self.skipped = 1;
            }
            "footnote" | "endnote" => {
                self.enter(Style { claim: Some(Claim::Back), ..Style::default().aside(Kind::Note) })
            }
            "txbxContent" => self.enter(self.around()),
            "p" => self.begin_paragraph(),
            "r" => self.run = Properties::default(),
            "oMathPara" => self.enter(self.around().within(Kind::Code, 0)),
            "oMath" => self.builder.mask(),
            "pStyle" => self.paragraph.properties = self.paragraph.properties.or(self.style_of(element)),
            "rStyle" if self.is_in(&["r", "rPr"]) => self.run = self.run.or(self.style_of(element)),
            _ if self.is_in(&["r", "rPr"]) => self.run.take(element),
            _ if self.is_in(&["pPr"]) || self.is_in(&["pPr", "numPr"]) => {
                self.paragraph.properties.take(element)
            }
            _ if self.is_in(&["r"]) => self.character(element),
            _ => self.start_in_table(element),
        }
        self.open.push(element.name());
    }

    fn style_of(&self, element: &Element<'_>) -> Properties {
        self.styles.properties(&element.attribute("val").unwrap_or_default())
    }

    fn start_in_table(&mut self, element: &Element<'_>) {
        let number = || element.attribute("val").and_then(|it| it.parse().ok()).unwrap_or(1);
        match element.name() {
            "tbl" => {
                self.begin_cell();
                self.builder.begin(self.around());
                let (tables, block) = self.builder.tables();
                tables.begin(block);
            }
            "tblLook" if self.is_in(&["tblPr"]) => {
                let bits = element.attribute("val").and_then(|it| u16::from_str_radix(&it, 16).ok());
                let stated = element.attribute("firstRow").map(|it| it == "1" || it == "true");
                self.row.is_header_next = stated.unwrap_or(bits.is_some_and(|it| it & 0x20 != 0));
            }
            "tr" => {
                self.row.is_header = mem::take(&mut self.row.is_header_next);
                self.builder.begin_row();
            }
            "tblHeader" => self.row.is_header |= is_on(element),
            "gridBefore" if number() > 0 => {
                let (tables, block) = self.builder.tables();
                tables.begin_cell(block, false, Span { columns: number(), rows: 1 });
            }
            "tc" => {
                (self.row.columns, self.row.is_cell_begun) = (1, false);
                self.enter(self.around().within(Kind::Cell, 0));
            }
            "gridSpan" => self.row.columns = number(),
            _ => {}
        }
    }

    /// A cell's width is known only once its content starts.
    fn begin_cell(&mut self) {
        if self.row.columns > 0 && !mem::replace(&mut self.row.is_cell_begun, true) {
            let (tables, block) = self.builder.tables();
            tables.begin_cell(block, self.row.is_header, Span { columns: self.row.columns, rows: 1 });
        }
    }

    fn enter(&mut self, style: Style) {
        self.settle();
        self.outer.push((style, mem::take(&mut self.paragraph)));
        self.builder.begin(style);
    }

    fn leave(&mut self) {
        self.paragraph = self.outer.pop().map(|(_, paragraph)| paragraph).unwrap_or_default();
        self.builder.begin(self.paragraph_style());
    }

    fn begin_paragraph(&mut self) {
        self.begin_cell();
        self.paragraph = Paragraph::default();
        self.builder.restyle(self.around());
    }

    fn paragraph_style(&self) -> Style {
        let (Properties { level, is_listed, purpose, .. }, around) =
            (self.paragraph.properties, self.around());
        match (purpose, level) {
            (Some(Purpose::Title), _) => around.within(Kind::Heading, 1),
            (Some(Purpose::Code), _) => around.within(Kind::Code, 0),
            (Some(Purpose::Epigraph), _) => around.aside(Kind::Epigraph),
            (Some(Purpose::Contents), _) => Style { claim: Some(Claim::Outside), ..around },
            // Levels from 7 on are those of plain text.
            (_, Some(level @ ..=9)) => around.within(Kind::Heading, level.min(6)),
            _ if is_listed == Some(true) && around.kind != Kind::Cell => around.within(Kind::Item, 0),
            _ => around,
        }
    }

    fn end(&mut self, name: &str) {
        self.open.pop();
        match name {
            "pPr" if self.parent() == "p" => self.builder.restyle(self.paragraph_style()),
            "p" if self.paragraph.is_joined => {}
            "p" => {
                self.settle();
                self.builder.begin(self.around());
            }
            "footnote" | "endnote" | "txbxContent" | "oMathPara" => self.leave(),
            "tc" => {
                self.begin_cell();
                self.leave();
            }
            "tbl" => self.builder.end_table(),
            "oMath" => {
                self.settle();
                self.builder.unmask();
            }
            _ => {}
        }
    }

    fn is_hidden(&self) -> bool {
        self.run.or(self.paragraph.properties).is_hidden == Some(true)
    }

    /// Takes an element of a run that stands for a character, or for none.
    fn character(&mut self, element: &Element<'_>) {
        let range = self.origin + element.range.start..self.origin + element.range.end;
        match element.name() {
            _ if self.is_hidden() => {}
            "tab" | "ptab" if self.builder.style().kind == Kind::Code => self.builder.stand_in("\t", range),
            "tab" | "ptab" => self.builder.space(),
            "br" if element.attribute("type").is_some_and(|it| it != "textWrapping") => self.builder.space(),
            "br" | "cr" => self.builder.line_break(),
            "noBreakHyphen" => self.builder.stand_in("-", range),
            // The rest of the run is a mark of the writer's own.
            "footnoteReference" | "endnoteReference" if element.attribute("customMarkFollows").is_some() => {
                self.run.is_hidden = Some(true);
            }
            _ => {}
        }
    }

    fn text(&mut self, text: &str, range: Range<usize>) {
        if self.is_hidden() {
            return;
        }
        let raised = match (self.run.purpose, self.run.is_raised) {
            (Some(Purpose::NoteMark), _) => Some(Raised::Reference),
            (_, Some(true)) if self.is_in(&["hyperlink", "r", "t"]) => Some(Raised::LinkedSuperscript),
            (_, Some(true)) => Some(Raised::Superscript),
            _ if self.is_in(&["sup", "r", "t"]) => Some(Raised::Superscript),
            _ => None,
        };
        if self.raised.map(|(_, it)| it) != raised {
            self.settle_before(text);
            self.raised = raised.map(|it| (self.builder.spot(), it));
        }
        let is_code = self.run.purpose == Some(Purpose::Code);
        if is_code {
            self.builder.mask();
        } else if !self.open.iter().rev().take(8).any(|&it| it == "oMath") {
            self.builder.unmask();
        }
        self.builder.text(text, &self.xml[range.clone()], self.origin + range.start);
    }

    fn settle(&mut self) {
        self.settle_before("");
    }

    fn settle_before(&mut self, after: &str) {
        if let Some((spot, raised)) = self.raised.take() {
            self.builder.settle(spot, raised, after);
        }
    }
}
