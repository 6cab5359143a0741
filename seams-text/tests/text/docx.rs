//! Word documents.

use seams_text::{Document, Error, Format, Input, Options};

use crate::{described, grids, zipped};

const STYLES: &str = "<w:styles><w:docDefaults><w:lang w:val='en-GB'/></w:docDefaults>\
    <w:style w:styleId='berschrift1'><w:name w:val='heading 1'/></w:style>\
    <w:style w:styleId='Mine'><w:name w:val='Mine'/><w:basedOn w:val='berschrift1'/></w:style>\
    <w:style w:styleId='Dots'><w:pPr><w:numPr><w:numId w:val='3'/></w:numPr></w:pPr></w:style></w:styles>";
const NOTES: &str = "<w:footnotes><w:footnote w:type='separator'><w:p><w:r><w:t>No</w:t></w:r></w:p></w:footnote>\
    <w:footnote w:id='1'><w:p><w:r><w:footnoteRef/><w:t> A note.</w:t></w:r></w:p></w:footnote></w:footnotes>";

fn file(document: &str) -> Vec<u8> {
    let relations = "<Relationship Type='x/styles' Target='styles.xml'/><Relationship Type='x/footnotes' Target='/word/n.xml'/>";
    zipped([
        ("[Content_Types].xml", ""),
        (
            "_rels/.rels",
            "<Relationship Type='x/officeDocument' Target='word/main.xml'/><Relationship Type='x/core-properties' Target='c'/>",
        ),
        ("c", "<cp:coreProperties><dc:title>Bees</dc:title></cp:coreProperties>"),
        ("word/_rels/main.xml.rels", relations),
        ("word/main.xml", document),
        ("word/styles.xml", STYLES),
        ("word/n.xml", NOTES),
    ])
}

fn open(bytes: &[u8]) -> Result<Document<'static>, Error> {
    let options = Options::default().with_format(Format::Docx);
    Document::read(Input::pipe(bytes, options)?, options)
}

/// In `body`, `[text]` stands for a run, and tags have no prefix.
fn read(body: &str) -> Document<'static> {
    let body = body.replace('[', "<r><t>").replace(']', "</t></r>");
    let xml = format!("<document><body>{body}</body></document>").replace('<', "<w:").replace("<w:/", "</w:");
    open(&file(&xml)).unwrap()
}

#[test]
fn styles_give_headings_and_lists_and_the_notes_come_last() {
    let document = read(
        "<p><pPr><pStyle val='Mine'/></pPr>[Bees]</p><p><pPr><outlineLvl val='1'/></pPr>[Honey]</p>\
         <p><pPr><pStyle val='Dots'/></pPr>[Salt &amp; oil]</p><p><pPr><pStyle val='Dots'/><numPr><numId val='0'/></numPr></pPr>\
         [It ra][ined.]<r><footnoteReference id='1'/><tab/></r>[It is 10]<r><rPr><vertAlign val='superscript'/></rPr><t>3</t></r>\
         [ or ]<oMath><sSup><e>[x]</e><sup>[2]</sup></sSup></oMath>[.]</p>",
    );
    assert_eq!(
        described(&document),
        [
            "heading: Bees",
            "heading: Honey",
            "item: Salt & oil",
            "It rained. It is 10³ or x².",
            "back note: A note."
        ]
    );
    assert_eq!((document.headings_above(3), document.headings_above(4)), (vec!["Bees", "Honey"], vec![]));
    assert_eq!((document.title(), document.language()), (Some("Bees"), Some("en-GB")));
}

#[test]
fn what_is_deleted_or_hidden_is_left_out() {
    let document = read(
        "<p><pPr><rPr><del/></rPr><pPrChange><pPr><pStyle val='Mine'/></pPr></pPrChange></pPr>[It ]<del><r><delText>never </delText></r></del>\
         <moveFrom>[then ]</moveFrom><ins>[often ]</ins><r><rPr><vanish/></rPr><t>No</t></r></p>\
         <p><r><instrText>PAGE</instrText></r><AlternateContent><Choice>[rains]</Choice><Fallback>[rains]</Fallback></AlternateContent>[.]</p>",
    );
    assert_eq!(described(&document)[0], "It often rains.");
}

#[test]
fn a_table_keeps_its_grid() {
    let document = read(
        "<tbl><tr><trPr><tblHeader/></trPr><tc><tcPr><gridSpan val='2'/></tcPr><p>[A]</p></tc><tc><p>[B]</p></tc></tr>\
         <tr><tc><p>[C]</p></tc><tc><p/></tc><tc><p>[D]</p></tc></tr></tbl><p>[End.]</p>",
    );
    assert_eq!(grids(&document), [(1, "A||B / C||D".to_owned())]);
    assert_eq!(described(&document)[3..5], ["cell: D", "End."]);
}

#[test]
fn a_file_that_cannot_be_read_whole_is_refused_with_the_cause() {
    let whole = file("<w:document/>");
    for (bytes, cause) in [
        (whole[..whole.len() / 2].to_vec(), "Word document: the archive is truncated"),
        (file("<w:document><w:p>"), "\"word/main.xml\" is malformed"),
        (file("<workbook/>"), "not Word's"),
    ] {
        let error = open(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
